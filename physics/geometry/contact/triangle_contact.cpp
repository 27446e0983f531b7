// Each triangle near the other collider meets it as a convex solid. A point is kept if the whole
// surface faces that way there.
#include "physics/geometry/contact/triangle_contact.h"

#include "physics/geometry/contact/collide.h"
#include "physics/geometry/contact/face_clipper.h"
#include "physics/geometry/contact/fields.h"
#include "physics/geometry/contact/nearest.h"
#include "physics/geometry/contact/wire_contact.h"

namespace polhode {
namespace {

/// A normal within this (rad) of a triangle's is that of its face.
constexpr double faceNormalSlack = 1e-3;
/// A normal this near (rad) to square with an edge may be the edge's. It covers `Precision::Rough`.
constexpr double squareToEdge = 0.02;
/// A contact this near (m) to a vertex is at that vertex.
constexpr double atVertex = 5 * seamTolerance;
/// A way out of the surface may be this many times as long as the shortest way out of one of its
/// triangles. It is so for a spike that tapers by 6 deg.
constexpr double longestWayOut = 10;

/// Storage that is reused from call to call.
struct TriangleScratch {
    std::vector<int> near;
    Polytope triangle = trianglePolytope(Vec3::Zero(), Vec3::UnitX(), Vec3::UnitY());
    Polytope edge;
    ContactRegion region;
};

class TriangleContact {
public:
    TriangleContact(const PlacedPatch& own, const Collider& other, double margin,
                    Precision precision, std::vector<ContactPoint>& points,
                    TriangleScratch& scratch)
        : own_(own), other_(other), skirt_(std::get_if<Skirt>(&other.geometry)),
          isField_(std::holds_alternative<BowlFloor>(other.geometry) ||
                   std::holds_alternative<Strip>(other.geometry)),
          margin_(margin), precision_(precision), points_(points), scratch_(scratch) {}

    void find(Manifold& manifold) {
        findTrianglesNear();
        manifold.clearance = justBeyond(margin_);
        if (isWire(other_)) {
            for (const int t : scratch_.near) {
                findWirePoints({own_, t}, other_, margin_, points_);
                manifold.clearance = 0;
            }
            return;
        }
        // The triangles of one face are merged, so the points do not depend on how it is divided.
        for (std::span<const int> rest = scratch_.near; !rest.empty();) {
            const int face = own_.mesh.triangle(rest.front()).face;
            scratch_.region.clear();
            for (; !rest.empty() && own_.mesh.triangle(rest.front()).face == face;
                 rest = rest.subspan(1)) {
                manifold.clearance =
                    std::min(manifold.clearance, std::max(meet(rest.front()), 0.0));
            }
            ContactRegion::Sources unused;
            scratch_.region.merge(part_, unused);
            std::ranges::copy(part_.points(), std::back_inserter(points_));
        }
        if (own_.patch.isFlat && liesFlat_ && !points_.empty()) {
            manifold.axis = points_.front().normal;
        }
    }

private:
    Vec3 centreOfModel() const { return own_.pointAt(own_.mesh.bounds().center()); }

    /// Whether the other is a skirt of which only the sides and rims can be touched. A bowl's
    /// underside can be too, from beneath.
    bool isHollow() const {
        return skirt_ != nullptr && (skirt_->below != Skirt::End::Disc || centreOfModel().z() >= 0);
    }

    /// A lower bound on the distance from the other collider to a point.
    double distanceTo(const Vec3& point) const {
        if (const auto* floor = std::get_if<BowlFloor>(&other_.geometry)) {
            return BowlFloorField{*floor->surface}.probe(point).gap;
        }
        if (const auto* strip = std::get_if<Strip>(&other_.geometry)) {
            const Vec2 place(point.x(), point.z());
            return (strip->curve->nearest(place).point - place).norm();
        }
        if (const auto* lip = std::get_if<Lip>(&other_.geometry)) {
            return (Vec2(point.head<2>().norm(), point.z()) - lip->corner).norm();
        }
        const double outside = nearestOn(solidOf(other_, {}), point).distance;
        return isHollow() ? std::max(outside, -skirt_->heightOverSides(point)) : outside;
    }

    void findTrianglesNear() {
        Bounds reach = widened(other_.bounds, margin_);
        if (std::holds_alternative<Strip>(other_.geometry)) {
            // A body that is wider than a strip is carried by it too.
            reach.min().y() -= own_.length();
            reach.max().y() += own_.length();
        }
        scratch_.near.clear();
        own_.patch.tree.search(
            [&](const Bounds& local) {
                const Bounds box = own_.enclose(local);
                return box.intersects(reach) &&
                       distanceTo(box.center()) <= margin_ + own_.scale * local.sizes().norm() / 2;
            },
            [&](int item) { scratch_.near.push_back(own_.patch.triangles[item]); });
        std::ranges::sort(scratch_.near, {},
                          [&](int t) { return std::pair(own_.mesh.triangle(t).face, t); });
    }

