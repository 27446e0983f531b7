#include "physics/geometry/contact/region.h"

#include "physics/geometry/closest_points.h"
#include "physics/geometry/contact/face_clipper.h"
#include "physics/geometry/contact/point_choice.h"
#include "physics/geometry/polygon.h"

#include <algorithm>

namespace polhode {
namespace {

/// A point this near (m) the line between its neighbours is no corner of the outline.
constexpr double straightness = 5 * seamTolerance;

double distanceFromSegment(const Vec2& point, const Vec2& from, const Vec2& to) {
    const double share =
        closestFractionOnSegment(from.homogeneous(), to.homogeneous(), point.homogeneous());
    return (from + share * (to - from) - point).norm();
}

/// Drops the flattest corners, until no straight ones are left and the rest fit a manifold.
void thinOut(Polygon& outline) {
    while (outline.size() > 1) {
        const std::size_t count = outline.size();
        std::size_t flattest = 0;
        double least = infinity;
        for (std::size_t i = 0; i < count; ++i) {
            const double depth = distanceFromSegment(outline[i], outline[(i + count - 1) % count],
                                                     outline[(i + 1) % count]);
            if (depth < least) {
                least = depth;
                flattest = i;
            }
        }
        if (least > straightness && count <= Manifold::capacity) {
            return;
        }
        outline.erase(outline.begin() + static_cast<std::ptrdiff_t>(flattest));
    }
}

} // namespace

void ContactRegion::clear() {
    points_.clear();
    parts_ = 0;
    clearance_ = infinity;
}

void ContactRegion::add(const Manifold& part, std::uint32_t first, std::uint32_t second) {
    for (ContactPoint point : part.points()) {
        point.feature ^= scatteredFeature(first, isCornerOfFirst(point.feature) ? 0 : second);
        points_.push_back({point, parts_});
    }
    clearance_ = std::min(clearance_, part.clearance);
    ++parts_;
}

/// A disc that lies flat keeps the four points of its rim, wherever seams cross the rim.
bool ContactRegion::keepWholeRim() {
    const auto onRim = std::ranges::find_if(
        points_, [](const Point& point) { return !point.contact.spoke.isZero(0); });
    kept_.clear();
    Vec3 centre = Vec3::Zero();
    for (Feature quarter = 0; onRim != points_.end() && quarter < 4; ++quarter) {
        const auto found =
            std::ranges::find(points_, onRim->contact.feature / 4 * 4 + quarter,
                              [](const Point& point) { return point.contact.feature; });
        if (found != points_.end()) {
            kept_.push_back(*found);
            centre += found->contact.position / 4;
        }
    }
    return kept_.size() == 4 && std::ranges::all_of(points_, [&](const Point& point) {
               return (point.contact.position - centre).norm() <=
                      (onRim->contact.position - centre).norm() + straightness;
           });
}

void ContactRegion::keepOutline() {
    const ContactPoint& deepest = std::ranges::min_element(points_, {}, [](const Point& point) {
                                      return point.contact.gap;
                                  })->contact;
    const Vec3 across = deepest.normal.unitOrthogonal();
    const Vec3 along = deepest.normal.cross(across);
    Polygon flat;
    for (const Point& point : points_) {
        const Vec3 offset = point.contact.position - deepest.position;
        flat.emplace_back(offset.dot(across), offset.dot(along));
    }
    Polygon outline = convexOutline(flat);
    thinOut(outline);
    kept_.clear();
    for (const Vec2& corner : outline) {
        kept_.push_back(points_[std::ranges::find(flat, corner) - flat.begin()]);
    }
    // Sorted by feature id, so that the order stays the same as the outline turns.
    std::ranges::sort(kept_, {}, [](const Point& point) { return point.contact.feature; });
}

void ContactRegion::merge(Manifold& whole, Sources& sources) {
    whole.clear();
    if (points_.size() < 2) {
        kept_ = points_;
    } else if (!keepWholeRim()) {
        keepOutline();
    }
    for (const Point& point : kept_) {
        sources[whole.size()] = point.part;
        whole.add(point.contact);
    }
    whole.clearance = std::min(whole.clearance, clearance_);
}

void ContactRegion::addWithSalt(const Manifold& part, Feature salt) {
    for (const ContactPoint& point : part.points()) {
        points_.emplace_back(Point{point, parts_}).contact.feature ^= salt;
    }
    clearance_ = std::min(clearance_, part.clearance);
    ++parts_;
}

void ContactRegion::mergeCluster(Manifold& whole, Sources& sources) {
    whole.clear();
    whole.axis.setZero();
    choices_.clear();
    std::ranges::transform(points_, std::back_inserter(choices_), &Point::contact);
    if (!choices_.empty()) {
        const Vec3 across = choices_.front().normal.unitOrthogonal();
        choosePoints(choices_, across, choices_.front().normal.cross(across), whole);
    }
    for (int i = 0; i < whole.size(); ++i) {
        sources[i] = std::ranges::find(points_, whole[i].feature, [](const Point& point) {
                         return point.contact.feature;
                     })->part;
    }
    whole.clearance = std::min(whole.clearance, clearance_);
}

} // namespace polhode
