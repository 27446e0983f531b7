// A flat or hollow surface can touch a patch only at its corners. Anything else is tested against
// each triangle near it.
#include "physics/geometry/contact/patch_contact.h"

#include "physics/geometry/contact/fields.h"
#include "physics/geometry/contact/overlap_probe.h"
#include "physics/geometry/contact/patch_pair.h"
#include "physics/geometry/contact/triangle_contact.h"

namespace polhode {
namespace {

/// With more faces than this, a polytope has none that is worth trying as a plane.
constexpr std::size_t mostFacesAsPlanes = 32;

/// The field of one face of a polytope.
struct FaceField {
    const Polytope::Face& face;

    Probe probe(const Vec3& point) const {
        return {face.normal.dot(point) - face.offset, face.normal};
    }
};

/// The face of a polytope that alone can touch the patch, as that of a floor does.
const Polytope::Face* onlyFaceNear(const PlacedPatch& own, const Collider& other, double margin) {
    const auto* polytope = std::get_if<Polytope>(&other.geometry);
    if (polytope == nullptr || polytope->faces.size() > mostFacesAsPlanes ||
        other.halfThickness == 0) {
        return nullptr;
    }
    const Vec3 centre = own.pointAt(own.patch.bounds.center());
    const Vec3 half = own.scale * own.patch.bounds.sizes() / 2;
    const Polytope::Face* nearest = nullptr;
    double highest = -infinity;
    double second = -infinity;
    for (const Polytope::Face& face : polytope->faces) {
        const double height = face.normal.dot(centre) - face.offset +
                              own.place.directionToLocal(face.normal).cwiseAbs().dot(half);
        second = std::max(second, std::min(highest, height));
        if (height > highest) {
            highest = height;
            nearest = &face;
        }
    }
    return second < -margin ? nearest : nullptr;
}

/// `deepest` is the overlap beyond which a point is on the far side of a wall. It is infinite if
/// all behind the surface is solid.
template <class Field>
void collideCorners(const PlacedPatch& own, const Field& field, double deepest, double margin,
                    std::vector<ContactPoint>& points, Manifold& manifold) {
    const double far = field.probe(own.pointAt(own.patch.bounds.center())).gap -
                       own.scale * own.patch.bounds.sizes().norm() / 2;
    if (far > margin) {
        manifold.clearance = far;
        return;
    }
    for (const int corner : std::span(own.patch.vertices).first(own.patch.cornerCount)) {
        const Vec3 position = own.vertex(corner);
        const Probe probe = field.probe(position);
        if (probe.gap < -deepest - margin) {
            continue;
        }
        manifold.clearance = std::min(manifold.clearance, std::max(probe.gap, 0.0));
        if (!probe.onSurface || probe.gap > margin || probe.gap < -deepest) {
            continue;
        }
        const Vec3 outward = own.place.directionToLocal(-probe.normal);
        // A corner behind a wall must have come through it, and not over its edge.
        const auto cameFromFront = [&] {
            const TouchingFeature tip = vertexOf(own, corner);
            return field.probe(position - probe.gap * leanOf(tip, probe.normal)).onSurface &&
                   isRealGap(position, probe.normal, probe.gap, tip, {});
        };
        if (own.mesh.ownsVertex(own.number, corner, outward) &&
            (deepest == infinity || (own.mesh.vertexFaces(corner, outward) &&
                                     (probe.gap >= -seamTolerance || cameFromFront())))) {
            points.push_back({position, probe.normal, probe.gap, featureOfVertex(corner)});
        }
    }
}

} // namespace

void collidePatch(const Collider& patch, const Transform& place, const Collider& other,
                  double margin, Precision precision, Manifold& manifold) {
    thread_local std::vector<ContactPoint> points;
    points.clear();
    manifold.axis.setZero();
    const PlacedPatch own(patch, place);
    const auto* floor = std::get_if<BowlFloor>(&other.geometry);
    const auto* lip = std::get_if<Lip>(&other.geometry);
    if (other.isPatch()) {
        const double bound = findPatchPairPoints(own, {other, {}}, margin, points);
        manifold.clearance = points.empty() ? bound : infinity;
    } else if (std::holds_alternative<Plane>(other.geometry)) {
        collideCorners(own, PlaneField{}, infinity, margin, points, manifold);
    } else if (const Polytope::Face* face = onlyFaceNear(own, other, margin)) {
        collideCorners(own, FaceField{*face}, infinity, margin, points, manifold);
    } else if (const auto* band = std::get_if<Band>(&other.geometry)) {
        collideCorners(own, BandField(band->from, band->to, band->exits),
                       patch.halfThickness + other.halfThickness, margin, points, manifold);
    } else if (floor != nullptr && own.pointAt(own.mesh.bounds().center()).z() < 0) {
        manifold.clearance = 0; // beneath the bowl, not in it
    } else if (floor != nullptr && !floor->surface->bulgesWithin({0, floor->surface->radius()})) {
        collideCorners(own, BowlFloorField{*floor->surface}, infinity, margin, points, manifold);
    } else if (lip == nullptr || !lip->isHidden()) {
        findTrianglePoints(own, other, margin, precision, points, manifold);
    }
    own.choose(points, manifold);
}

Vec3 anyPointOf(const MeshPatch& patch) {
    const ContactMesh& mesh = *patch.mesh;
    return patch.scale *
           mesh.vertex(mesh.triangle(mesh.patch(patch.number).triangles[0]).corners[0]);
}

void forEachPartNear(const Collider& collider, const Bounds& box,
                     const std::function<void(const Collider&, int)>& visit) {
    if (!collider.isPatch()) {
        visit(collider, 0);
        return;
    }
    const PlacedPatch own(collider, {});
    const Bounds local = Transform().within(collider.placement).enclose(box);
    Collider part{trianglePolytope(Vec3::Zero(), Vec3::UnitX(), Vec3::UnitY()), collider.placement};
    own.patch.tree.forEachOverlap(
        {local.min() / own.scale, local.max() / own.scale}, [&](int item) {
            const PlacedTriangle triangle(own, own.patch.triangles[item]);
            const std::array<Vec3, 3>& corners = triangle.corners;
            moveTriangle(std::get<Polytope>(part.geometry), triangle);
            part.bounds = Bounds(corners[0]).extend(corners[1]).extend(corners[2]);
            part.size = part.bounds.sizes().norm() / 2;
            visit(part, item);
        });
}

} // namespace polhode
