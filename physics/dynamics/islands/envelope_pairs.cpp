#include "physics/dynamics/islands/envelope_pairs.h"

#include "physics/geometry/contact/collide.h"

#include <algorithm>

namespace polhode {
namespace {

/// One side of a meeting: an envelope, or a piece of a body that has none.
struct MeetingSide {
    const BodyModel& body;
    const Spinner& spinner;
    const Collider& collider;
    int firstPiece;
    std::span<const Sector> sectors;

    /// For each piece, the most that it can have of x . direction. A surface that is not convex
    /// has no useful bound.
    std::vector<double> reaches(const Vec3& direction) const {
        const Transform& place = spinner.place;
        if (sectors.empty()) {
            return {
                collider.isConvex()
                    ? direction.dot(solidOf(collider, frameOf(collider, place)).farthest(direction))
                    : infinity};
        }
        const double ofAxis = direction.dot(place.toWorld({-body.center.x(), -body.center.y(), 0}));
        const double turn = spinner.spinMargin > 0 ? spinner.spinMargin / body.sweep.enveloped : 0;
        std::vector<double> all;
        for (const Sector& sector : sectors) {
            all.push_back(ofAxis + sector.reach(place.directionToLocal(direction), turn));
        }
        return all;
    }

    Bounds boxOf(int piece, const Transform& place) const {
        const Collider& own = body.pieces[piece].collider;
        return frameOf(own, place).enclose(own.bounds);
    }
};

/// Calls `visit` on each side that the body has near a box, which is in its frame.
template <class Visitor>
void forEachSideNear(const Model& model, const Spinner& spinner, const Bounds& box, Visitor visit) {
    const BodyModel& body = model.bodies[spinner.index];
    for (const auto& [collider, first, sectors] : body.envelopes) {
        if (collider.placement.enclose(collider.bounds).intersects(box)) {
            visit(MeetingSide{body, spinner, collider, first, sectors});
        }
    }
    if (body.envelopes.empty()) {
        body.pieceTree.forEachOverlap(box, [&](int piece) {
            visit(MeetingSide{body, spinner, body.pieces[piece].collider, piece, {}});
        });
    }
}

/// A skirt is touched from outside, so a top in a stadium cannot meet that of the wall.
bool isWithinSkirt(const MeetingSide& own, const MeetingSide& other) {
    const auto* skirt = std::get_if<Skirt>(&other.collider.geometry);
    const Transform frame = frameOf(other.collider, other.spinner.place);
    return skirt != nullptr &&
           skirt->heightOverSides(frame.toLocal(own.spinner.place.position)) < 0;
}

/// Calls `add(own, other)` for the pieces that no plane or box keeps apart. `drift` is the part of
/// `margin` that is not spin.
template <class Add>
void meetSides(const MeetingSide& own, const MeetingSide& other, double drift, double margin,
               Add add) {
    Manifold manifold;
    collide(own.collider, own.spinner.place, other.collider, other.spinner.place, drift, manifold);
    if (manifold.clearance > drift || (manifold.empty() && isWithinSkirt(own, other))) {
        return;
    }
    const Vec3 normal = manifold.empty() ? Vec3::UnitZ() : manifold[0].normal;
    const std::vector<double> ownReaches = own.reaches(-normal);
    const std::vector<double> otherReaches = other.reaches(normal);
    const Transform relative = own.spinner.place.within(other.spinner.place);
    for (int i = 0; i < std::ssize(ownReaches); ++i) {
        const Bounds box = widened(own.boxOf(own.firstPiece + i, relative), margin);
        for (int k = 0; k < std::ssize(otherReaches); ++k) {
            if (ownReaches[i] + otherReaches[k] + drift >= 0 &&
                box.intersects(other.boxOf(other.firstPiece + k, {}))) {
                add(own.firstPiece + i, other.firstPiece + k);
            }
        }
    }
}

} // namespace

void addEnvelopePairs(const Model& model, const Spinner& a, const Spinner& b, double margin,
                      std::vector<PairKey>& pairs) {
    const bool leads = !model.bodies[a.index].envelopes.empty();
    const Spinner& top = leads ? a : b;
    const Spinner& other = leads ? b : a;
    const BodyModel& body = model.bodies[top.index];
    const double drift = margin - a.spinMargin - b.spinMargin;
    const auto add = [&](int own, int theirs) {
        pairs.push_back({a.index, b.index, leads ? own : theirs, leads ? theirs : own});
    };
    for (const auto& [collider, first, sectors] : body.envelopes) {
        const MeetingSide own{body, top, collider, first, sectors};
        const Bounds box =
            frameOf(collider, top.place.within(other.place)).enclose(collider.bounds);
        forEachSideNear(model, other, widened(box, drift),
                        [&](const MeetingSide& side) { meetSides(own, side, drift, margin, add); });
    }
}

} // namespace polhode
