#include "physics/dynamics/soft_body/node_mover.h"

#include "physics/core/simd.h"
#include "physics/dynamics/model/hand.h"
#include "physics/dynamics/model/loads.h"
#include "physics/dynamics/model/model.h"

#include <algorithm>

namespace polhode {
namespace {

using Eigen::Index;

/// The hand moves a node no faster than this (m/s).
constexpr double fastestDrawnNode = 10;

POLHODE_INLINE void kickNodes(Index count, double kick, double fall, const double* mass,
                              const double* inverseMass, const float* load, const float* damping,
                              const double* earlier, const float* forces, double* v) {
#pragma omp simd
    for (Index i = 0; i < count; ++i) {
        v[i] = earlier[i] + damping[i] +
               kick * inverseMass[i] * (forces[i] + load[i] + mass[i] * fall);
    }
}

/// Returns the work of the dampers.
POLHODE_INLINE double driftNodes(Index count, double kick, double step, const double* mass,
                                 const double* earlier, const float* damping, const double* v,
                                 double* x, float* way) {
    double work = 0;
#pragma omp simd reduction(+ : work)
    for (Index i = 0; i < count; ++i) {
        const double mean = (earlier[i] + v[i]) / 2;
        work += mass[i] * damping[i] * mean;
        way[i] += static_cast<float>(kick * mean);
        x[i] += step * v[i];
    }
    return work;
}

} // namespace

void NodeMover::begin(const SoftBodyModel& constants, SoftBodyState& nodes,
                      const Configuration::TickStart& run, double duration) {
    const ForceLaws& laws = run.model->laws;
    model = &constants;
    state = &nodes;
    fall_ = laws.uniformAcceleration();
    kicked_ = 0;
    outerImpulse.setZero();
    startMomentum_ = momentum();
    const Index count = constants.mass.size();
    constants.springs.prepare(forces_);
    constants.springs.prepare(lines_);
    dampers_.prepare(constants);
    for (std::size_t i = 0; i < constants.yarns.size(); ++i) {
        yarns_[i].attach(constants.yarns[i], nodes, nodes.tensions[i]);
    }
    earlier_.resize(count, 3);
    load_.setZero(count, 3);
    way_.setZero(count, 3);
    loads_.resize(laws.varyingFields().size());
    accounts_.clear();
    for (const ForceLaw* law : laws.varyingFields()) {
        NodeLoad& load = loads_[accounts_.size()];
        load.run = run;
        if (law->loadNodes(constants, nodes, duration, load)) {
            accounts_.push_back(law->account);
            load_ += load.forces;
        }
    }
    constants.cells.findSqueezed(nodes.positions, squeezed_);
}

// Springs and yarns each get one radian of their fastest mode. Together that is at most 1.41, and
// leapfrog is stable up to 2.
double NodeMover::stableStep() const {
    const double ofCells = squeezed_.empty() ? 0 : model->cells.fastestSquared();
    double ofYarns = 0;
    for (std::size_t i = 0; i < model->yarns.size(); ++i) {
        ofYarns += model->yarns[i].swingSquared(state->tensions[i], model->inverseMass);
    }
    return 1 / std::sqrt(std::max(model->fastestSquared + ofCells, ofYarns));
}

void NodeMover::kick(double step) {
    step_ = step;
    kick_ = state->lag + step / 2;
    NodeField& v = state->velocities;
    earlier_.swap(v);
    model->springs.pull(state->positions, lines_, forces_);
    model->cells.addForces(squeezed_, state->positions, forces_);
    dampers_.act(*model, earlier_, lines_, kick_);
    for (int axis = 0; axis < 3; ++axis) {
        vectorised<kickNodes>(v.rows(), kick_, fall_[axis], model->mass.data(),
                              model->inverseMass.data(), load_.col(axis).data(),
                              dampers_.change()[axis], earlier_.col(axis).data(), forces_[axis],
                              v.col(axis).data());
    }
    handImpulse_.setZero();
    for (std::size_t i = 0; i < model->yarns.size(); ++i) {
        yarns_[i].begin(kick_, step);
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
    for (std::size_t i = 0; i < model->yarns.size(); ++i) {
        yarns_[i].sweep();
    }
    for (int node = 0; !model->locked.isZero() && node < model->mass.size(); ++node) {
        state->velocities.row(node) = model->freePart(velocity(node));
    }
}

void NodeMover::drift(Ledger& ledger) {
    if (state->hand) {
        ledger.book(Account::Hand, handImpulse_.dot(meanVelocity(state->hand->node)));
        outerImpulse += handImpulse_;
    }
    for (int axis = 0; axis < 3; ++axis) {
        ledger.book(Account::Damping,
                    vectorised<driftNodes>(model->mass.size(), kick_, step_, model->mass.data(),
                                           earlier_.col(axis).data(), dampers_.change()[axis],
                                           state->velocities.col(axis).data(),
                                           state->positions.col(axis).data(),
                                           way_.col(axis).data()));
    }
    kicked_ += kick_;
    state->lag = step_ / 2;
}

void NodeMover::bookLoads(Ledger& ledger) const {
    for (std::size_t i = 0; i < accounts_.size(); ++i) {
        const auto forces = loads_[i].forces.cast<double>();
        ledger.book(accounts_[i], forces.cwiseProduct(way_.cast<double>()).sum());
        bookMedium(accounts_[i], kicked_ * forces.colwise().sum().dot(loads_[i].medium), ledger);
    }
}

// The pins take whatever of the outer forces has not become momentum.
void NodeMover::finish() {
    state->pinForce.setZero();
    if (!model->mesh->pins.empty()) {
        const Vec3 loads = load_.cast<double>().colwise().sum();
        state->pinForce = model->freePart(model->totalMass * fall_ + loads +
                                          (outerImpulse - momentum() + startMomentum_) / kicked_);
    }
}

} // namespace polhode
