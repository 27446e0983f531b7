#include "physics/dynamics/model/soft_body/bending.h"

#include <algorithm>

namespace polhode {
namespace {

using Eigen::Index;

/// Keeps a direction finite where the cloth is flat (m^2).
constexpr float leastSquaredDifference = 1e-30F;

template <class Number>
POLHODE_INLINE Number differenceAt(const Number* x, Index a, Index b) {
    return (x[0] - x[a]) - (x[b] - x[a + b]);
}

POLHODE_INLINE void measureBends(Index nodes, Index a, Index b, const float* stiffness,
                                 const double* at, Index stride, float* lines) {
#pragma omp simd simdlen(8)
    for (Index i = 0; i < nodes - a - b; ++i) {
        const auto x = static_cast<float>(differenceAt(at + i, a, b));
        const auto y = static_cast<float>(differenceAt(at + nodes + i, a, b));
        const auto z = static_cast<float>(differenceAt(at + 2 * nodes + i, a, b));
        const float size = std::sqrt(x * x + y * y + z * z + leastSquaredDifference);
        const float inverse = 1 / size;
        lines[i] = x * inverse;
        lines[stride + i] = y * inverse;
        lines[2 * stride + i] = z * inverse;
        lines[3 * stride + i] = stiffness[i] * size;
    }
}

POLHODE_INLINE void dampBends(Index nodes, Index a, Index b, const float* stiffness, const float* x,
                              const float* y, const float* z, Index stride, float* lines) {
#pragma omp simd
    for (Index i = 0; i < nodes - a - b; ++i) {
        lines[3 * stride + i] = stiffness[i] * (lines[i] * differenceAt(x + i, a, b) +
                                                lines[stride + i] * differenceAt(y + i, a, b) +
                                                lines[2 * stride + i] * differenceAt(z + i, a, b));
    }
}

/// Along one axis. Each node sums the differences that it is in.
POLHODE_INLINE void gatherBends(Index nodes, Index a, Index b, const float* direction,
                                const float* size, float* forces) {
#pragma omp simd
    for (Index i = 0; i < nodes; ++i) {
        forces[i] -= (size[i] * direction[i] - size[i - a] * direction[i - a]) -
                     (size[i - b] * direction[i - b] - size[i - a - b] * direction[i - a - b]);
    }
}

void addBendForces(Index nodes, Index a, Index b, const float* lines, Index stride,
                   Columns& forces) {
    for (int axis = 0; axis < 3; ++axis) {
        vectorised<gatherBends>(nodes, a, b, lines + axis * stride, lines + 3 * stride,
                                forces[axis]);
    }
}

} // namespace

Bending::Bending(const Cloth& cloth, const SoftMesh& mesh, const NodeValues& inverseMass)
    : nodes_(inverseMass.size()) {
    if (cloth.bendingStiffness == 0) {
        return;
    }
    const std::array strides{1, cloth.nodes[0]};
    const Vec2 spacing(cloth.size.x() / (cloth.nodes[0] - 1),
                       cloth.size.y() / (cloth.nodes[1] - 1));
    const auto isJoined = [&](int node, int stride) {
        return std::ranges::binary_search(mesh.edges, NodePair{node, node + stride});
    };
    NodeValues sums = NodeValues::Zero(nodes_); // of each row of the stiffness, for Gershgorin
    for (const auto& [u, v] : {std::pair(0, 0), std::pair(0, 1), std::pair(1, 1)}) {
        const int a = strides[u];
        const int b = strides[v];
        Stencil stencil{a, b, Eigen::VectorXf::Zero(nodes_)};
        for (int i = 0; i + a + b < nodes_; ++i) {
            std::array place{i % cloth.nodes[0], i / cloth.nodes[0]};
            ++place[u];
            ++place[v];
            if (place[0] >= cloth.nodes[0] || !isJoined(i, a) || !isJoined(i, b) ||
                !isJoined(i + a, b) || !isJoined(i + b, a)) {
                continue;
            }
            // A twist counts twice, and a bend along the rim has half a cell beside it.
            const bool onRim = place[1 - u] == 0 || place[1 - u] + 1 == cloth.nodes[1 - u];
            const double cells = u != v ? 2 : (onRim ? 0.5 : 1);
            const double stiffness =
                cloth.bendingStiffness * cells * spacing.prod() / square(spacing[u] * spacing[v]);
            stencil.stiffness[i] = static_cast<float>(stiffness);
            for (const int node : {i, i + a, i + b, i + a + b}) {
                sums[node] += 4 * stiffness;
            }
        }
        stencils_.push_back(std::move(stencil));
    }
    fastestSquared_ = sums.cwiseProduct(inverseMass).maxCoeff();
}

void Bending::prepare(Columns& lines) const {
    if (!stencils_.empty()) {
        lines.reset(4 * static_cast<int>(stencils_.size()), nodes_, Index{2} * stencils_.back().b);
    }
}

void Bending::addForces(const NodeField& positions, Columns& lines, Columns& forces) const {
    for (Index k = 0; const auto& [a, b, stiffness] : stencils_) {
        float* own = lines[4 * k++];
        vectorised<measureBends>(nodes_, a, b, stiffness.data(), positions.data(), lines.stride(),
                                 own);
        addBendForces(nodes_, a, b, own, lines.stride(), forces);
    }
}

void Bending::addDamperForces(const Columns& velocities, Columns& lines, Columns& forces) const {
    for (Index k = 0; const auto& [a, b, stiffness] : stencils_) {
        float* own = lines[4 * k++];
        vectorised<dampBends>(nodes_, a, b, stiffness.data(), velocities[0], velocities[1],
                              velocities[2], lines.stride(), own);
        addBendForces(nodes_, a, b, own, lines.stride(), forces);
    }
}

double Bending::energy(const NodeField& positions) const {
    double twice = 0;
    for (const auto& [a, b, stiffness] : stencils_) {
        for (int axis = 0; axis < 3; ++axis) {
            for (Index i = 0; i + a + b < nodes_; ++i) {
                twice += stiffness[i] * square(differenceAt(&positions(i, axis), a, b));
            }
        }
    }
    return twice / 2;
}

} // namespace polhode
