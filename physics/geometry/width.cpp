#include "physics/geometry/width.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace polhode {
namespace {

/// With more vertices than this, climbing is quicker than trying each.
constexpr std::size_t mostVerticesTried = 64;
constexpr std::size_t verticesInCell = 8;

/// Finds a polytope's farthest vertex by climbing along its edges. Directions are sorted into the
/// cells of a cube's faces, and a climb starts where the last one of its cell ended.
class VertexClimb {
public:
    explicit VertexClimb(const Polytope& polytope)
        : vertices_(polytope.vertices), firstEdges_(vertices_.size() + 1),
          side_(static_cast<int>(std::sqrt(vertices_.size() / (6 * verticesInCell))) + 1),
          starts_(static_cast<std::size_t>(6 * side_ * side_), polytope.faces[0].corners[0]) {
        for (const Polytope::Face& face : polytope.faces) {
            for (const int corner : face.corners) {
                ++firstEdges_[corner];
            }
        }
        std::partial_sum(firstEdges_.begin(), firstEdges_.end(), firstEdges_.begin());
        ends_.resize(firstEdges_.back());
        for (const Polytope::Face& face : polytope.faces) {
            for (int from = face.corners.back(); const int to : face.corners) {
                ends_[--firstEdges_[std::exchange(from, to)]] = to;
            }
        }
    }

    /// The most that any vertex has of x . direction.
    double reach(const Vec3& direction) {
        int& best = starts_[cellOf(direction)];
        double most = vertices_[best].dot(direction);
        for (int from = -1; std::exchange(from, best) != best;) {
            for (int edge = firstEdges_[from]; edge < firstEdges_[from + 1]; ++edge) {
                if (const double along = vertices_[ends_[edge]].dot(direction); along > most) {
                    most = along;
                    best = ends_[edge];
                }
            }
        }
        return most;
    }

private:
    int cellOf(const Vec3& direction) const {
        Eigen::Index axis = 0;
        const double largest = direction.cwiseAbs().maxCoeff(&axis);
        int cell = 2 * static_cast<int>(axis) + (direction[axis] > 0 ? 1 : 0);
        for (const int k : {1, 2}) {
            const double place = largest > 0 ? (direction[(axis + k) % 3] / largest + 1) / 2 : 0;
            cell = cell * side_ + std::min(static_cast<int>(place * side_), side_ - 1);
        }
        return cell;
    }

    const std::vector<Vec3>& vertices_;
    std::vector<int> firstEdges_; ///< for each vertex, where its edges begin in `ends_`
    std::vector<int> ends_;
    int side_; ///< cells along an edge of the cube
    std::vector<int> starts_;
};

} // namespace

double leastWidthOf(const Polytope& polytope) {
    const auto leastBy = [&](auto reach) {
        double least = infinity;
        for (const Polytope::Face& face : polytope.faces) {
            least = std::min(least, face.offset + reach(-face.normal));
        }
        return least;
    };
    if (polytope.vertices.size() > mostVerticesTried && !polytope.faces.empty()) {
        VertexClimb climb(polytope);
        return leastBy([&](const Vec3& direction) { return climb.reach(direction); });
    }
    return leastBy([&](const Vec3& direction) {
        double most = -infinity;
        for (const Vec3& vertex : polytope.vertices) {
            most = std::max(most, vertex.dot(direction));
        }
        return most;
    });
}

} // namespace polhode
