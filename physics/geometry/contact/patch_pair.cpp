// Two meshes touch where a vertex of one meets a face of the other, or where two edges cross. A
// triangle has no thickness to tell which way is out, so the normal comes from the Voronoi regions
// of the two features.
#include "physics/geometry/contact/patch_pair.h"

#include "physics/geometry/contact/region.h"

namespace polhode {
namespace {

/// Edges that meet at a smaller sine have no definite normal, and their ends stand for them.
constexpr double leastEdgeSine = 1e-3;
/// cos 30 deg. A face that is turned further from a contact's normal offers another way out.
constexpr double otherWayCosine = 0.866;
/// Behind a hollow edge, a point is over neither face. So a face is widened by this many depths.
constexpr double wideningWithDepth = 2;

/// Two sheets have no inside to tell how they lie, so each keeps a skin. These are its thickness,
/// and how deep it may be pressed, as shares of the smaller model's length.
constexpr double sheetSkinShare = 2e-4;
constexpr double sheetDepthShare = 2e-3;

struct PlacedTriangle {
    PlacedTriangle(const PlacedPatch& of, int item)
        : patch(&of), own(&of.mesh.triangle(of.patch.triangles[item])), corners(of.cornersOf(*own)),
          normal(of.place.rotation * own->normal) {}

    const ContactMesh& mesh() const { return patch->mesh; }
    Vec3 local(const Vec3& direction) const { return patch->place.directionToLocal(direction); }
    Vec3 span(int edge) const { return corners[(edge + 1) % 3] - corners[edge]; }
    Vec3 heightsOf(const PlacedTriangle& other) const {
        return Vec3(normal.dot(other.corners[0]), normal.dot(other.corners[1]),
                    normal.dot(other.corners[2]))
                   .array() -
               normal.dot(corners[0]);
    }
    std::uint32_t edgeId(int edge) const {
        const auto [low, high] = std::minmax(own->corners[edge], own->corners[(edge + 1) % 3]);
        return scatteredFeature(low, high) >> 2U;
    }

    const PlacedPatch* patch;
    const ContactMesh::Triangle* own;
    std::array<Vec3, 3> corners;
    Vec3 normal;
};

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

class PatchPair {
public:
    PatchPair(const PlacedPatch& a, const PlacedPatch& b, double margin,
              std::vector<ContactPoint>& points)
        : a_(a), b_(b), margin_(margin), points_(points), clearance_(justBeyond(margin)) {
        for (const PlacedPatch* side : {&a, &b}) {
            deepest_ += side->mesh.isClosed() ? side->halfThickness : 0;
        }
        if (deepest_ == 0) {
            skin_ = sheetSkinShare * std::min(a.length(), b.length());
            deepest_ = sheetDepthShare * std::min(a.length(), b.length());
        }
    }

    double find() {
        const double reach = margin_ + skin_;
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
                const PlacedTriangle first(a_, item);
                const Bounds box = widened(
                    Bounds(first.corners[0]).extend(first.corners[1]).extend(first.corners[2]),
                    reach);
                b_.patch.tree.forEachOverlap({box.min() / b_.scale, box.max() / b_.scale},
                                             [&](int other) { meet(first, {b_, other}); });
            });
        return clearance_;
    }

private:
    void meet(const PlacedTriangle& first, const PlacedTriangle& second) {
        const Vec3 overSecond = second.heightsOf(first);
        const Vec3 overFirst = first.heightsOf(second);
        const double inFront = std::max(overSecond.minCoeff(), overFirst.minCoeff()) - skin_;
        const double behind = -std::min(overSecond.maxCoeff(), overFirst.maxCoeff()) - skin_;
        if (inFront > std::max(margin_, b_.mesh.isClosed() && a_.mesh.isClosed() ? 0 : deepest_) ||
            behind > std::max(margin_, deepest_)) {
            return;
        }
        clearance_ = std::min(clearance_, std::max({inFront, behind, 0.0}));
        for (int i = 0; i < 3; ++i) {
            meetFace(first, i, second, overSecond[i], 1);
            meetFace(second, i, first, overFirst[i], -1);
            for (int j = 0; first.own->slack[i] > 0 && j < 3; ++j) {
                if (second.own->slack[j] > 0) {
                    crossEdges(first, i, second, j);
                }
            }
        }
    }

