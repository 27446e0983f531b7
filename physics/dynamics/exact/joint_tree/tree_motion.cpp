#include "physics/dynamics/exact/joint_tree/tree_motion.h"

#include "physics/dynamics/model/body_motion.h"

#include <algorithm>

namespace polhode {

namespace {

/// The rows' rates of change are differences over this share of a step. A step turns a body by a
/// tenth of a radian at most, so they are good to 1e-6, and rounding stays below that.
constexpr double lookAheadShare = 1e-5;

/// Between steps a quaternion is not quite a unit one.
Mat3 rotationOfNearUnit(const Quat& orientation) {
    return (orientation.toRotationMatrix() - Mat3::Identity()) * (1 / orientation.squaredNorm()) +
           Mat3::Identity();
}

} // namespace

bool TreeMotion::begin(Island& island, TreeState& state) {
    island_ = &island;
    jointCount_ = island.joints.size();
    joints_.resize(std::max(joints_.size(), jointCount_));
    solver_.links.resize(jointCount_);
    looksAhead_ = false;
    for (std::size_t i = 0; i < jointCount_; ++i) {
        if (!joints_[i].begin(island.joints[i], island, solver_.links[i])) {
            return false;
        }
        looksAhead_ = looksAhead_ || joints_[i].looksAhead();
    }
    stage_.begin(island);
    mobilities_.clear();
    for (const Mover& mover : island.movers) {
        mobilities_.push_back({mover.solver->inverseMass, mover.solver->inverseInertia});
    }
    stage_.ahead.resize(island.movers.size());
    applied_.resize(island.movers.size());
    for (auto* list : {&motions_, &reactions_, &shifts_}) {
        list->resize(island.movers.size());
    }
    state.resize(Eigen::NoChange, static_cast<Eigen::Index>(island.dynamicCount));
    for (Eigen::Index i = 0; const Mover& mover : island.dynamicMovers()) {
        state.col(i++) << mover.center(), mover.velocity().linear, mover.velocity().momentum,
            mover.now.orientation.coeffs();
    }
    // With no equation at all there are only springs, whose energy RATTLE keeps for ever.
    return std::ranges::any_of(solver_.links,
                               [](const TreeLink& link) { return link.rowCount > 0; }) &&
           solver_.plan(mobilities_, island.dynamicCount);
}

void TreeMotion::place(const TreeState& state, double elapsed) {
    stage_.moveTo(elapsed);
    for (std::size_t i = 0; i < island_->dynamicCount; ++i) {
        auto& [place, velocity] = stage_.bodies[i];
        const auto column = state.col(static_cast<Eigen::Index>(i));
        place.rotation = rotationOfNearUnit(Quat(column.segment<4>(TreeEntry::Orientation)));
        place.position = column.segment<3>(TreeEntry::Center);
        Mat3& inverseInertia = mobilities_[i].inverseInertia;
        inverseInertia = inverseInertiaOf(*island_->movers[i].model, island_->world(),
                                          Motion::Dynamic, place.rotation);
        velocity.linear = column.segment<3>(TreeEntry::Velocity);
        velocity.angular = inverseInertia * column.segment<3>(TreeEntry::Momentum);
    }
}

void TreeMotion::lookAhead(double step) {
    stage_.lookAhead = lookAheadShare * step;
    for (std::size_t i = 0; looksAhead_ && i < stage_.bodies.size(); ++i) {
        const auto& [place, velocity] = stage_.bodies[i];
        const Vec3 turn = stage_.lookAhead * velocity.angular;
        for (int k = 0; k < 3; ++k) {
            stage_.ahead[i].rotation.col(k) =
                place.rotation.col(k) + turn.cross(place.rotation.col(k));
        }
        stage_.ahead[i].position = place.position + stage_.lookAhead * velocity.linear;
    }
}

// I w' = T - w x L
bool TreeMotion::findRates(const TreeState& state, double elapsed, double step, TreeState& rates,
                           Ledger& powers) {
    powers = {};
    place(state, elapsed);
    lookAhead(step);
    stage_.findLoads(applied_, powers);
    for (std::size_t i = 0; i < jointCount_; ++i) {
        joints_[i].aimAtAccelerations(stage_, solver_.links[i], applied_, powers);
    }
    const Vec3 fall = island_->model->freeFall();
    const std::size_t count = island_->dynamicCount;
    for (std::size_t i = 0; i < count; ++i) {
        const Vec3 momentum =
            state.col(static_cast<Eigen::Index>(i)).segment<3>(TreeEntry::Momentum);
        motions_[i] << fall + mobilities_[i].inverseMass.cwiseProduct(applied_[i].linear),
            mobilities_[i].inverseInertia *
                (applied_[i].angular + momentum.cross(stage_.bodies[i].velocity.angular));
    }
    std::ranges::fill(std::span(motions_).subspan(count), Vec6::Zero());
    bool isSmooth = solver_.factorise(mobilities_);
    solver_.solve(motions_, reactions_);
    for (std::size_t i = 0; i < jointCount_; ++i) {
        isSmooth = joints_[i].takeLoads(solver_.links[i], powers) && isSmooth;
    }

    rates.resize(Eigen::NoChange, state.cols());
    for (std::size_t i = 0; i < stage_.bodies.size(); ++i) {
        Spatial wrench = applied_[i];
        wrench += {reactions_[i].head<3>(), reactions_[i].tail<3>()};
        if (i >= count) {
            stage_.bookDriver(i, wrench, powers);
            continue;
        }
        const Spatial& velocity = stage_.bodies[i].velocity;
        const auto body = static_cast<Eigen::Index>(i);
        const Vec3 half = velocity.angular / 2;
        const Quat orientation(state.col(body).segment<4>(TreeEntry::Orientation));
        rates.col(body) << velocity.linear,
            fall + mobilities_[i].inverseMass.cwiseProduct(wrench.linear), wrench.angular,
            (Quat(0, half.x(), half.y(), half.z()) * orientation).coeffs();
    }
    return isSmooth;
}

double TreeMotion::speedOf(std::size_t body, const Eigen::Ref<const Vec6>& column) const {
    return std::sqrt(column.head<3>().squaredNorm() +
                     square(island_->movers[body].model->radius) *
                         (mobilities_[body].inverseInertia * column.tail<3>()).squaredNorm());
}

// The drift is small, so the last stage's factorisation is reused.
double TreeMotion::project(TreeState& state, double elapsed) {
    place(state, elapsed);
    for (std::size_t i = 0; i < jointCount_; ++i) {
        joints_[i].noteLoads(solver_.links[i]);
        joints_[i].aimAtPositions(stage_, solver_.links[i]);
    }
    std::ranges::fill(motions_, Vec6::Zero());
    solver_.solve(motions_, shifts_);
    for (std::size_t i = 0; i < jointCount_; ++i) {
        joints_[i].aimAtVelocities(solver_.links[i]);
    }
    for (std::size_t i = 0; i < motions_.size(); ++i) {
        motions_[i] << stage_.bodies[i].velocity.linear, stage_.bodies[i].velocity.angular;
    }
    solver_.solve(motions_, reactions_);

    double greatest = 0;
    for (std::size_t i = 0; i < island_->dynamicCount; ++i) {
        auto column = state.col(static_cast<Eigen::Index>(i));
        const Vec6 shift = mobilities_[i] * shifts_[i];
        const Quat turn(1, shift[3] / 2, shift[4] / 2, shift[5] / 2);
        column.segment<3>(TreeEntry::Center) += shift.head<3>();
        column.segment<4>(TreeEntry::Orientation) =
            (turn * Quat(column.segment<4>(TreeEntry::Orientation))).normalized().coeffs();
        Vec6 change = reactions_[i];
        change.head<3>().array() *= mobilities_[i].inverseMass.array();
        column.segment<6>(TreeEntry::Velocity) += change;
        greatest = std::max(greatest, speedOf(i, change));
    }
    return greatest;
}

void TreeMotion::keepStep() {
    for (std::size_t i = 0; i < jointCount_; ++i) {
        joints_[i].keepStep();
    }
}

void TreeMotion::store(const TreeState& state, const TreeState& rates, double duration) {
    for (Eigen::Index i = 0; Mover & mover : island_->dynamicMovers()) {
        const auto column = state.col(i);
        const Vec3 momentum = column.segment<3>(TreeEntry::Momentum);
        const Quat orientation(column.segment<4>(TreeEntry::Orientation));
        const Mat3 rotation = orientation.toRotationMatrix();
        const Vec3 angular =
            inverseInertiaOf(*mover.model, island_->world(), mover.motion, rotation) * momentum;
        mover.arrive({{rotation, column.segment<3>(TreeEntry::Center)}, orientation},
                     {column.segment<3>(TreeEntry::Velocity), angular, momentum}, duration);
        mover.acceleration = rates.col(i++).segment<3>(TreeEntry::Velocity);
    }
    for (std::size_t i = 0; i < jointCount_; ++i) {
        joints_[i].store(solver_.links[i]);
    }
}

} // namespace polhode
