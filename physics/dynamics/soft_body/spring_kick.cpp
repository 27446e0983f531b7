#include "physics/dynamics/soft_body/spring_kick.h"

#include "physics/core/parallel.h"
#include "physics/dynamics/model/state.h"

#include <algorithm>
#include <utility>

namespace polhode {

namespace {

/// A range of fewer nodes takes less time than handing them to another thread.
constexpr Eigen::Index fewestNodesInPart = 1500;
/// And each is at least this many times as long as what it repeats of either neighbour's.
constexpr Eigen::Index leastPartPerOverlap = 3;

POLHODE_INLINE void kickNodes(Eigen::Index count, double kick, double fall, const double* mass,
                              const double* inverseMass, const float* load, const float* damping,
                              const double* earlier, const float* forces, double* v) {
#pragma omp simd
    for (Eigen::Index i = 0; i < count; ++i) {
        v[i] = earlier[i] + damping[i] +
               kick * inverseMass[i] * (forces[i] + load[i] + mass[i] * fall);
    }
}

} // namespace

void SpringKick::begin(const SoftBodyModel& model) {
    model_ = &model;
    const Eigen::Index nodes = model.mass.size();
    const double longestKick = std::min(tickLength, 1 / std::sqrt(model.fastestSquared));
    const Eigen::Index overlap =
        model.springs.widened({}, Dampers::stagesFor(model, longestKick)).until;
    // Only the dampers of the families can be taken a range at a time.
    const bool isDivisible = !model.springs.hasLoose() && model.bending.empty();
    const Eigen::Index count =
        std::clamp<Eigen::Index>(nodes / std::max(fewestNodesInPart, leastPartPerOverlap * overlap),
                                 1, isDivisible ? threadsInUse() : 1);
    parts_.resize(count);
    for (Eigen::Index k = 0; k < count; ++k) {
        const auto startOf = [&](Eigen::Index part) {
            return nodes * part / count / packSize * packSize;
        };
        parts_[k].range = {startOf(k), k + 1 < count ? startOf(k + 1) : nodes};
        parts_[k].isPrepared = false;
    }
    if (count > 1) {
        model.springs.prepare(damping_);
    }
}

void SpringKick::kick(Part& part, const Input& input, NodeField& kicked) {
    const SoftBodyModel& model = *model_;
    auto& [range, isPrepared, forces, lines, dampers] = part;
    if (!std::exchange(isPrepared, true)) { // here, so that it stays in this thread's cache
        model.springs.prepare(forces);
        model.springs.prepare(lines.springs);
        model.bending.prepare(lines.bends);
        dampers.prepare(model);
    }
    model.springs.pull(input.positions, range,
                       model.springs.widened(range, Dampers::stagesFor(model, input.duration)),
                       lines.springs, forces);
    model.bending.addForces(input.positions, lines.bends, forces);
    model.cells.addForces(input.squeezed, input.positions, forces);
    dampers.act(model, input.velocities, range, lines, input.duration);
    const auto [i, until] = range;
    for (int axis = 0; axis < 3; ++axis) {
        vectorised<kickNodes>(until - i, input.duration, input.fall[axis], &model.mass[i],
                              &model.inverseMass[i], &input.loads(i, axis),
                              dampers.change()[axis] + i, &input.velocities(i, axis),
                              forces[axis] + i, &kicked(i, axis));
        if (isShared()) {
            std::copy_n(dampers.change()[axis] + i, until - i, damping_[axis] + i);
        }
    }
}

void SpringKick::apply(const Input& input, NodeField& kicked) {
    forEachInParallel(parts_.size(), [&](std::size_t k) { kick(parts_[k], input, kicked); });
}

} // namespace polhode
