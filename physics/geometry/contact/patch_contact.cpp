// A flat or hollow surface can touch a patch only at its corners. Anything else is tested against
// each triangle near it, and keeps the points whose normals the surface admits there.
#include "physics/geometry/contact/patch_contact.h"

#include "physics/geometry/contact/collide.h"
#include "physics/geometry/contact/face_clipper.h"
#include "physics/geometry/contact/fields.h"
#include "physics/geometry/contact/nearest.h"
#include "physics/geometry/contact/patch_pair.h"
#include "physics/geometry/contact/placed_patch.h"
#include "physics/geometry/contact/region.h"

namespace polhode {
namespace {

/// A normal within this (rad) of a triangle's is that of its face.
constexpr double faceNormalSlack = 1e-3;
/// A normal this near (rad) to square with an edge may be the edge's. It covers `Precision::Rough`.
constexpr double squareToEdge = 0.02;
/// A contact this near (m) to a vertex is at that vertex.
constexpr double atVertex = 5 * seamTolerance;
/// With more faces than this, a polytope has none that is worth trying as a plane.
constexpr std::size_t mostFacesAsPlanes = 32;

/// Storage that is reused from call to call.
struct PatchScratch {
    std::vector<ContactPoint> points;
    std::vector<int> triangles;
    Polytope triangle = trianglePolytope(Vec3::Zero(), Vec3::UnitX(), Vec3::UnitY());
    ContactRegion region;
};

void setTriangle(Polytope& polytope, const std::array<Vec3, 3>& corners, const Vec3& normal) {
    std::ranges::copy(corners, polytope.vertices.begin());
    for (double side = 1; Polytope::Face & face : polytope.faces) {
        face.normal = side * normal;
        face.offset = face.normal.dot(corners[0]);
        side = -side;
    }
}

Feature featureOfVertex(int vertex) {
    return scatteredFeature(vertex, ~0U);
}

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
    for (const int corner : own.patch.corners) {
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
        if (own.mesh.ownsVertex(own.number, corner, outward) &&
            (deepest == infinity || own.mesh.vertexFaces(corner, outward))) {
            points.push_back({position, probe.normal, probe.gap, featureOfVertex(corner)});
        }
    }
}

class TriangleContact {
public:
    TriangleContact(const PlacedPatch& own, const Collider& other, double margin,
                    Precision precision, PatchScratch& scratch)
        : own_(own), other_(other), margin_(margin), precision_(precision), scratch_(scratch) {}

    void find(Manifold& manifold) {
        findTrianglesNear();
        manifold.clearance = justBeyond(margin_);
        // The triangles of one face are merged, so the points do not depend on how it is divided.
        for (std::span<const int> rest = scratch_.triangles; !rest.empty();) {
            const int face = own_.mesh.triangle(rest.front()).face;
            scratch_.region.clear();
            for (; !rest.empty() && own_.mesh.triangle(rest.front()).face == face;
                 rest = rest.subspan(1)) {
                meet(rest.front());
                manifold.clearance = std::min(manifold.clearance, std::max(part_.clearance, 0.0));
            }
            ContactRegion::Sources unused;
            scratch_.region.merge(part_, unused);
            std::ranges::copy(part_.points(), std::back_inserter(scratch_.points));
        }
        if (own_.patch.isFlat && liesFlat_ && !scratch_.points.empty()) {
            manifold.axis = scratch_.points.front().normal;
        }
    }

private:
    /// A lower bound on the distance from the other collider to a point.
    double distanceTo(const Vec3& point) const {
        if (const auto* floor = std::get_if<BowlFloor>(&other_.geometry)) {
            return BowlFloorField{*floor->surface}.probe(point).gap;
        }
        if (const auto* strip = std::get_if<Strip>(&other_.geometry)) {
            const Vec2 place(point.x(), point.z());
            return (strip->curve->nearest(place).point - place).norm();
        }
        const bool solid = other_.isConvex() || std::holds_alternative<Skirt>(other_.geometry);
        return solid ? nearestOn(solidOf(other_, {}), point).distance : 0;
    }

    void findTrianglesNear() {
        Bounds reach = widened(other_.bounds, margin_);
        if (std::holds_alternative<Strip>(other_.geometry)) {
            // A body that is wider than a strip is carried by it too.
            reach.min().y() -= own_.length();
            reach.max().y() += own_.length();
        }
        scratch_.triangles.clear();
        own_.patch.tree.search(
            [&](const Bounds& local) {
                const Bounds box = own_.enclose(local);
                return box.intersects(reach) &&
                       distanceTo(box.center()) <= margin_ + own_.scale * local.sizes().norm() / 2;
            },
            [&](int item) { scratch_.triangles.push_back(own_.patch.triangles[item]); });
        std::ranges::sort(scratch_.triangles, {},
                          [&](int t) { return std::pair(own_.mesh.triangle(t).face, t); });
    }

    /// A thin surface is met by what has its centre in front, so the centre is put in the solid.
    Solid solidOfTriangle(const std::array<Vec3, 3>& corners, const Vec3& normal) const {
        setTriangle(scratch_.triangle, corners, normal);
        const Vec3 whole = own_.pointAt(own_.mesh.bounds().center());
        Vec3 centre = (corners[0] + corners[1] + corners[2]) / 3;
        if (std::holds_alternative<Strip>(other_.geometry)) {
            centre = whole;
        } else {
            const double side = own_.mesh.isClosed() || normal.dot(whole - centre) < 0 ? -1 : 1;
            centre += side * own_.halfThickness * normal;
        }
        const auto distance = [&](std::size_t i) { return (corners[i] - centre).norm(); };
        return {&scratch_.triangle,
                {},
                centre,
                std::max({distance(0), distance(1), distance(2)}),
                precision_};
    }

