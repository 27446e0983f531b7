// The filled space is where the winding number is positive. Each triangle is cut wherever another
// shell crosses it, and a ray from each piece tells whether that piece bounds the space. The mass
// is an integral over those pieces, so they need not be joined up into a mesh.
#include "physics/geometry/filled_space.h"

#include "physics/geometry/bounds_tree.h"
#include "physics/geometry/contact/transform.h"
#include "physics/geometry/winding.h"

#include <algorithm>

namespace polhode {
namespace {

/// Surfaces this share of the size apart coincide. It is well above the rounding of a double, and
/// well below that of a model file, so that few surfaces are near the limit.
constexpr double coincidentShare = 1e-12;

using Facet3 = std::array<Vec3, 3>;
using Fragment = std::vector<Vec3>; ///< a convex part of a triangle

Vec3 areaVectorOf(const Facet3& facet) {
    return (facet[1] - facet[0]).cross(facet[2] - facet[0]);
}

/// The least and the greatest height of some points over a plane.
std::pair<double, double> heightsOver(std::span<const Vec3> points, const Vec3& origin,
                                      const Vec3& normal) {
    std::pair range(infinity, -infinity);
    for (const Vec3& point : points) {
        const double height = normal.dot(point - origin);
        range = {std::min(range.first, height), std::max(range.second, height)};
    }
    return range;
}

/// The part on the side that the normal points to.
Fragment partOver(const Fragment& fragment, const Vec3& origin, const Vec3& normal) {
    Fragment part;
    const Vec3* from = &fragment.back();
    for (const Vec3& to : fragment) {
        const double before = normal.dot(*from - origin);
        const double after = normal.dot(to - origin);
        if (before * after < 0) {
            part.emplace_back(*from + before / (before - after) * (to - *from));
        }
        if (after >= 0) {
            part.push_back(to);
        }
        from = &to;
    }
    return part;
}

class SpaceFiller {
public:
    explicit SpaceFiller(const ClosedSurface& surface)
        : surface_(surface), shellBoxes_(surface.shellCount) {
        Bounds all;
        for (int t = 0; t < std::ssize(surface.triangles); ++t) {
            const Facet3 facet = facetAt(t);
            all.extend(boxes_.emplace_back(Bounds(facet[0]).extend(facet[1]).extend(facet[2])));
            shellBoxes_[surface.shells[t]].extend(boxes_.back());
        }
        tolerance_ = coincidentShare * (all.sizes().norm() + all.center().norm());
        tree_.build(boxes_);
        shellTree_.build(shellBoxes_);
    }

    MassProperties measure() {
        MassIntegral integral(surface_.vertices.front());
        for (int t = 0; t < std::ssize(surface_.triangles); ++t) {
            const Facet3 facet = facetAt(t);
            if (!isNearAnotherShell(t)) {
                integral.add(facet[0], facet[1], facet[2], 1);
                continue;
            }
            const Vec3 normal = areaVectorOf(facet).normalized();
            for (const Fragment& fragment : fragmentsOf(t, normal)) {
                Vec3 middle = Vec3::Zero();
                for (const Vec3& corner : fragment) {
                    middle += corner / static_cast<double>(fragment.size());
                }
                const double weight = weightAt(middle, normal, t);
                for (std::size_t i = 2; i < fragment.size(); ++i) {
                    integral.add(fragment[0], fragment[i - 1], fragment[i], weight);
                }
            }
        }
        return integral.result();
    }

private:
    Facet3 facetAt(int t) const {
        const auto [a, b, c] = surface_.triangles[t];
        return {surface_.vertices[a], surface_.vertices[b], surface_.vertices[c]};
    }

    bool isNearAnotherShell(int t) const {
        bool near = false;
        shellTree_.forEachOverlap(widened(boxes_[t], tolerance_),
                                  [&](int shell) { near = near || shell != surface_.shells[t]; });
        return near;
    }

