#include "physics/dynamics/soft_body/node_mover.h"

#include "physics/core/parallel.h"
#include "physics/core/simd.h"
#include "physics/dynamics/model/hand.h"
#include "physics/dynamics/model/loads.h"
#include "physics/dynamics/model/model.h"
#include "physics/dynamics/model/state.h"

#include <algorithm>
#include <array>

namespace polhode {
namespace {

using Eigen::Index;

/// The hand moves a node no faster than this (m/s).
constexpr double fastestDrawnNode = 10;

/// A step resolves the yarns' stretch if a wave crosses no more than this many in it.
constexpr double yarnCrossings = 2;
/// Once they are in step with the rigid bodies, the step grows by this factor in each tick.
constexpr double yarnStepGrowth = 1.02;
constexpr Index nodesInRun = 1024;

/// Returns the work of the dampers. Each lane keeps its own sum, since the order of a reduction
/// would depend on the instruction set.
POLHODE_INLINE double driftNodes(Index count, double kick, double step, const double* mass,
                                 const double* earlier, const float* damping, const double* v,
                                 double* x, float* way) {
    const auto driftNode = [=](Index i) __attribute__((always_inline)) {
        const double mean = (earlier[i] + v[i]) / 2;
        way[i] += static_cast<float>(kick * mean);
        x[i] += step * v[i];
        return mass[i] * damping[i] * mean;
    };
    std::array<double, packSize> works{};
    Index i = 0;
    for (; i + packSize <= count; i += packSize) {
#pragma omp simd
        for (Index lane = 0; lane < packSize; ++lane) {
            works[lane] += driftNode(i + lane);
        }
    }
    double work = sumOf(loadPack(works.data()) + loadPack(works.data() + widePackSize));
    for (; i < count; ++i) {
        work += driftNode(i);
    }
    return work;
}

Vec3 totalOf(const SingleField& field) {
    const auto sum = [&](int axis) {
        return vectorised<sumOfFloats>(field.rows(), field.col(axis).data());
    };
    return {sum(0), sum(1), sum(2)};
}

} // namespace

void NodeMover::begin(const SoftBodyModel& constants, SoftBodyState& nodes,
                      const Configuration::TickStart& run) {
    const ForceLaws& laws = run.model->laws;
    model = &constants;
    state = &nodes;
    fall_ = laws.uniformAcceleration();
    kicked_ = 0;
    outerImpulse.setZero();
    startMomentum_ = momentum();
    const Index count = constants.mass.size();
    springs_.begin(constants);
    yarns_.attach(constants.yarns, nodes);
    earlier_.resize(count, 3);
    load_.setZero(count, 3);
    way_.setZero(count, 3);
    loads_.resize(laws.varyingFields().size());
    laws_.clear();
    for (const ForceLaw* law : laws.varyingFields()) {
        NodeLoad& load = loads_[laws_.size()];
        load.run = run;
        if (law->loadNodes(constants, nodes, run.state->time(), tickLength, load)) {
            laws_.push_back(law);
            load_ += load.forces;
        }
    }
    startYarnEnergy_ = yarnEnergy();
    squeezed_.clear();
    unwatchedTravel_ = infinity;
}

double NodeMover::yarnEnergy() const {
    double energy = 0;
    for (std::size_t i = 0; i < model->yarns.size(); ++i) {
        energy += model->yarns[i].energy(state->tensions[i]);
    }
    return energy;
}

// A cell that was first noticed when it already resisted would bring its energy from nowhere.
void NodeMover::watchCells() {
    if (unwatchedTravel_ < infinity) {
        const NodeField& v = state->velocities;
        unwatchedTravel_ +=
            step_ * std::sqrt((v.rowwise() - v.row(0)).rowwise().squaredNorm().maxCoeff());
    }
    if (unwatchedTravel_ >= model->cells.safeTravel()) {
        model->cells.findSqueezed(state->positions, squeezed_);
        unwatchedTravel_ = 0;
    }
}

// Springs and yarns each get one radian of their fastest mode. Together that is at most 1.41, and
// leapfrog is stable up to 2.
double NodeMover::fastestSquared() {
    if (!model->cells.empty()) {
        watchCells();
    }
    const double ofCells = squeezed_.empty() ? 0 : model->cells.fastestSquared();
    double ofYarns = 0;
    for (std::size_t i = 0; i < model->yarns.size(); ++i) {
        ofYarns += model->yarns[i].swingSquared(state->tensions[i], model->inverseMass);
    }
    return std::max(model->fastestSquared + ofCells, ofYarns);
}

void NodeMover::kick(double step) {
    step_ = step;
    kick_ = state->lag + step / 2;
    NodeField& v = state->velocities;
    earlier_.swap(v);
    springs_.apply({state->positions, earlier_, load_, fall_, squeezed_, kick_}, v);
    handImpulse_.setZero();
    yarns_.begin(kick_, step);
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

// Each round passes only a node's share of the mass between the yarns and a heavy body, so their
// tension lags its motion, which would pump energy in. That ends if the step resolves their
// stretch.
void NodeMover::paceYarns(double error) const {
    if (!model->yarns.empty()) {
        const double resolved =
            yarnCrossings * std::min(model->yarns[0].crossingTime, model->yarns[1].crossingTime);
        state->yarnStep = error > yarnTolerance
                              ? resolved
                              : std::min(yarnStepGrowth * state->yarnStep, tickLength);
    }
}

double NodeMover::constrain() {
    if (state->hand) {
        hold();
    }
    const double error = yarns_.solve();
    for (int node = 0; !model->locked.isZero() && node < model->mass.size(); ++node) {
        state->velocities.row(node) = model->freePart(velocity(node));
    }
    return error;
}

std::span<const double> NodeMover::overNodes(const std::function<double(NodeRange)>& measure) {
    const Index nodes = model->mass.size();
    measures_.resize((nodes + nodesInRun - 1) / nodesInRun);
    const auto take = [&](std::size_t run) {
        const Index from = static_cast<Index>(run) * nodesInRun;
        measures_[run] = measure({from, std::min(from + nodesInRun, nodes)});
    };
    if (springs_.isShared() && model->yarns.empty()) {
        forEachInParallel(measures_.size(), take);
    } else {
        for (std::size_t run = 0; run < measures_.size(); ++run) {
            take(run);
        }
    }
    return measures_;
}

void NodeMover::drift(Ledger& ledger) {
    if (state->hand) {
        const int node = state->hand->node;
        ledger.book(Account::Hand, handImpulse_.dot(velocityBeforeKick(node) + velocity(node)) / 2);
        outerImpulse += handImpulse_;
    }
    ledger.book(Account::Impact, yarns_.work(earlier_));
    const auto driftRun = [&](NodeRange range) {
        const Index i = range.from;
        double work = 0;
        for (int axis = 0; axis < 3; ++axis) {
            work += vectorised<driftNodes>(range.until - i, kick_, step_, &model->mass[i],
                                           &earlier_(i, axis), springs_.damping()[axis] + i,
                                           &state->velocities(i, axis), &state->positions(i, axis),
                                           &way_(i, axis));
        }
        return work;
    };
    for (const double work : overNodes(driftRun)) {
        ledger.book(Account::Damping, work);
    }
    kicked_ += kick_;
    state->lag = step_ / 2;
}

// A yarn that snaps taut stops its nodes as a rope does, and stores little of the work.
void NodeMover::bookLoads(Ledger& ledger) const {
    ledger.book(Account::Impact, yarnEnergy() - startYarnEnergy_);
    for (std::size_t i = 0; i < laws_.size(); ++i) {
        const SingleField& forces = loads_[i].forces;
        ledger.book(laws_[i]->account, forces.cwiseProduct(way_).sum());
        bookMedium(laws_[i]->account, kicked_ * totalOf(forces).dot(loads_[i].medium), ledger);
        ledger.book(Account::Drive, laws_[i]->driveOfNodes(*model, *state, loads_[i]));
    }
}

// The pins take whatever of the outer forces has not become momentum.
void NodeMover::finish() {
    state->pinForce.setZero();
    if (!model->mesh->pins.empty()) {
        state->pinForce = model->freePart(model->totalMass * fall_ + totalOf(load_) +
                                          (outerImpulse - momentum() + startMomentum_) / kicked_);
    }
}

} // namespace polhode
