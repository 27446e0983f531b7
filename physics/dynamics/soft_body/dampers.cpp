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

/// What a stage reads.
struct DamperStage {
    const SoftBodyModel* model;
    NodeRange range;
    SpringFamilies::Lines* lines;
    const Columns* velocities;
    const Columns* others; ///< the forces beside those that the families' dampers give; or null
    float gain;
};

POLHODE_INLINE void takeFirstStage(DamperStage stage, float* start, float* change) {
    const Eigen::Index stride = stage.velocities->stride();
    const float* inverseMass = stage.model->singleInverseMass[0];
    const float gain = stage.gain;
    stage.model->springs.useDamperForces(
        stage.range, *stage.velocities, stage.others, *stage.lines,
        [=](Eigen::Index i, const PackVec& force) __attribute__((always_inline)) {
            storePackVec(start + i, stride, force);
            storePackVec(change + i, stride, gain * loadPack(inverseMass + i) * force);
        });
}

/// Y = mu Y' + (1 - mu) Y'' + mu gain F / m, written over Y''. The stages are changes of velocity,
/// so that single precision costs momentum only a part in 1e7 of what the dampers exchange.
POLHODE_INLINE void takeStage(DamperStage stage, float mu, float olderShare, float* older) {
    const Eigen::Index stride = stage.velocities->stride();
    const float* inverseMass = stage.model->singleInverseMass[0];
    const float* last = (*stage.velocities)[0];
    const float gain = stage.gain;
    stage.model->springs.useDamperForces(
        stage.range, *stage.velocities, stage.others, *stage.lines,
        [=](Eigen::Index i, const PackVec& force) __attribute__((always_inline)) {
            const PackVec next =
                loadPackVec(last + i, stride) + gain * loadPack(inverseMass + i) * force;
            storePackVec(older + i, stride,
                         mu * next + olderShare * loadPackVec(older + i, stride));
        });
}

} // namespace

int Dampers::stagesFor(const SoftBodyModel& model, double duration) {
    const double decay = duration * model.mesh->damperTime * model.fastestSquared;
    const double root = std::sqrt(0.25 + decay / stageRoom) - 0.5;
    return decay <= greatestSingleDecay ? 1 : std::max(2, static_cast<int>(std::ceil(root)));
}

void Dampers::prepare(const SoftBodyModel& model) {
    for (Columns* field : {&start_, &change_, &older_}) {
        model.springs.prepare(*field);
    }
}

void Dampers::act(const SoftBodyModel& model, const NodeField& velocities, NodeRange range,
                  Lines& lines, double duration) {
    if (model.mesh->damperTime == 0) {
        return;
    }

    const double span = duration * model.mesh->damperTime;
    const int stages = stagesFor(model, duration);
    const auto gain = static_cast<float>(2 * span / (square(stages) + stages));
    const auto [from, until] = model.springs.widened(range, stages);
    for (int axis = 0; axis < 3; ++axis) {
        vectorised<startStages>(until - from, &velocities(from, axis), older_[axis] + from);
    }
    const auto stageAt = [&](int number, const Columns& at, const Columns* given) {
        const NodeRange needed = model.springs.widened(range, stages - number);
        if (!model.springs.hasLoose() && model.bending.empty()) {
            return DamperStage{&model, needed, &lines.springs, &at, given, gain};
        }
        if (given != nullptr) {
            others_ = *given;
        } else {
            model.springs.prepare(others_);
        }
        model.springs.addLooseDamperForces(at, lines.springs, others_);
        model.bending.addDamperForces(at, lines.bends, others_);
        return DamperStage{&model, needed, &lines.springs, &at, &others_, gain};
    };
    vectorised<takeFirstStage>(stageAt(1, older_, nullptr), start_[0], change_[0]);
    for (int j = 2; j <= stages; ++j) {
        const auto mu = static_cast<float>(2 - 1.0 / j);
        // Before the first stage, the change was zero.
        vectorised<takeStage>(stageAt(j, change_, &start_), mu, j == 2 ? 0 : 1 - mu, older_[0]);
        std::swap(change_, older_);
    }
}

} // namespace polhode
