#include "physics/dynamics/deformable/node_mover.h"

#include "physics/core/simd.h"
#include "physics/dynamics/deformable/face_drag.h"
#include "physics/dynamics/hand.h"

#include <algorithm>

namespace polhode {
namespace {

using Eigen::Index;

/// The hand moves a node no faster than this (m/s).
constexpr double fastestDrawnNode = 10;

POLHODE_INLINE void kickNodes(Index count, double kick, double gravity, const double* mass,
                              const double* inverseMass, const float* drag, const float* damping,
                              const double* earlier, const float* forces, double* v) {
#pragma omp simd
    for (Index i = 0; i < count; ++i) {
        v[i] = earlier[i] + damping[i] +
               kick * inverseMass[i] * (forces[i] + drag[i] + mass[i] * gravity);
    }
}

struct KickWork {
    double ofDampers = 0;
    double dragPower = 0;
};

POLHODE_INLINE KickWork driftNodes(Index count, double step, const double* mass,
                                   const double* earlier, const float* damping, const float* drag,
                                   const double* v, double* x) {
    double ofDampers = 0;
    double dragPower = 0;
#pragma omp simd reduction(+ : ofDampers, dragPower)
    for (Index i = 0; i < count; ++i) {
        const double mean = (earlier[i] + v[i]) / 2;
        ofDampers += mass[i] * damping[i] * mean;
        dragPower += drag[i] * mean;
        x[i] += step * v[i];
    }
    return {ofDampers, dragPower};
}

} // namespace

void NodeMover::begin(const DeformableModel& constants, DeformableState& nodes, const World& world,
                      double duration) {
    model = &constants;
    state = &nodes;
    world_ = &world;
    kicked_ = 0;
    outerImpulse.setZero();
    startMomentum_ = momentum();
    const Index count = constants.mass.size();
    constants.springs.prepare(forces_);
    constants.springs.prepare(lines_);
    dampers_.prepare(constants);
    for (std::size_t i = 0; i < constants.threads.size(); ++i) {
        threads_[i].attach(constants.threads[i], nodes, nodes.tensions[i]);
    }
    earlier_.resize(count, 3);
    findFaceDrag(constants, nodes, world.wind, duration, drag_);
    wholeDrag_ = drag_.cast<double>().colwise().sum();
    constants.cells.findSqueezed(nodes.positions, squeezed_);
}

// Springs and threads each get one radian of their fastest mode. Together that is at most 1.41, and
// leapfrog is stable up to 2.
double NodeMover::stableStep() const {
    const double ofCells = squeezed_.empty() ? 0 : model->cells.fastestSquared();
    double ofThreads = 0;
    for (std::size_t i = 0; i < model->threads.size(); ++i) {
        ofThreads += model->threads[i].swingSquared(state->tensions[i], model->inverseMass);
    }
    return 1 / std::sqrt(std::max(model->fastestSquared + ofCells, ofThreads));
}

void NodeMover::kick(double step) {
    step_ = step;
    kick_ = state->lag + step / 2;
    NodeField& v = state->velocities;
    earlier_.swap(v);
    model->springs.pull(state->positions, lines_, forces_);
    model->cells.press(squeezed_, state->positions, forces_);
    dampers_.act(*model, earlier_, lines_, kick_);
    for (int axis = 0; axis < 3; ++axis) {
        vectorised<kickNodes>(v.rows(), kick_, world_->gravity[axis], model->mass.data(),
                              model->inverseMass.data(), drag_.col(axis).data(),
                              dampers_.change()[axis], earlier_.col(axis).data(), forces_[axis],
                              v.col(axis).data());
    }
    handImpulse_.setZero();
    for (std::size_t i = 0; i < model->threads.size(); ++i) {
        threads_[i].begin(kick_, step);
    }
}

void NodeMover::hold() {
    const NodeHand& hand = *state->hand;
    if (model->inverseMass[hand.node] == 0) {
        return;
    }
    Vec3 impulse = kick_ * hand.force;
    if (hand.target) {
        Vec3 wanted = handRate / 2 * (*hand.target - position(hand.node));
        wanted *= fastestDrawnNode / std::max(wanted.norm(), fastestDrawnNode);
        impulse = handImpulse_ + model->mass[hand.node] * (wanted - velocity(hand.node));
        const double most = kick_ * model->totalMass * strongestPull;
        impulse *= impulse.norm() > most ? most / impulse.norm() : 1;
    }
    impulse = model->freePart(impulse);
    push(hand.node, impulse - handImpulse_);
    handImpulse_ = impulse;
}

void NodeMover::constrain() {
    if (state->hand) {
        hold();
    }
    for (std::size_t i = 0; i < model->threads.size(); ++i) {
        threads_[i].sweep();
    }
    for (int node = 0; !model->locked.isZero() && node < model->mass.size(); ++node) {
        state->velocities.row(node) = model->freePart(velocity(node));
    }
}

void NodeMover::drift(bool touching, Ledger& ledger) {
    for (std::size_t i = 0; (touching || state->hand) && i < model->threads.size(); ++i) {
        ledger.impact += threads_[i].loss(earlier_);
    }
    if (state->hand) {
        ledger.hand += handImpulse_.dot(meanVelocity(state->hand->node));
        outerImpulse += handImpulse_;
    }
    const double byWind = kick_ * wholeDrag_.dot(world_->wind);
    ledger.drive += byWind;
    ledger.air += byWind;
    for (int axis = 0; axis < 3; ++axis) {
        const KickWork work = vectorised<driftNodes>(
            model->mass.size(), step_, model->mass.data(), earlier_.col(axis).data(),
            dampers_.change()[axis], drag_.col(axis).data(), state->velocities.col(axis).data(),
            state->positions.col(axis).data());
        ledger.damping -= work.ofDampers;
        ledger.air -= kick_ * work.dragPower;
    }
    kicked_ += kick_;
    state->lag = step_ / 2;
}

// The pins take whatever of the outer forces has not become momentum.
void NodeMover::finish() {
    state->pinForce.setZero();
    if (!model->mesh->pins.empty()) {
        state->pinForce = model->freePart(model->totalMass * world_->gravity + wholeDrag_ +
                                          (outerImpulse - momentum() + startMomentum_) / kicked_);
    }
}

} // namespace polhode
