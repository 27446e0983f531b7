// Two meshes touch where a vertex of one meets a face of the other, or where two edges cross. A
// triangle has no thickness to tell which way is out, so the normal comes from the Voronoi regions
// of the two features.
#include "physics/geometry/contact/patch_pair.h"

#include "physics/geometry/contact/gjk.h"
#include "physics/geometry/contact/overlap_probe.h"

namespace polhode {
namespace {

/// cos 30 deg. A face that is turned further from a contact's normal offers another way out.
constexpr double otherWayCosine = 0.866;
/// When a model has sunk in, its deepest vertex may be out of reach. So any vertex then counts
/// whose solid lies within 60 deg of the way out.
constexpr double sunkCosine = 0.5;

constexpr std::size_t mostVerticesInHull = 256;
/// Hulls are measured to this many margins, so that the next steps can skip a pair that is clear.
constexpr double measuredMargins = 4;

/// Two sheets have no inside to tell how they lie, so each keeps a skin. These are its thickness,
/// and how deep it may be pressed, as shares of the smaller model's length.
constexpr double sheetSkinShare = 2e-4;
constexpr double sheetDepthShare = 2e-3;

Vec3 cornerHeights(const PlacedTriangle& base, const PlacedTriangle& other) {
    const auto height = [&](std::size_t i) {
        return base.normal.dot(other.corners[i] - base.corners[0]);
    };
    return {height(0), height(1), height(2)};
}

/// Whether the `ends` of a feature of `other` leave `solid` more easily through a face at this edge
/// than along `outward`. Flush faces count as left, so that nothing catches on a seam.
bool hasEasierWayOut(const PlacedTriangle& solid, int edge, const Vec3& outward, double gap,
                     const PlacedTriangle& other, std::initializer_list<int> ends) {
    const int across = solid.own->neighbours[edge];
    if (across < 0 || solid.own->slack[edge] == 0) {
        return false;
    }
    const Vec3 beyond = solid.patch->place.rotation * solid.mesh().triangle(across).normal;
    const double side = (solid.normal + beyond).dot(outward) < 0 ? -1 : 1;
    return std::ranges::any_of(std::array{solid.normal, beyond}, [&](const Vec3& normal) {
        const Vec3 way = side * normal;
        const double cosine = way.dot(outward);
        const int lowest =
            std::ranges::min(ends, {}, [&](int i) { return way.dot(other.corners[i]); });
        const double height =
            way.dot(other.corners[lowest] - solid.corners[edge]) - std::max(gap, 0.0) * cosine;
        return cosine < otherWayCosine && height > std::min(gap, 0.0) - seamTolerance &&
               other.mesh().vertexFaces(other.own->corners[lowest], other.local(-way));
    });
}

/// A patch is nearly flat, so its convex hull bounds it far more tightly than a box does. There is
/// no result if the hulls touch, or would be slow to measure.
std::optional<Separation> separationOfHulls(const PlacedPatch& a, const PlacedPatch& b,
                                            double limit) {
    if (std::max(a.patch.vertices.size(), b.patch.vertices.size()) > mostVerticesInHull) {
        return std::nullopt;
    }
    thread_local std::array<Polytope, 2> hulls;
    const auto solidOf = [](const PlacedPatch& of, Polytope& hull) {
        hull.vertices.clear();
        for (const int vertex : of.patch.vertices) {
            hull.vertices.emplace_back(of.scale * of.mesh.vertex(vertex));
        }
        return Solid{&hull, of.place, of.pointAt(of.patch.bounds.center()),
                     of.scale * of.patch.bounds.sizes().norm() / 2};
    };
    const Solid first = solidOf(a, hulls[0]);
    const Solid second = solidOf(b, hulls[1]);
    const Vec3 apart = first.centre - second.centre;
    return nearestPoints(first, second, Vec3::Zero(),
                         apart.isZero() ? b.patch.axis : apart.normalized(), limit);
}

class PatchPair {
public:
    PatchPair(const PlacedPatch& a, const PlacedPatch& b, double margin,
              std::vector<ContactPoint>& points)
        : a_(a), b_(b), margin_(margin), ahead_(margin + sunkDepth), points_(points),
          clearance_(justBeyond(margin)) {
        for (const PlacedPatch* side : {&a, &b}) {
            deepest_ += side->mesh.isClosed() ? side->halfThickness : 0;
        }
        if (deepest_ == 0) {
            skin_ = sheetSkinShare * std::min(a.length(), b.length());
            deepest_ = sheetDepthShare * std::min(a.length(), b.length());
        }
    }

