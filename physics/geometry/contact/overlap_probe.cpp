#include "physics/geometry/contact/overlap_probe.h"

namespace polhode {
namespace {

/// tan 63 deg. It keeps the probe near the contact when a feature lies flat.
constexpr double mostLean = 2;
/// Edges that meet at a smaller sine have middle planes that cross too far away.
constexpr double leastProbeSine = 0.3;

/// A solid must reach this many depths past its feature, or it is nearer to leaving a sheet by the
/// other side.
constexpr double reachPastSheet = 1.5;
/// A point of a sheet is moved by this share of a small depth, to get off the faces that it lies
/// in.
constexpr double nudgeShare = 0.1;

const PlacedPatch* ifClosed(const PlacedPatch& patch) {
    return patch.mesh.isClosed() ? &patch : nullptr;
}

/// The one sideways shift that is `ofFirst` across the first edge and `ofSecond` across the second.
Vec3 sharedShift(const TouchingFeature& first, const Vec3& ofFirst, const TouchingFeature& second,
                 const Vec3& ofSecond, const Vec3& normal) {
    if (first.along.isZero(0) || second.along.isZero(0)) {
        return ofFirst + ofSecond;
    }
    const double sine = normal.dot(first.along.cross(second.along));
    if (std::abs(sine) < leastProbeSine) {
        return (ofFirst + ofSecond) / 2;
    }
    return (ofFirst.dot(normal.cross(first.along)) * second.along -
            ofSecond.dot(normal.cross(second.along)) * first.along) /
           sine;
}

/// Whether the sheet is truly in the solid, and the solid reaches well past it.
bool passesThroughSheet(const Vec3& point, const Vec3& normal, double depth,
                        const TouchingFeature& solid, const TouchingFeature& sheet) {
    const Vec3 lean = leanOf(solid, normal);
    const Vec3 nudge = std::min(nudgeShare * depth, sunkDepth) * sheet.inward;
    const Vec3 onSheet = point + (depth + nudge.dot(normal)) * normal +
                         sharedShift(solid, std::min(depth, sunkDepth) * lean, sheet,
                                     perpendicularPart(nudge, normal), normal);
    return solid.solid->encloses(onSheet) &&
           solid.solid->encloses(point + reachPastSheet * depth * (normal + lean));
}

} // namespace

TouchingFeature vertexOf(const PlacedPatch& patch, int vertex) {
    return {ifClosed(patch), patch.place.rotation * patch.mesh.inwardAt(vertex)};
}

TouchingFeature edgeOf(const PlacedTriangle& triangle, int edge) {
    return {ifClosed(*triangle.patch),
            triangle.patch->place.rotation * triangle.mesh().inwardAt(*triangle.own, edge),
            triangle.span(edge).normalized()};
}

TouchingFeature faceOf(const PlacedPatch& patch) {
    return {ifClosed(patch)};
}

Vec3 leanOf(const TouchingFeature& feature, const Vec3& normal) {
    const Vec3 sideways = perpendicularPart(feature.inward, normal);
    const double rise = std::max(feature.inward.dot(normal), sideways.norm() / mostLean);
    return rise > 0 ? Vec3(sideways / rise) : Vec3::Zero();
}

bool isRealGap(const Vec3& point, const Vec3& normal, double gap, const TouchingFeature& first,
               const TouchingFeature& second) {
    if (gap >= -seamTolerance) {
        return true;
    }
    const double depth = -gap;
    const Vec3 middle = point + depth / 2 *
                                    (normal + sharedShift(first, leanOf(first, normal), second,
                                                          leanOf(second, -normal), normal));
    const auto holds = [&](const TouchingFeature& own, const TouchingFeature& other,
                           const Vec3& from, const Vec3& way) {
        return own.solid == nullptr ||
               (own.solid->encloses(middle) &&
                (other.solid != nullptr || passesThroughSheet(from, way, depth, own, other)));
    };
    return holds(second, first, point + depth * normal, -normal) &&
           holds(first, second, point, normal);
}

} // namespace polhode
