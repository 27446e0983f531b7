#include "physics/dynamics/exact/contacts/seams.h"

#include "physics/geometry/contact/collide.h"
#include "physics/geometry/contact/gjk.h"
#include "physics/geometry/contact/patch_contact.h"

namespace polhode {
namespace {

/// Normals that differ by less than this (rad) are those of one plane, as a model file rounds them.
constexpr double sameNormal = 1e-4;

/// A ball touches at one point, which no seam can divide.
std::optional<Vec3> flatNormalOf(const PiecePair& pair, const Manifold& manifold,
                                 const Transform& placeB) {
    if (pair.a->collider.isBall() || pair.a->blades ||
        (pair.remembered != nullptr && pair.remembered->startedInside)) {
        return std::nullopt;
    }
    if (std::holds_alternative<Plane>(pair.b->collider.geometry) && pair.a->collider.isConvex()) {
        return placeB.rotation.col(2);
    }
    return manifold.axis.isZero(0) ? std::nullopt : std::optional(manifold.axis);
}

/// How far a piece that lies flat reaches along `outward`. Not a number for a curved surface.
double levelOf(const Collider& piece, const Transform& place, const Vec3& outward) {
    if (const auto* patch = std::get_if<MeshPatch>(&piece.geometry)) {
        return outward.dot(place.toWorld(anyPointOf(*patch)));
    }
    return piece.isConvex() ? outward.dot(solidOf(piece, place).farthest(outward)) : std::nan("");
}

/// Whether two pieces on one side of a contact touch, and reach equally far along `outward`.
bool areFlush(const Collider& first, const Transform& one, const Collider& second,
              const Transform& other, const Vec3& outward, double tilt) {
    if (&first == &second && one == other) {
        return true;
    }
    const double rise = levelOf(first, one, outward) - levelOf(second, other, outward);
    if (!(std::abs(rise) <= seamTolerance + 2 * tilt * (first.size + second.size))) {
        return false;
    }
    if (!first.isConvex() || !second.isConvex()) {
        return true; // flat patches of models, whose bounds are known to touch
    }
    const Solid a = solidOf(first, one);
    const Solid b = solidOf(second, other);
    const Vec3 apart = a.centre - b.centre;
    const auto gap = nearestPoints(
        a, b, Vec3::Zero(), apart.isZero() ? outward : Vec3(apart.normalized()), seamTolerance);
    return !gap || gap->gap <= seamTolerance;
}

} // namespace

bool SeamFinder::meetAtSeam(const PiecePair& first, const Flat& one, const PiecePair& second,
                            const Flat& other) {
    const auto alike = [](const Piece& p, const Piece& q) {
        return p.material == q.material && p.glides == q.glides;
    };
    const double tilt = (one.normal - other.normal).norm();
    return tilt <= sameNormal &&
           (first.key.bodyB == second.key.bodyB ||
            (first.still != nullptr && second.still != nullptr)) &&
           alike(*first.a, *second.a) && alike(*first.b, *second.b) &&
           areFlush(first.a->collider, one.placeA, second.a->collider, other.placeA, -one.normal,
                    tilt) &&
           areFlush(first.b->collider, one.placeB, second.b->collider, other.placeB, one.normal,
                    tilt);
}

std::span<int> SeamFinder::join(std::span<const PiecePair> pairs,
                                std::span<const Manifold> manifolds, const BroadPhase& search,
                                double margin) {
    // Only static bodies are joined to each other, and the pairs of one body are neighbours.
    const auto stillCount =
        std::ranges::count_if(pairs, [](const PiecePair& pair) { return pair.still != nullptr; });
    const auto hasCompany = [&](std::size_t i) {
        return (pairs[i].still != nullptr && stillCount > 1) ||
               (i > 0 && pairs[i - 1].key.bodyB == pairs[i].key.bodyB) ||
               (i + 1 < pairs.size() && pairs[i + 1].key.bodyB == pairs[i].key.bodyB);
    };
    flats_.clear();
    boxes_.clear();
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        const PiecePair& pair = pairs[i];
        if (!hasCompany(i)) {
            continue;
        }
        const Transform placeB = frameOf(pair.b->collider, search.place(pair.key.bodyB));
        if (const auto normal = flatNormalOf(pair, manifolds[i], placeB)) {
            const Transform placeA = frameOf(pair.a->collider, search.place(pair.key.bodyA));
            flats_.push_back({static_cast<int>(i), *normal, placeA, placeB});
            boxes_.push_back(
                widened(placeA.enclose(pair.a->collider.bounds), margin)
                    .intersection(widened(placeB.enclose(pair.b->collider.bounds), margin)));
        }
    }
    sets_.reset(pairs.size());
    if (flats_.size() > 1) {
        tree_.build(boxes_);
        for (int i = 0; i < std::ssize(flats_); ++i) {
            const Flat& one = flats_[i];
            const auto tryJoining = [&](int k) {
                const Flat& other = flats_[k];
                if (sets_.find(one.pair) != sets_.find(other.pair) &&
                    meetAtSeam(pairs[one.pair], one, pairs[other.pair], other)) {
                    sets_.unite(one.pair, other.pair);
                }
            };
            tree_.forEachOverlap(boxes_[i], tryJoining, i);
        }
    }
    firsts_.clear();
    for (int i = 0; i < std::ssize(pairs); ++i) {
        firsts_.push_back(sets_.find(i));
    }
    return firsts_;
}

} // namespace polhode