    double find() {
        const double reach = ahead_ + skin_;
        hulls_ = separationOfHulls(a_, b_, measuredMargins * reach);
        if (hulls_ && hulls_->gap > reach) {
            return hulls_->gap - skin_;
        }
        // Patches that are apart can overlap only where they are extended.
        deepest_ = hulls_ ? std::min(deepest_, ahead_) : deepest_;
        searchTriangles(reach);
        return hulls_ ? std::max(clearance_, hulls_->gap - skin_) : clearance_;
    }

private:
    /// How far a triangle is from the plane midway between the hulls, on the first's `side` or not.
    double heightOverHulls(const PlacedTriangle& triangle, double side) const {
        double least = hulls_ ? infinity : 0;
        for (std::size_t i = 0; hulls_ && i < 3; ++i) {
            least = std::min(least, side * hulls_->normal.dot(triangle.corners[i] - hulls_->point));
        }
        return least;
    }

    void searchTriangles(double reach) {
        const Bounds near = widened(b_.enclose(b_.patch.bounds), reach);
        const Vec3 axisOfB = a_.place.directionToLocal(b_.patch.axis);
        a_.patch.tree.search(
            [&](const Bounds& local) {
                const double height = b_.patch.axis.dot(a_.pointAt(local.center()));
                const double spread = a_.scale * axisOfB.cwiseAbs().dot(local.sizes()) / 2 + reach;
                return height - spread <= b_.scale * b_.patch.highest &&
                       height + spread >= b_.scale * b_.patch.lowest &&
                       a_.enclose(local).intersects(near);
            },
            [&](int item) {
                const PlacedTriangle first(a_, a_.patch.triangles[item]);
                const double height = heightOverHulls(first, 1);
                if (height + (hulls_ ? hulls_->gap / 2 : 0) > reach) {
                    return;
                }
                const Bounds box = widened(
                    Bounds(first.corners[0]).extend(first.corners[1]).extend(first.corners[2]),
                    reach);
                b_.patch.tree.forEachOverlap(
                    {box.min() / b_.scale, box.max() / b_.scale}, [&](int other) {
                        const PlacedTriangle second(b_, b_.patch.triangles[other]);
                        if (height + heightOverHulls(second, -1) <= reach) {
                            meet(first, second);
                        }
                    });
            });
    }

    void meet(const PlacedTriangle& first, const PlacedTriangle& second) {
        const Vec3 overSecond = cornerHeights(second, first);
        const Vec3 overFirst = cornerHeights(first, second);
        const double inFront = std::max(overSecond.minCoeff(), overFirst.minCoeff()) - skin_;
        const double behind = -std::min(overSecond.maxCoeff(), overFirst.maxCoeff()) - skin_;
        if (inFront > std::max(margin_, b_.mesh.isClosed() && a_.mesh.isClosed() ? 0 : deepest_) ||
            behind > std::max(margin_, deepest_)) {
            return;
        }
        clearance_ = std::min(clearance_, std::max({inFront, behind, 0.0}));
        for (int i = 0; i < 3; ++i) {
            if (mayTouchFace(first, i, second, overSecond)) {
                meetFace(first, i, second, overSecond[i], 1);
            }
            if (mayTouchFace(second, i, first, overFirst)) {
                meetFace(second, i, first, overFirst[i], -1);
            }
            for (int j = 0; first.own->slack[i] > 0 && j < 3; ++j) {
                if (second.own->slack[j] > 0) {
                    crossEdges(first, i, second, j);
                }
            }
        }
    }

    /// A quick test. A corner faces a closed model only if the other two are hardly lower.
    bool mayTouchFace(const PlacedTriangle& tip, int corner, const PlacedTriangle& face,
                      const Vec3& heights) const {
        if (!tip.mesh().isCorner(tip.own->corners[corner])) {
            return false;
        }
        if (!face.mesh().isClosed() || (!hulls_ && heights[corner] < -sunkDepth)) {
            return true;
        }
        return std::ranges::all_of(std::array{(corner + 1) % 3, (corner + 2) % 3}, [&](int other) {
            const double fall = heights[corner] - heights[other];
            return fall <= 0 ||
                   square(fall) <= square(ContactMesh::mostSlack) *
                                       (tip.corners[other] - tip.corners[corner]).squaredNorm();
        });
    }

    bool isInRange(double distance) const {
        return distance - skin_ <= margin_ && distance >= -deepest_;
    }