    bool isOnFace(const ContactMesh::Triangle& triangle, const Vec3& outward) const {
        const double cosine = triangle.normal.dot(outward);
        return (own_.mesh.isClosed() ? cosine : std::abs(cosine)) > 1 - square(faceNormalSlack) / 2;
    }

    /// Whether the edge or the vertex of the triangle that lies farthest along `outward` faces it.
    bool isOnCrease(const ContactMesh::Triangle& triangle, const Vec3& outward) const {
        const ContactMesh& mesh = own_.mesh;
        for (int edge = 0; edge < 3; ++edge) {
            const Vec3 span =
                mesh.vertex(triangle.corners[(edge + 1) % 3]) - mesh.vertex(triangle.corners[edge]);
            if (triangle.slack[edge] > 0 &&
                square(span.dot(outward)) <= square(squareToEdge) * span.squaredNorm() &&
                mesh.ownsEdge(triangle, edge, outward) && mesh.edgeFaces(triangle, edge, outward)) {
                return true;
            }
        }
        const int top = std::ranges::max(
            triangle.corners, {}, [&](int corner) { return mesh.vertex(corner).dot(outward); });
        return mesh.isCorner(top) && mesh.vertexFaces(top, outward) &&
               mesh.ownsVertex(own_.number, top, outward);
    }

    /// An id that stays the same when the point is found on another triangle.
    Feature featureOf(const ContactPoint& point, int t, bool onFace) const {
        const ContactMesh::Triangle& triangle = own_.mesh.triangle(t);
        if (onFace && (other_.isBall() || isCornerOfSecond(point.feature))) {
            return point.feature ^ scatteredFeature(triangle.face, 1);
        }
        for (std::size_t i = 0; i < 3; ++i) {
            const Vec3 offset = scratch_.triangle.vertices[i] - point.position;
            if (perpendicularPart(offset, point.normal).squaredNorm() < square(atVertex) &&
                offset.norm() <= std::abs(point.gap) + atVertex) {
                return featureOfVertex(triangle.corners[i]);
            }
        }
        return point.feature ^ scatteredFeature(t, 0);
    }

    void meet(int t) {
        const ContactMesh::Triangle& triangle = own_.mesh.triangle(t);
        const Vec3 normal = own_.place.rotation * triangle.normal;
        part_.clear();
        part_.axis = own_.mesh.isClosed() ? Vec3(-normal) : Vec3::Zero();
        collideSolidWith(solidOfTriangle(own_.cornersOf(triangle), normal), other_, margin_, part_);
        Manifold flat;
        for (ContactPoint point : part_.points()) {
            const Vec3 outward = own_.place.directionToLocal(-point.normal);
            const bool onFace = isOnFace(triangle, outward);
            if (!onFace && !isOnCrease(triangle, outward)) {
                continue;
            }
            point.feature = featureOf(point, t, onFace);
            // On a curved field, a point within the outline may be the deepest.
            if (onFace && !std::holds_alternative<BowlFloor>(other_.geometry) &&
                !std::holds_alternative<Strip>(other_.geometry)) {
                flat.add(point);
            } else {
                scratch_.points.push_back(point);
                liesFlat_ = false;
            }
        }
        scratch_.region.add(flat, 0, 0);
    }

    const PlacedPatch& own_;
    const Collider& other_;
    double margin_;
    Precision precision_;
    PatchScratch& scratch_;
    Manifold part_;
    bool liesFlat_ = true;
};

} // namespace

void collidePatch(const Collider& patch, const Transform& place, const Collider& other,
                  double margin, Precision precision, Manifold& manifold) {
    thread_local PatchScratch scratch;
    std::vector<ContactPoint>& points = scratch.points;
    points.clear();
    manifold.axis.setZero();
    const PlacedPatch own(patch, place);
    const auto* floor = std::get_if<BowlFloor>(&other.geometry);
    if (std::holds_alternative<MeshPatch>(other.geometry)) {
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
    } else {
        TriangleContact(own, other, margin, precision, scratch).find(manifold);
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
    if (!std::holds_alternative<MeshPatch>(collider.geometry)) {
        visit(collider, 0);
        return;
    }
    const PlacedPatch own(collider, {});
    const Bounds local = Transform().within(collider.placement).enclose(box);
    Collider part{trianglePolytope(Vec3::Zero(), Vec3::UnitX(), Vec3::UnitY()), collider.placement};
    own.patch.tree.forEachOverlap(
        {local.min() / own.scale, local.max() / own.scale}, [&](int item) {
            const ContactMesh::Triangle& triangle = own.mesh.triangle(own.patch.triangles[item]);
            const std::array<Vec3, 3> corners = own.cornersOf(triangle);
            setTriangle(std::get<Polytope>(part.geometry), corners, triangle.normal);
            part.bounds = Bounds(corners[0]).extend(corners[1]).extend(corners[2]);
            part.size = part.bounds.sizes().norm() / 2;
            visit(part, item);
        });
}

} // namespace polhode