    /// Leaves its points in `part_`. A triangle keeps no normal from the last step, so `guess` is
    /// trusted only for a shallow overlap.
    void collidePart(const Polytope& part, const Vec3& guess) {
        Vec3 centre = Vec3::Zero();
        for (const Vec3& vertex : part.vertices) {
            centre += vertex / static_cast<double>(part.vertices.size());
        }
        // A floor or a strip touches only a solid whose centre is in front of it. For those, the
        // centre that counts is the whole model's.
        Solid solid{&part, {}, isField_ ? centreOfModel() : centre, 0, precision_, sunkDepth};
        for (const Vec3& vertex : part.vertices) {
            solid.size = std::max(solid.size, (vertex - solid.centre).norm());
        }
        part_.clear();
        part_.axis = guess;
        if (skirt_ != nullptr) {
            collideFromEitherSide(solid, *skirt_, margin_, part_);
            // A bowl's skirt has no wall to say how deep an overlap can be.
            part_.keepIf([&](const ContactPoint& point) {
                return skirt_->wall < infinity || point.gap > -own_.halfThickness;
            });
        } else {
            collideSolidWith(solid, other_, margin_, part_);
        }
    }

    enum class Place { Hidden, OnFace, OnCrease, InNeighbour };

    /// Whether the face, or the edge or vertex that lies farthest along `outward`, faces that way.
    Place placeOf(const ContactMesh::Triangle& triangle, const Vec3& outward) const {
        const ContactMesh& mesh = own_.mesh;
        const double cosine = triangle.normal.dot(outward);
        if ((mesh.isClosed() ? cosine : std::abs(cosine)) > 1 - square(faceNormalSlack) / 2) {
            return Place::OnFace;
        }
        Place place = Place::Hidden;
        for (int edge = 0; edge < 3; ++edge) {
            const Vec3 span =
                mesh.vertex(triangle.corners[(edge + 1) % 3]) - mesh.vertex(triangle.corners[edge]);
            if (triangle.slack[edge] > 0 &&
                square(span.dot(outward)) <= square(squareToEdge) * span.squaredNorm() &&
                mesh.edgeFaces(triangle, edge, outward)) {
                if (mesh.ownsEdge(triangle, edge, outward)) {
                    return Place::OnCrease;
                }
                place = Place::InNeighbour;
            }
        }
        const int top = std::ranges::max(
            triangle.corners, {}, [&](int corner) { return mesh.vertex(corner).dot(outward); });
        if (mesh.isCorner(top) && mesh.vertexFaces(top, outward)) {
            return mesh.ownsVertex(own_.number, top, outward) ? Place::OnCrease
                                                              : Place::InNeighbour;
        }
        return place;
    }

    /// An id that stays the same when the point is found on another triangle.
    Feature featureOf(const ContactPoint& point, const PlacedTriangle& triangle, int t,
                      bool onFace) const {
        if (onFace && (other_.isBall() || isCornerOfSecond(point.feature))) {
            return point.feature ^ scatteredFeature(triangle.own->face, 1);
        }
        for (std::size_t i = 0; i < 3; ++i) {
            const Vec3 offset = triangle.corners[i] - point.position;
            if (perpendicularPart(offset, point.normal).squaredNorm() < square(atVertex) &&
                offset.norm() <= std::abs(point.gap) + atVertex) {
                return featureOfVertex(triangle.own->corners[i]);
            }
        }
        return point.feature ^ scatteredFeature(t, 0);
    }

    /// Whether the part of a triangle that is level with the skirt is all well inside its sides.
    bool isInHollow(const PlacedTriangle& triangle) const {
        const double low = skirt_->solid.rings.front().z - margin_;
        const double high = skirt_->solid.rings.back().z + margin_;
        const double within = -std::min(margin_, skirt_->wall / 2);
        for (int edge = 0; edge < 3; ++edge) {
            const Vec3& from = triangle.corners[edge];
            const Vec3 span = triangle.span(edge);
            if (from.z() >= low && from.z() <= high && skirt_->heightOverSides(from) >= within) {
                return false;
            }
            for (const double z : {low, high}) {
                const double share = (z - from.z()) / span.z();
                if (share > 0 && share < 1 &&
                    skirt_->heightOverSides(from + share * span) >= within) {
                    return false;
                }
            }
        }
        return true;
    }

    /// Whether all of a triangle is in one gap of a bowl's wall. A gap of under half a turn is
    /// convex.
    bool isInOneExit(const PlacedTriangle& triangle) const {
        return std::ranges::any_of(skirt_->exits, [&](const BowlExit& exit) {
            return exit.width < pi &&
                   std::ranges::all_of(
                       triangle.corners,
                       [&](const Vec3& corner) { return isInExit(std::span(&exit, 1), corner); });
        });
    }