    /// `sign` is 1 if the vertex is the first patch's.
    void meetFace(const PlacedTriangle& tip, int corner, const PlacedTriangle& face, double height,
                  double sign) {
        const ContactMesh& mesh = tip.mesh();
        const int vertex = tip.own->corners[corner];
        const Vec3& point = tip.corners[corner];
        const double nearSide = height < 0 ? -1 : 1;
        for (const double side : {nearSide, -nearSide}) {
            const double distance = side * height;
            if ((side < 0 && face.mesh().isClosed()) || !isInRange(distance)) {
                continue;
            }
            const Vec3 outward = side * face.normal;
            if (!face.isUnder(point, outward, ahead_)) {
                continue;
            }
            const Vec3 facing = tip.local(-outward);
            const bool sunk = distance < -sunkDepth && mesh.isClosed() &&
                              face.isUnder(point, outward, 0) &&
                              mesh.inwardAt(vertex).dot(facing) < -sunkCosine;
            if (!sunk && !mesh.vertexFaces(vertex, facing)) {
                continue;
            }
            const auto leavesBy = [&](int edge) {
                if (!face.isHollow(edge, outward)) {
                    return hasEasierWayOut(face, edge, outward, distance, tip, {corner});
                }
                // A sheet's hollow is a ridge from its other side. What lies against the ridge's
                // next face has not come through this one.
                return !face.mesh().isClosed() && distance < 0 &&
                       hasEasierWayOut(face, edge, -outward, 0, tip, {corner});
            };
            if ((sunk || mesh.ownsVertex(tip.patch->number, vertex, facing)) && !leavesBy(0) &&
                !leavesBy(1) && !leavesBy(2) &&
                (distance >= 0 || isRealGap(point, outward, distance, vertexOf(*tip.patch, vertex),
                                            faceOf(*face.patch)))) {
                points_.push_back(
                    {point - distance / 2 * outward, sign * outward, distance - skin_,
                     scatteredFeature(vertex, 2 * face.own->face + (sign > 0 ? 1 : 0))});
            }
            return;
        }
    }

    void crossEdges(const PlacedTriangle& first, int i, const PlacedTriangle& second, int j) {
        const auto shares = first.crossing(i, second.corners[j], second.span(j));
        if (!shares || !first.isNear(i, shares->x(), ahead_) ||
            !second.isNear(j, shares->y(), ahead_)) {
            return;
        }
        const Vec3 onFirst = first.corners[i] + shares->x() * first.span(i);
        const Vec3 onSecond = second.corners[j] + shares->y() * second.span(j);
        const Vec3 across = first.span(i).cross(second.span(j));
        const Vec3 apart = (across.dot(onFirst - onSecond) < 0 ? -across : across).normalized();
        for (const Vec3& normal : {apart, Vec3(-apart)}) {
            const double distance = normal.dot(onFirst - onSecond);
            if (!isInRange(distance) ||
                !second.mesh().edgeFaces(*second.own, j, second.local(normal)) ||
                !first.mesh().edgeFaces(*first.own, i, first.local(-normal)) ||
                !first.isUnder(i, shares->x(), second.span(j), -normal, ahead_) ||
                !second.isUnder(j, shares->y(), first.span(i), normal, ahead_)) {
                continue;
            }
            if (second.mesh().ownsEdge(*second.own, j, second.local(normal)) &&
                first.mesh().ownsEdge(*first.own, i, first.local(-normal)) &&
                !hasEasierWayOut(second, j, normal, distance, first, {i, (i + 1) % 3}) &&
                !hasEasierWayOut(first, i, -normal, distance, second, {j, (j + 1) % 3}) &&
                (distance >= 0 ||
                 isRealGap(onFirst, normal, distance, edgeOf(first, i), edgeOf(second, j)))) {
                points_.push_back({(onFirst + onSecond) / 2, normal, distance - skin_,
                                   scatteredFeature(first.edgeId(i), second.edgeId(j))});
            }
            return;
        }
    }

    const PlacedPatch& a_;
    const PlacedPatch& b_;
    double margin_;
    double ahead_; ///< how far (m) a point may be past a hollow, or short of it
    std::vector<ContactPoint>& points_;
    double clearance_;
    /// A deeper overlap (m) is between the far sides of two walls that touch, and is no contact.
    double deepest_ = 0;
    double skin_ = 0;
    std::optional<Separation> hulls_;
};

} // namespace

double findPatchPairPoints(const PlacedPatch& a, const PlacedPatch& b, double margin,
                           std::vector<ContactPoint>& points) {
    return PatchPair(a, b, margin, points).find();
}

} // namespace polhode
