#include "physics/dynamics/model/soft_body/soft_body_motion.h"

#include "physics/core/simd.h"
#include "physics/dynamics/model/force_laws.h"

namespace polhode {
namespace {

/// Room for a node to speed up: as a factor on its body's fastest, and from rest (m/s).
constexpr double nodeSpeedFactor = 1.5;
constexpr double nodeSpeedGain = 0.2;

POLHODE_INLINE double largestSquaredNorm(Eigen::Index count, const double* v) {
    double largest = 0;
#pragma omp simd reduction(max : largest)
    for (Eigen::Index i = 0; i < count; ++i) {
        const double squared = square(v[i]) + square(v[count + i]) + square(v[2 * count + i]);
        largest = squared > largest ? squared : largest;
    }
    return largest;
}

POLHODE_INLINE std::pair<double, double> rangeOf(Eigen::Index count, const double* x) {
    double low = infinity;
    double high = -infinity;
#pragma omp simd reduction(min : low) reduction(max : high)
    for (Eigen::Index i = 0; i < count; ++i) {
        low = x[i] < low ? x[i] : low;
        high = x[i] > high ? x[i] : high;
    }
    return {low, high};
}

Vec3 massWeightedMean(const SoftBodyModel& model, const NodeField& field) {
    return field.transpose() * model.mass / model.totalMass;
}

} // namespace

SoftBodyState startOf(const SoftBodyModel& model, const SoftBody& body, const World& world) {
    const std::vector<Vec3> positions = startingPositions(body, world.seed);
    SoftBodyState state{NodeField(positions.size(), 3), NodeField(positions.size(), 3)};
    for (int i = 0; i < std::ssize(positions); ++i) {
        state.positions.row(i) = positions[i];
        state.velocities.row(i) = body.velocity;
        if (!body.nodeVelocities.empty()) {
            state.velocities.row(i) += body.pose.orientation * body.nodeVelocities[i];
        }
    }
    conform(model, state);
    return state;
}

void conform(const SoftBodyModel& model, SoftBodyState& state) {
    for (int i = 0; i < model.mass.size(); ++i) {
        state.velocities.row(i) =
            model.inverseMass[i] > 0 ? model.freePart(state.velocities.row(i)) : Vec3::Zero();
    }
    state.mutual = {};
    for (std::size_t i = 0; i < state.tensions.size(); ++i) {
        NodeValues& tensions = state.tensions[i];
        if (model.yarns.empty()) {
            tensions.resize(0);
        } else if (tensions.size() == 0) {
            tensions.setZero(model.mass.size());
        } else {
            tensions = tensions.cwiseProduct(model.yarns[i].present);
        }
    }
}

void moveWhole(const SoftBodyModel& model, SoftBodyState& state, const Quat& wanted,
               const std::optional<Vec3>& center, const std::optional<Vec3>& velocity) {
    // What must stay in a plane takes only the part of the turn that is about its normal.
    const Quat turn =
        model.locked.isZero()
            ? wanted
            : turnAbout(model.locked, 2 * math::atan2(wanted.vec().dot(model.locked), wanted.w()));
    const Vec3 oldCenter = massWeightedMean(model, state.positions);
    const Vec3 oldVelocity = massWeightedMean(model, state.velocities);
    for (int i = 0; i < model.mass.size(); ++i) {
        state.positions.row(i) =
            center.value_or(oldCenter) + turn * (Vec3(state.positions.row(i)) - oldCenter);
        state.velocities.row(i) =
            velocity.value_or(oldVelocity) + turn * (Vec3(state.velocities.row(i)) - oldVelocity);
    }
    conform(model, state);
}

SoftBodyTotals totalsOf(const SoftBodyModel& model, const SoftBodyState& state) {
    const Vec3 center = massWeightedMean(model, state.positions);
    double elastic = springEnergy(*model.mesh, state.positions) +
                     model.cells.energy(state.positions) + model.bending.energy(state.positions);
    for (std::size_t i = 0; i < model.yarns.size(); ++i) {
        elastic += model.yarns[i].energy(state.tensions[i]);
    }
    return {center, massWeightedMean(model, state.velocities),
            state.velocities.rowwise().squaredNorm().dot(model.mass) / 2, elastic};
}

double fastestSpeedOf(const SoftBodyState& state) {
    return std::sqrt(
        vectorised<largestSquaredNorm>(state.velocities.rows(), state.velocities.data()));
}

Bounds boundsOf(const SoftBodyState& state) {
    Bounds box;
    for (int axis = 0; axis < 3; ++axis) {
        std::tie(box.min()[axis], box.max()[axis]) =
            vectorised<rangeOf>(state.positions.rows(), state.positions.col(axis).data());
    }
    return box;
}

double nodeMarginOf(const SoftBodyState& state, const ForceLaws& laws, double duration) {
    const double gain = nodeSpeedGain + laws.uniformAcceleration().norm() * duration;
    return (nodeSpeedFactor * fastestSpeedOf(state) + gain) * duration;
}

Vec3 valueAt(const SoftPoint& point, const NodeField& field) {
    Vec3 sum = Vec3::Zero();
    for (const auto& [node, weight] : point) {
        sum += weight * field.row(node);
    }
    return sum;
}

Vec3 angularMomentumOf(const SoftBodyModel& model, const SoftBodyState& state) {
    Vec3 sum = Vec3::Zero();
    for (int i = 0; i < model.mass.size(); ++i) {
        sum += model.mass[i] * Vec3(state.positions.row(i)).cross(Vec3(state.velocities.row(i)));
    }
    return sum;
}

} // namespace polhode