    /// Returns the triangle's clearance.
    double meet(int t) {
        const PlacedTriangle triangle(own_, t);
        if (isHollow() && (isInHollow(triangle) || isInOneExit(triangle))) {
            return 0;
        }
        moveTriangle(scratch_.triangle, triangle);
        collidePart(scratch_.triangle,
                    own_.mesh.isClosed() ? Vec3(-triangle.normal) : Vec3::Zero());
        Manifold flat;
        bool facesIt = false;
        for (ContactPoint point : part_.points()) {
            const Place place = placeOf(*triangle.own, triangle.local(-point.normal));
            facesIt = facesIt || place != Place::Hidden;
            if (place != Place::OnFace && place != Place::OnCrease) {
                continue;
            }
            point.feature = featureOf(point, triangle, t, place == Place::OnFace);
            // On a curved field, a point within the outline may be the deepest.
            if (place == Place::OnFace && !isField_) {
                flat.add(point);
            } else {
                points_.push_back(point);
                liesFlat_ = false;
            }
        }
        const double clearance = part_.clearance;
        if (!facesIt && !part_.empty() && clearance < seamTolerance && !isField_ &&
            !other_.isBall()) {
            const double deepest = longestWayOut * std::max(-clearance, 0.0) + seamTolerance;
            leaveByFace(triangle, deepest, flat);
            leaveByEdges(triangle, deepest);
        }
        scratch_.region.add(flat, 0, 0);
        return clearance;
    }

    // A corner that has sunk in at a seam or a hollow leaves each triangle most easily towards its
    // neighbour. These give the true ways out instead, if they are no deeper than `deepest`.

    void leaveByFace(const PlacedTriangle& triangle, double deepest, Manifold& flat) const {
        const Solid solid = solidOf(other_, {});
        const bool fromBehind =
            !own_.mesh.isClosed() && triangle.normal.dot(solid.centre - triangle.corners[0]) < 0;
        const Vec3 outward = fromBehind ? Vec3(-triangle.normal) : triangle.normal;
        const Vec3 tip = solid.farthest(-outward);
        const double gap = outward.dot(tip - triangle.corners[0]);
        const Vec3 middle = tip - gap / 2 * outward;
        if (gap >= -deepest && gap <= margin_ &&
            triangle.isUnder(tip, outward, std::max(-gap, 0.0)) &&
            (skirt_ == nullptr || skirt_->admits(middle, -outward, gap))) {
            flat.add({middle, -outward, gap, scatteredFeature(triangle.own->face, 2)});
        }
    }

    void leaveByEdges(const PlacedTriangle& triangle, double deepest) {
        for (int edge = 0; edge < 3; ++edge) {
            if (triangle.own->slack[edge] == 0) {
                continue;
            }
            const Vec3 along = triangle.span(edge).normalized();
            const Vec3 more = (deepest + atVertex) * along;
            scratch_.edge.vertices.assign(
                {triangle.corners[edge] - more, triangle.corners[(edge + 1) % 3] + more});
            collidePart(scratch_.edge, Vec3::Zero());
            if (part_.empty()) {
                continue;
            }
            ContactPoint point = std::ranges::min(part_.points(), {}, &ContactPoint::gap);
            const Vec3 outward = triangle.local(-point.normal);
            if (point.gap >= -deepest && point.gap < atVertex &&
                std::abs(point.normal.dot(along)) <= squareToEdge &&
                own_.mesh.edgeFaces(*triangle.own, edge, outward)) {
                point.feature = scatteredFeature(triangle.edgeId(edge), 3);
                points_.push_back(point);
                liesFlat_ = false;
            }
        }
    }

    const PlacedPatch& own_;
    const Collider& other_;
    const Skirt* skirt_;
    bool isField_; ///< whether the other is a bowl's floor or a strip
    double margin_;
    Precision precision_;
    std::vector<ContactPoint>& points_;
    TriangleScratch& scratch_;
    Manifold part_;
    bool liesFlat_ = true;
};

} // namespace

void findTrianglePoints(const PlacedPatch& patch, const Collider& other, double margin,
                        Precision precision, std::vector<ContactPoint>& points,
                        Manifold& manifold) {
    thread_local TriangleScratch scratch;
    TriangleContact(patch, other, margin, precision, points, scratch).find(manifold);
}

void moveTriangle(Polytope& polytope, const PlacedTriangle& to) {
    std::ranges::copy(to.corners, polytope.vertices.begin());
    for (double side = 1; Polytope::Face & face : polytope.faces) {
        face.normal = side * to.normal;
        face.offset = face.normal.dot(to.corners[0]);
        side = -side;
    }
}

} // namespace polhode
