#include "physics/geometry/facets.h"

#include <array>
#include <map>

namespace polhode {
namespace {

constexpr std::size_t mostExactFacets = 200;
/// The widths of the cells, on the faces of a cube, whose directions count as one.
constexpr double fineCell = 1e-6;
constexpr double coarseCell = 0.2;

} // namespace

std::vector<Vec3> halfFacetsOf(const Polytope& polytope) {
    std::vector<Vec3> facets;
    for (const Polytope::Face& face : polytope.faces) {
        const auto edge = [&](std::size_t i) -> Vec3 {
            return polytope.vertices[face.corners[i]] - polytope.vertices[face.corners[0]];
        };
        Vec3& half = facets.emplace_back(Vec3::Zero());
        for (std::size_t i = 2; i < face.corners.size(); ++i) {
            half += edge(i - 1).cross(edge(i)) / 4;
        }
    }
    return mergedFacets(facets);
}

std::vector<Vec3> mergedFacets(std::span<const Vec3> facets) {
    const bool exact = facets.size() <= mostExactFacets;
    const double cell = exact ? fineCell : coarseCell;
    // Coarse cells end at the planes of the axes, so the outlines along the axes stay exact.
    const double shift = exact ? 0 : 0.5;
    std::map<std::array<long, 3>, Vec3> sums;
    for (const Vec3& facet : facets) {
        Eigen::Index axis = 0;
        if (facet.cwiseAbs().maxCoeff(&axis) > 0) {
            const Vec3 place = (facet / facet[axis] / cell).array() + shift;
            const std::array<long, 3> key{axis, std::lround(place[(axis + 1) % 3]),
                                          std::lround(place[(axis + 2) % 3])};
            sums.try_emplace(key, Vec3::Zero()).first->second +=
                std::copysign(1.0, facet[axis]) * facet;
        }
    }
    std::vector<Vec3> merged;
    merged.reserve(sums.size());
    for (const auto& [key, sum] : sums) {
        merged.push_back(sum);
    }
    return merged;
}

} // namespace polhode