    bool isInRange(double distance) const {
        return distance - skin_ <= margin_ && distance >= -deepest_;
    }

    static bool isOver(const PlacedTriangle& face, const Vec3& point, double tolerance) {
        for (int edge = 0; edge < 3; ++edge) {
            const Vec3 span = face.span(edge);
            const double inside = span.cross(point - face.corners[edge]).dot(face.normal);
            if (inside < 0 && square(inside) > square(tolerance) * span.squaredNorm()) {
                return false;
            }
        }
        return true;
    }

    /// `sign` is 1 if the vertex is the first patch's.
    void meetFace(const PlacedTriangle& tip, int corner, const PlacedTriangle& face, double height,
                  double sign) {
        const int vertex = tip.own->corners[corner];
        if (!tip.mesh().isCorner(vertex)) {
            return;
        }
        const Vec3& point = tip.corners[corner];
        const double nearSide = height < 0 ? -1 : 1;
        for (const double side : {nearSide, -nearSide}) {
            const double distance = side * height;
            const Vec3 outward = side * face.normal;
            if ((side < 0 && face.mesh().isClosed()) || !isInRange(distance) ||
                !isOver(face, point,
                        seamTolerance + wideningWithDepth * std::max(-distance, 0.0)) ||
                !tip.mesh().vertexFaces(vertex, tip.local(-outward))) {
                continue;
            }
            const auto leavesBy = [&](int edge) {
                return hasEasierWayOut(face, edge, outward, distance, tip, {corner});
            };
            if (tip.mesh().ownsVertex(tip.patch->number, vertex, tip.local(-outward)) &&
                !leavesBy(0) && !leavesBy(1) && !leavesBy(2)) {
                points_.push_back(
                    {point - distance / 2 * outward, sign * outward, distance - skin_,
                     scatteredFeature(vertex, 2 * face.own->face + (sign > 0 ? 1 : 0))});
            }
            return;
        }
    }

    void crossEdges(const PlacedTriangle& first, int i, const PlacedTriangle& second, int j) {
        const Vec3 u = first.span(i);
        const Vec3 v = second.span(j);
        const Vec3 across = u.cross(v);
        const double squared = across.squaredNorm();
        if (squared <= square(leastEdgeSine) * u.squaredNorm() * v.squaredNorm()) {
            return;
        }
        const Vec3 lever = across.cross(second.corners[j] - first.corners[i]) / squared;
        const Vec2 shares(lever.dot(v), lever.dot(u));
        if (shares.minCoeff() < 0 || shares.maxCoeff() > 1) {
            return;
        }
        const Vec3 onFirst = first.corners[i] + shares.x() * u;
        const Vec3 onSecond = second.corners[j] + shares.y() * v;
        const Vec3 apart = (across.dot(onFirst - onSecond) < 0 ? -across : across).normalized();
        for (const Vec3& normal : {apart, Vec3(-apart)}) {
            const double distance = normal.dot(onFirst - onSecond);
            if (!isInRange(distance) ||
                !second.mesh().edgeFaces(*second.own, j, second.local(normal)) ||
                !first.mesh().edgeFaces(*first.own, i, first.local(-normal))) {
                continue;
            }
            if (second.mesh().ownsEdge(*second.own, j, second.local(normal)) &&
                first.mesh().ownsEdge(*first.own, i, first.local(-normal)) &&
                !hasEasierWayOut(second, j, normal, distance, first, {i, (i + 1) % 3}) &&
                !hasEasierWayOut(first, i, -normal, distance, second, {j, (j + 1) % 3})) {
                points_.push_back({(onFirst + onSecond) / 2, normal, distance - skin_,
                                   scatteredFeature(first.edgeId(i), second.edgeId(j))});
            }
            return;
        }
    }

    const PlacedPatch& a_;
    const PlacedPatch& b_;
    double margin_;
    std::vector<ContactPoint>& points_;
    double clearance_;
    /// A deeper overlap (m) is between the far sides of two walls that touch, and is no contact.
    double deepest_ = 0;
    double skin_ = 0;
};

} // namespace

double findPatchPairPoints(const PlacedPatch& a, const PlacedPatch& b, double margin,
                           std::vector<ContactPoint>& points) {
    return PatchPair(a, b, margin, points).find();
}

} // namespace polhode
