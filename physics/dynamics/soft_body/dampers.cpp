#include "physics/dynamics/soft_body/dampers.h"

namespace polhode {
namespace {

/// With s stages the method is stable up to a decay of s^2 + s in one kick. These margins keep it
/// from reversing more than half of a velocity, which would make the springs unstable.
constexpr double stageRoom = 0.95;
constexpr double greatestSingleDecay = 1.4;

POLHODE_INLINE void startStages(Eigen::Index count, const double* velocities, float* single) {
#pragma omp simd
    for (Eigen::Index i = 0; i < count; ++i) {
        single[i] = static_cast<float>(velocities[i]);
    }
}

POLHODE_INLINE void takeFirstStage(Eigen::Index count, float gain, const float* inverseMass,
                                   const float* forces, float* change) {
#pragma omp simd
    for (Eigen::Index i = 0; i < count; ++i) {
        change[i] = gain * inverseMass[i] * forces[i];
    }
}

/// Y = mu Y' + (1 - mu) Y'' + mu gain F / m, written over Y''. The stages are changes of velocity,
/// so that single precision costs momentum only a part in 1e7 of what the dampers exchange.
POLHODE_INLINE void takeStage(Eigen::Index count, float mu, float olderShare, float gain,
                              const float* inverseMass, const float* start, const float* forces,
                              const float* last, float* older) {
#pragma omp simd
    for (Eigen::Index i = 0; i < count; ++i) {
        older[i] =
            mu * (last[i] + gain * inverseMass[i] * (start[i] + forces[i])) + olderShare * older[i];
    }
}

int stagesFor(double decay) {
    const double root = std::sqrt(0.25 + decay / stageRoom) - 0.5;
    return decay <= greatestSingleDecay ? 1 : std::max(2, static_cast<int>(std::ceil(root)));
}

} // namespace

void Dampers::prepare(const SoftBodyModel& model) {
    for (Columns* field : {&start_, &forces_, &change_, &older_}) {
        model.springs.prepare(*field);
    }
}

void Dampers::act(const SoftBodyModel& model, const NodeField& velocities, Lines& lines,
                  double duration) {
    if (model.mesh->damperTime == 0) {
        return;
    }
    const Eigen::Index count = velocities.rows();
    const double span = duration * model.mesh->damperTime;
    const int stages = stagesFor(span * model.fastestSquared);
    const auto gain = static_cast<float>(2 * span / (square(stages) + stages));
    const float* inverseMass = model.singleInverseMass.data();
    for (int axis = 0; axis < 3; ++axis) {
        vectorised<startStages>(count, velocities.col(axis).data(), older_[axis]);
    }
    const auto findForces = [&](const Columns& at, Columns& forces) {
        model.springs.findDamperForces(at, lines.springs, forces);
        model.bending.addDamperForces(at, lines.bends, forces);
    };
    findForces(older_, start_);
    for (int axis = 0; axis < 3; ++axis) {
        vectorised<takeFirstStage>(count, gain, inverseMass, start_[axis], change_[axis]);
    }
    for (int j = 2; j <= stages; ++j) {
        findForces(change_, forces_);
        const auto mu = static_cast<float>(2 - 1.0 / j);
        for (int axis = 0; axis < 3; ++axis) {
            // Before the first stage, the change was zero.
            vectorised<takeStage>(count, mu, j == 2 ? 0 : 1 - mu, gain, inverseMass, start_[axis],
                                  forces_[axis], change_[axis], older_[axis]);
        }
        std::swap(change_, older_);
    }
}

} // namespace polhode
