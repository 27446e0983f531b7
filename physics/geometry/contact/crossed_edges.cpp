#include "physics/geometry/contact/crossed_edges.h"

#include "physics/geometry/contact/support_face.h"

namespace polhode {
namespace {

/// Edges that meet at a smaller sine than this have no definite common normal.
constexpr double leastCrossedSine = 1e-4;

struct FarthestEdge {
    FarthestEdge(const Solid& solid, const Polytope& polytope, const Vec3& direction) {
        const auto [first, second] = farthestTwo(polytope, solid.place.directionToLocal(direction));
        from = solid.place.toWorld(polytope.vertices[first]);
        span = solid.place.rotation * (polytope.vertices[second] - polytope.vertices[first]);
    }

    Vec3 from;
    Vec3 span;
};

} // namespace

std::optional<Separation> separationOfEdges(const Solid& a, const Solid& b, const Vec3& guess) {
    const auto* first = a.as<Polytope>();
    const auto* second = b.as<Polytope>();
    if (first == nullptr || second == nullptr) {
        return std::nullopt;
    }
    const FarthestEdge ofA(a, *first, -guess);
    const FarthestEdge ofB(b, *second, guess);
    const Vec3 across = ofA.span.cross(ofB.span);
    const double squared = across.squaredNorm();
    if (squared <= square(leastCrossedSine) * ofA.span.squaredNorm() * ofB.span.squaredNorm()) {
        return std::nullopt;
    }
    const Vec3 apart = ofA.from - ofB.from;
    const Vec3 aside = apart.cross(across) / squared;
    const double alongA = aside.dot(ofB.span);
    const double alongB = aside.dot(ofA.span);
    const Vec3 normal = across / std::copysign(std::sqrt(squared), across.dot(guess));
    if (std::min(alongA, alongB) < 0 || std::max(alongA, alongB) > 1 ||
        !isFarthest(a, ofA.from, -normal) || !isFarthest(b, ofB.from, normal)) {
        return std::nullopt;
    }
    const double gap = normal.dot(apart);
    return Separation{normal, gap, ofB.from + alongB * ofB.span + gap / 2 * normal};
}

} // namespace polhode
