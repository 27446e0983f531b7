#include "physics/geometry/contact/point_choice.h"

#include "physics/geometry/contact/convex.h"

namespace polhode {
namespace {

/// A point within this (m) of the deepest, or of no gap, touches too.
constexpr double touchingGap = 1e-6;
/// The deepest point is needed only if it is lower than the outline by more than this (m).
constexpr double noticeableDepth = 5e-8;
/// Two points with one normal are the same within this (m).
constexpr double twinDistance = 5 * seamTolerance;
constexpr double twinCosine = 1 - 1e-8;

/// Enough of the lowest points to fill a manifold, though each may come from several triangles.
constexpr std::size_t lowestSorted = 6 * std::size_t{Manifold::capacity};

/// Eight directions round the compass, each pair opposite. They are turned off the axes, which the
/// sides of a regular shape would tie on.
const std::array<Vec2, Manifold::capacity>& compass() {
    static const auto directions = [] {
        constexpr double offAxis = 0.137;
        std::array<Vec2, Manifold::capacity> all;
        for (std::size_t i = 0; const int eighths : {0, 4, 2, 6, 1, 5, 3, 7}) {
            const double angle = offAxis + eighths * pi / 4;
            all[i++] = {math::cos(angle), math::sin(angle)};
        }
        return all;
    }();
    return directions;
}

class PointChooser {
public:
    explicit PointChooser(Manifold& manifold) : manifold_(manifold) {}

    void take(const ContactPoint& point) {
        const auto isTwin = [&](const ContactPoint& known) {
            return known.feature == point.feature ||
                   ((known.position - point.position).squaredNorm() < square(twinDistance) &&
                    known.normal.dot(point.normal) > twinCosine);
        };
        if (manifold_.size() < Manifold::capacity &&
            std::ranges::none_of(manifold_.points(), isTwin)) {
            manifold_.add(point);
        }
    }

    void takeUntil(std::span<const ContactPoint> points, int count) {
        for (std::size_t i = 0; i < points.size() && manifold_.size() < count; ++i) {
            take(points[i]);
        }
    }

    /// The farthest point each way, of those whose gap is at most `widest`.
    void takeOutline(std::span<const ContactPoint> points, double widest, const Vec3& across,
                     const Vec3& along) {
        const auto& directions = compass();
        std::array<const ContactPoint*, Manifold::capacity> farthest{};
        std::array<double, Manifold::capacity> reach;
        reach.fill(-infinity);
        for (const ContactPoint& point : points) {
            const Vec2 place(point.position.dot(across), point.position.dot(along));
            for (std::size_t i = 0; point.gap <= widest && i < directions.size(); ++i) {
                if (const double distance = directions[i].dot(place); distance > reach[i]) {
                    reach[i] = distance;
                    farthest[i] = &point;
                }
            }
        }
        for (const ContactPoint* point : farthest) {
            if (point != nullptr) {
                take(*point);
            }
        }
    }

private:
    Manifold& manifold_;
};

} // namespace

void choosePoints(std::vector<ContactPoint>& points, const Vec3& across, const Vec3& along,
                  Manifold& manifold) {
    PointChooser chooser(manifold);
    // A feature comes once from each of its triangles, which matters only while there are few.
    if (points.size() <= lowestSorted) {
        std::ranges::sort(points, {}, [](const ContactPoint& point) {
            return std::pair(point.feature, point.gap);
        });
        points.erase(std::ranges::unique(points, {}, &ContactPoint::feature).begin(), points.end());
    }
    if (points.size() <= Manifold::capacity) {
        chooser.takeUntil(points, Manifold::capacity);
        return;
    }
    const std::span lowest = std::span(points).first(std::min(points.size(), lowestSorted));
    std::ranges::partial_sort(
        points, points.begin() + std::ssize(lowest), {},
        [](const ContactPoint& point) { return std::pair(point.gap, point.feature); });
    const ContactPoint& deepest = points.front();
    const double touching = std::max(deepest.gap, 0.0) + touchingGap;
    chooser.takeOutline(points, touching, across, along);
    if (std::ranges::all_of(manifold.points(), [&](const ContactPoint& point) {
            return point.gap > deepest.gap + noticeableDepth;
        })) {
        if (manifold.size() == Manifold::capacity) {
            manifold.points().back() = deepest;
        }
        chooser.take(deepest);
    }
    // The lowest will touch next if the body rolls, and the outermost if it falls flat. More points
    // within a face that lies flat would add nothing, and would shift its friction.
    const auto isWithinFace = [&](const ContactPoint& point) {
        return point.gap <= touching && point.normal.dot(deepest.normal) > twinCosine;
    };
    const std::span next(std::ranges::find_if_not(lowest, isWithinFace), lowest.end());
    chooser.takeUntil(next, (manifold.size() + Manifold::capacity + 1) / 2);
    chooser.takeOutline(points, infinity, across, along);
    chooser.takeUntil(next, Manifold::capacity);
    manifold.clearance = std::min(manifold.clearance, deepest.gap);
    std::ranges::sort(manifold.points(), {}, &ContactPoint::feature);
}

} // namespace polhode