    const std::vector<Fragment>& fragmentsOf(int t, const Vec3& normal) {
        const Facet3 facet = facetAt(t);
        fragments_.assign(1, Fragment(facet.begin(), facet.end()));
        tree_.forEachOverlap(widened(boxes_[t], tolerance_), [&](int other) {
            if (surface_.shells[other] == surface_.shells[t]) {
                return;
            }
            const auto [low, high] = heightsOver(facetAt(other), facet[0], normal);
            if (low <= tolerance_ && high >= -tolerance_) {
                cutBy(facetAt(other), widened(boxes_[other], tolerance_));
            }
        });
        return fragments_;
    }

    void cutBy(const Facet3& blade, const Bounds& reach) {
        const Vec3 normal = areaVectorOf(blade).normalized();
        for (std::size_t i = fragments_.size(); i-- > 0;) {
            const auto [low, high] = heightsOver(fragments_[i], blade[0], normal);
            if (low >= -tolerance_ || high <= tolerance_) {
                continue;
            }
            Bounds box;
            std::ranges::for_each(fragments_[i], [&](const Vec3& corner) { box.extend(corner); });
            if (box.intersects(reach)) {
                fragments_.push_back(partOver(fragments_[i], blade[0], normal));
                fragments_[i] = partOver(fragments_[i], blade[0], -normal);
            }
        }
    }

    /// 1 if the filled space ends at this point of triangle `t`, and 0 if not. Triangles that
    /// coincide there share the 1.
    double weightAt(const Vec3& point, const Vec3& normal, int t) const {
        const Vec3 way = std::ranges::max(WindingRay::ways(), {},
                                          [&](const Vec3& v) { return std::abs(v.dot(normal)); });
        const WindingRay ray(point, way);
        int beyond = 0; // the winding number just past the point
        int jump = normal.dot(way) > 0 ? 1 : -1;
        tree_.search([&](const Bounds& box) { return ray.reaches(widened(box, tolerance_)); },
                     [&](int other) {
                         const Facet3 facet = facetAt(other);
                         const auto crossing = ray.cross(facet[0], facet[1], facet[2]);
                         if (other != t && crossing && crossing->distance >= -tolerance_) {
                             (crossing->distance > tolerance_ ? beyond : jump) += crossing->sense;
                         }
                     });
        const bool bounds = (beyond > 0) != (beyond + jump > 0);
        return bounds ? 1.0 / std::abs(jump) : 0;
    }

    const ClosedSurface& surface_;
    std::vector<Bounds> boxes_;
    std::vector<Bounds> shellBoxes_;
    BoundsTree tree_;
    BoundsTree shellTree_;
    double tolerance_ = 0;
    std::vector<Fragment> fragments_;
};

} // namespace

void ClosedSurface::append(const ClosedSurface& other, const Pose& pose) {
    const auto first = static_cast<int>(vertices.size());
    for (const Vec3& vertex : other.vertices) {
        vertices.push_back(pose.toWorld(vertex));
    }
    for (std::size_t t = 0; t < other.triangles.size(); ++t) {
        const auto [a, b, c] = other.triangles[t];
        triangles.push_back({first + a, first + b, first + c});
        shells.push_back(shellCount + other.shells[t]);
    }
    shellCount += other.shellCount;
}

ClosedSurface closedSurfaceOf(const TriangleMesh& mesh) {
    ClosedSurface surface;
    for (const TriangleMesh::Vertex& vertex : mesh.vertices) {
        surface.vertices.push_back(vertex.position);
    }
    for (const auto& [a, b, c] : mesh.triangles) {
        surface.triangles.push_back(
            {static_cast<int>(a), static_cast<int>(b), static_cast<int>(c)});
    }
    surface.shells.assign(surface.triangles.size(), 0);
    surface.shellCount = surface.triangles.empty() ? 0 : 1;
    return surface;
}

MassProperties filledSpaceOf(const ClosedSurface& surface) {
    return surface.shellCount > 1 ? SpaceFiller(surface).measure()
                                  : unitMassProperties(surface.vertices, surface.triangles);
}

} // namespace polhode
