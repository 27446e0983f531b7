// A polytope grows inside the Minkowski difference a - b, always at its face nearest the origin.
#include "physics/geometry/contact/epa.h"

#include <algorithm>
#include <array>

namespace polhode {
namespace {

/// The tolerance on the depth, as a fraction of the smaller solid's size. The caller refines the
/// result.
constexpr double depthTolerance = 1e-4;
constexpr int maxExpansions = 48;

class Expansion {
public:
    Vec3 run(const Solid& a, const Solid& b) {
        const auto extreme = [&](const Vec3& way) -> Vec3 {
            return a.farthest(way) - b.farthest(-way);
        };
        const double tolerance = depthTolerance * std::min(a.size, b.size);
        start(extreme);
        Vec3 best = Vec3::UnitZ();
        double depth = infinity;
        for (int i = 0; i < maxExpansions && !faces_.empty(); ++i) {
            const Facet nearest = std::ranges::min(faces_, {}, &Facet::offset);
            if (nearest.offset == infinity) {
                break;
            }
            const Vec3 point = extreme(nearest.normal);
            if (point.dot(nearest.normal) < depth) {
                depth = point.dot(nearest.normal);
                best = -nearest.normal;
            }
            if (depth - nearest.offset <= tolerance) {
                break;
            }
            grow(point, tolerance / 1000);
        }
        return best;
    }

private:
    using Rim = std::pair<int, int>;

    struct Facet {
        std::array<int, 3> corners;
        Vec3 normal;
        double offset;
    };

    /// Four extreme points that span a volume.
    template <class Extreme>
    void start(const Extreme& extreme) {
        const auto fartherOf = [&](const Vec3& way) {
            const Vec3 ahead = extreme(way);
            const Vec3 behind = extreme(-way);
            return way.dot(ahead - points_[0]) > way.dot(points_[0] - behind) ? ahead : behind;
        };
        const Vec3 oblique = Vec3(0.31, 0.53, 0.79).normalized();
        points_.assign({extreme(oblique), extreme(-oblique)});
        const Vec3 line = (points_[1] - points_[0]).normalized();
        points_.push_back(fartherOf(line.unitOrthogonal()));
        const Vec3 normal = line.cross(points_[2] - points_[0]).normalized();
        points_.push_back(fartherOf(normal));
        if (normal.dot(points_[3] - points_[0]) > 0) {
            std::swap(points_[1], points_[2]);
        }
        faces_.clear();
        addFacet(0, 1, 2);
        addFacet(0, 3, 1);
        addFacet(1, 3, 2);
        addFacet(2, 3, 0);
    }

    void addFacet(int p, int q, int r) {
        const Vec3 normal = (points_[q] - points_[p]).cross(points_[r] - points_[p]).normalized();
        faces_.push_back({{p, q, r}, normal, normal.isZero() ? infinity : normal.dot(points_[p])});
    }

    void grow(const Vec3& point, double slack) {
        horizon_.clear();
        std::erase_if(faces_, [&](const Facet& face) {
            if (face.normal.dot(point) <= face.offset + slack) {
                return false;
            }
            for (std::size_t k = 0; k < 3; ++k) {
                const Rim edge{face.corners[k], face.corners[(k + 1) % 3]};
                if (std::erase(horizon_, Rim{edge.second, edge.first}) == 0) {
                    horizon_.push_back(edge);
                }
            }
            return true;
        });
        points_.push_back(point);
        for (const auto& [from, to] : horizon_) {
            addFacet(from, to, static_cast<int>(points_.size()) - 1);
        }
    }

    std::vector<Vec3> points_;
    std::vector<Facet> faces_;
    std::vector<Rim> horizon_;
};

} // namespace

Vec3 penetrationNormal(const Solid& a, const Solid& b) {
    thread_local Expansion expansion;
    return expansion.run(a, b);
}

} // namespace polhode
