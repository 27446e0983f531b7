#include "physics/dynamics/model/soft_body/spring_families.h"

#include "physics/core/random.h"

#include <algorithm>
#include <map>
#include <ranges>

namespace polhode {
namespace {

using Eigen::Index;

/// A family needs at least one spring for this many nodes, or its padding costs more than SIMD
/// saves.
constexpr std::size_t sparsestFamily = 8;
constexpr double sameLengthShare = 1e-11;

/// Keeps a direction finite where two nodes coincide (m^2).
constexpr float leastSquaredLength = 1e-30F;

/// Power iteration rises to the fastest mode from below, and is then within about 1%.
constexpr int powerIterations = 100;
constexpr double modeMargin = 1.05;

auto springsOf(const SoftMesh& mesh) {
    return mesh.springs | std::views::filter([](const SoftSpring& s) { return !s.isThread; });
}

POLHODE_INLINE void stretchFamily(Index nodes, Index from, Index until, Index offset, double rest,
                                  const float* roots, const double* at, Index stride,
                                  float* lines) {
    const auto singleRest = static_cast<float>(rest);
#pragma omp simd simdlen(8)
    for (Index i = from; i < until; ++i) {
        const double x = at[i + offset] - at[i];
        const double y = at[nodes + i + offset] - at[nodes + i];
        const double z = at[2 * nodes + i + offset] - at[2 * nodes + i];
        const double squared = x * x + y * y + z * z;
        const float length = std::sqrt(static_cast<float>(squared) + leastSquaredLength);
        const float scale = roots[i] / length;
        lines[i] = static_cast<float>(x) * scale;
        lines[stride + i] = static_cast<float>(y) * scale;
        lines[2 * stride + i] = static_cast<float>(z) * scale;
        lines[3 * stride + i] =
            roots[i] * static_cast<float>(squared - rest * rest) / (length + singleRest);
    }
}

/// Each node sums its own springs, so that every force is stored once.
POLHODE_INLINE void gatherFamilies(Index from, Index until, Index families, const int* offsets,
                                   const float* lines, Index stride, float* forces) {
    for (Index i = from; i < until; i += packSize) {
        Pack x{};
        Pack y{};
        Pack z{};
        for (Index family = 0; family < families; ++family) {
            const float* own = lines + 4 * family * stride + i;
            const float* before = own - offsets[family];
            const Pack ahead = loadPack(own + 3 * stride);
            const Pack behind = loadPack(before + 3 * stride);
            x += ahead * loadPack(own) - behind * loadPack(before);
            y += ahead * loadPack(own + stride) - behind * loadPack(before + stride);
            z += ahead * loadPack(own + 2 * stride) - behind * loadPack(before + 2 * stride);
        }
        storePack(forces + i, x);
        storePack(forces + stride + i, y);
        storePack(forces + 2 * stride + i, z);
    }
}

void addPull(const SoftSpring& spring, const Vec3& pull, Columns& forces) {
    for (int axis = 0; axis < 3; ++axis) {
        forces[axis][spring.a] += static_cast<float>(pull[axis]);
        forces[axis][spring.b] -= static_cast<float>(pull[axis]);
    }
}

} // namespace

SpringFamilies::SpringFamilies(const SoftMesh& mesh) : nodes_(std::ssize(mesh.rest)) {
    std::map<int, std::vector<std::vector<SoftSpring>>> byOffset;
    for (const SoftSpring& spring : springsOf(mesh)) {
        auto& likes = byOffset[spring.b - spring.a];
        const auto like = std::ranges::find_if(likes, [&](const auto& springs) {
            return std::abs(springs[0].restLength / spring.restLength - 1) < sameLengthShare;
        });
        (like == likes.end() ? likes.emplace_back() : *like).push_back(spring);
    }
    std::vector<const std::vector<SoftSpring>*> families;
    for (const auto& [offset, likes] : byOffset) {
        for (const std::vector<SoftSpring>& springs : likes) {
            if (springs.size() * sparsestFamily < mesh.rest.size()) {
                loose_.insert(loose_.end(), springs.begin(), springs.end());
                continue;
            }
            families.push_back(&springs);
            offsets_.push_back(offset);
            restLengths_.push_back(springs[0].restLength);
            widestOffset_ = offset;
        }
    }
    stiffnessRoots_.reset(static_cast<int>(families.size()), nodes_);
    for (Index family = 0; family < std::ssize(families); ++family) {
        for (const SoftSpring& spring : *families[family]) {
            stiffnessRoots_[family][spring.a] = static_cast<float>(std::sqrt(spring.stiffness));
        }
    }
}

void SpringFamilies::prepare(Lines& lines) const {
    lines.families.reset(4 * static_cast<int>(offsets_.size()), nodes_, widestOffset_);
    lines.loose.resize(loose_.size());
}

NodeRange SpringFamilies::widened(NodeRange range, int springs) const {
    const Index reach = springs * Index{(widestOffset_ + packSize - 1) / packSize} * packSize;
    return {std::max<Index>(range.from - reach, 0), std::min(range.until + reach, nodes_)};
}

void SpringFamilies::pull(const NodeField& positions, NodeRange range, NodeRange around,
                          Lines& lines, Columns& forces) const {
    for (Index from = around.from; from < around.until; from += nodesInBlock) {
        const Index until = std::min(from + nodesInBlock, around.until);
        for (Index family = 0; family < std::ssize(offsets_); ++family) {
            const Index offset = offsets_[family];
            vectorised<stretchFamily>(nodes_, from, std::min(until, nodes_ - offset), offset,
                                      restLengths_[family], stiffnessRoots_[family],
                                      positions.data(), forces.stride(),
                                      lines.families[4 * family]);
        }
        vectorised<gatherFamilies>(std::max(from, range.from), std::min(until, range.until),
                                   std::ssize(offsets_), offsets_.data(), lines.families[0],
                                   forces.stride(), forces[0]);
    }
    for (std::size_t i = 0; i < loose_.size(); ++i) {
        const SoftSpring& spring = loose_[i];
        const Vec3 span = positions.row(spring.b) - positions.row(spring.a);
        const double length = std::sqrt(span.squaredNorm() + leastSquaredLength);
        lines.loose[i] = span / length;
        addPull(spring, spring.stiffness * (length - spring.restLength) * lines.loose[i], forces);
    }
}

void SpringFamilies::addLooseDamperForces(const Columns& velocities, const Lines& lines,
                                          Columns& forces) const {
    for (std::size_t i = 0; i < loose_.size(); ++i) {
        const SoftSpring& spring = loose_[i];
        double rate = 0;
        for (int axis = 0; axis < 3; ++axis) {
            rate +=
                lines.loose[i][axis] * (velocities[axis][spring.b] - velocities[axis][spring.a]);
        }
        addPull(spring, spring.stiffness * rate * lines.loose[i], forces);
    }
}

double springEnergy(const SoftMesh& mesh, const NodeField& positions) {
    double twice = 0;
    for (const SoftSpring& spring : springsOf(mesh)) {
        const double length = (positions.row(spring.b) - positions.row(spring.a)).norm();
        twice += spring.stiffness * square(length - spring.restLength);
    }
    return twice / 2;
}

// No spring is stiffer in any direction than along itself, so springs that all lie along one line
// give the fastest mode of any shape.
double fastestModeSquared(const SoftMesh& mesh, const NodeValues& inverseMass) {
    const NodeValues scale = inverseMass.cwiseSqrt();
    Random random{0};
    NodeValues mode(scale.size());
    std::ranges::generate(mode, [&] { return random.uniform() - 0.5; });
    mode.normalize();
    double gain = 0;
    for (int i = 0; i < powerIterations; ++i) {
        const NodeValues shift = scale.cwiseProduct(mode);
        mode.setZero();
        for (const SoftSpring& spring : springsOf(mesh)) {
            const double pull = spring.stiffness * (shift[spring.a] - shift[spring.b]);
            mode[spring.a] += pull;
            mode[spring.b] -= pull;
        }
        mode = scale.cwiseProduct(mode);
        gain = mode.norm();
        if (gain == 0 || !std::isfinite(gain)) {
            break;
        }
        mode /= gain;
    }
    return modeMargin * gain;
}

} // namespace polhode
