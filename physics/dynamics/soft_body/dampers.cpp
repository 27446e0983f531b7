#include "physics/dynamics/soft_body/dampers.h"

namespace polhode {
namespace {

/// With s stages the method is stable up to a decay of s^2 + s in one kick. These margins keep it
/// from reversing more than half of a velocity, which would make the springs unstable.
constexpr double stageRoom = 0.95;
constexpr double greatestSingleDecay = 1.4;
/// The most (rad) that a step may cover of a mode that is too damped to oscillate. With a radian of
/// the yarns' swing as well, that stays under leapfrog's limit of 2.
constexpr double overdampedPhase = 1.6;

POLHODE_INLINE void startStages(Eigen::Index count, const double* velocities, float* single) {
#pragma omp simd
#include <algorithm>
    for (Eigen::Index i = 0; i < count; ++i) {
        single[i] = static_cast<float>(velocities[i]);
    }
}

/// What a stage reads.
struct DamperStage {
    const SoftBodyModel* model;
    SpringFamilies::Lines* lines;
    const Columns* velocities;
    const Columns* others; ///< the forces beside those that the families' dampers give; or null
    float gain;
};

POLHODE_INLINE void takeFirstStage(DamperStage stage, NodeRange range, float* start,
                                   float* change) {
    const Eigen::Index stride = stage.velocities->stride();
    const float* inverseMass = stage.model->singleInverseMass[0];
    const float gain = stage.gain;
    stage.model->springs.useDamperForces(
        range, *stage.velocities, stage.others, *stage.lines,
        [=](Eigen::Index i, const PackVec& force) __attribute__((always_inline)) {
            storePackVec(start + i, stride, force);
            storePackVec(change + i, stride, gain * loadPack(inverseMass + i) * force);
        });
}

/// Y = mu Y' + (1 - mu) Y'' + mu gain F / m, written over Y''. The stages are changes of velocity,
/// so that single precision costs momentum only a part in 1e7 of what the dampers exchange.
POLHODE_INLINE void takeStage(DamperStage stage, NodeRange range, float mu, float olderShare,
                              float* older) {
    const Eigen::Index stride = stage.velocities->stride();
    const float* inverseMass = stage.model->singleInverseMass[0];
    const float* last = (*stage.velocities)[0];
    const float gain = stage.gain;
    stage.model->springs.useDamperForces(
        range, *stage.velocities, stage.others, *stage.lines,
        [=](Eigen::Index i, const PackVec& force) __attribute__((always_inline)) {
            const PackVec next =
                loadPackVec(last + i, stride) + gain * loadPack(inverseMass + i) * force;
            storePackVec(older + i, stride,
                         mu * next + olderShare * loadPackVec(older + i, stride));
        });
}

int stagesFor(double decay) {
    const double root = std::sqrt(0.25 + decay / stageRoom) - 0.5;
    return decay <= greatestSingleDecay ? 1 : std::max(2, static_cast<int>(std::ceil(root)));
}

} // namespace

// A mode with w > 2 / damperTime is overdamped.
double Dampers::pacingSquared(const SoftBodyModel& model) {
    return std::clamp(square(2 / model.mesh->damperTime),
                      model.fastestSquared / square(overdampedPhase), model.fastestSquared);
}

void Dampers::prepare(const SoftBodyModel& model) {
    for (Columns* field : {&start_, &change_, &older_}) {
        model.springs.prepare(*field);
    }
}

void Dampers::act(const SoftBodyModel& model, const NodeField& velocities, Lines& lines,
                  double duration) {
    if (model.mesh->damperTime == 0) {
        return;
    }

    // A mode whose velocity the dampers multiply by R is stable while (h w)^2 < 2 (1 + R). The
    // stages
    // give R > -1/2, which serves up to one radian. Beyond that they act on only a share of the
    // velocity, for that much longer: a half is the second-order method of the same authors.
    const double share =
        (4 - std::clamp(square(duration) * model.fastestSquared, 1.0, square(overdampedPhase))) / 3;
    const double span = duration * model.mesh->damperTime / share;
    const int stages = stagesFor(span * model.fastestSquared);
    const auto gain = static_cast<float>(2 * span / (square(stages) + stages));
    forEachNodeRange(velocities.rows(), 0, [&](const NodeRange& range) {
        for (int axis = 0; axis < 3; ++axis) {
            vectorised<startStages>(range.until - range.from, &velocities(range.from, axis),
                                    older_[axis] + range.from);
        }
    });
    const auto stageAt = [&](const Columns& at, const Columns* given) {
        if (!model.springs.hasLoose() && model.bending.empty()) {
            return DamperStage{&model, &lines.springs, &at, given, gain};
        }
        if (given != nullptr) {
            others_ = *given;
        } else {
            model.springs.prepare(others_);
        }
        model.springs.addLooseDamperForces(at, lines.springs, others_);
        model.bending.addDamperForces(at, lines.bends, others_);
        return DamperStage{&model, &lines.springs, &at, &others_, gain};
    };
    const DamperStage first = stageAt(older_, nullptr);
    model.springs.forEachRange([&](const NodeRange& range) {
        vectorised<takeFirstStage>(first, range, start_[0], change_[0]);
    });
    for (int j = 2; j <= stages; ++j) {
        const double mu = 2 - 1.0 / j;
        const double scale = j == stages ? share : 1;
        const DamperStage stage = stageAt(change_, &start_);
        model.springs.forEachRange([&](const NodeRange& range) {
            // Before the first stage, the change was zero.
            vectorised<takeStage>(stage, range, static_cast<float>(scale * mu),
                                  j == 2 ? 0.0F : static_cast<float>(scale * (1 - mu)), older_[0]);
        });
        std::swap(change_, older_);
    }
}

} // namespace polhode
