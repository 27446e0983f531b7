#include "physics/dynamics/deformable/node_mover.h"

#include "physics/core/simd.h"
#include "physics/dynamics/hand.h"

#include <algorithm>

namespace polhode {
namespace {

using Eigen::Index;

/// With s stages, Runge-Kutta-Legendre is stable up to a decay of s^2 + s in one kick. These keep
/// it from turning a velocity round by more than half, which the springs could not bear.
constexpr double stageRoom = 0.95;
constexpr double greatestSingleDecay = 1.4;

/// The hand moves a node no faster than this (m/s).
constexpr double fastestDrawnNode = 10;

/// One stage, written over the one before the last: Y = mu Y' + (1 - mu) Y'' + gain F / m. It
/// clears F.
POLHODE_VECTORISED void combineStages(Index count, double mu, double gain,
                                      const double* inverseMass, const double* last,
                                      const double* older, double* forces, double* next) {
#pragma omp simd
    for (Index i = 0; i < count; ++i) {
        next[i] = mu * last[i] + (1 - mu) * older[i] + gain * inverseMass[i] * forces[i];
        forces[i] = 0;
    }
}

/// It clears the forces.
POLHODE_VECTORISED void kickNodes(Index count, double kick, double gravity, const double* mass,
                                  const double* inverseMass, const double* drag, double* forces,
                                  double* change) {
#pragma omp simd
    for (Index i = 0; i < count; ++i) {
        change[i] = kick * inverseMass[i] * (forces[i] + drag[i] + mass[i] * gravity);
        forces[i] = 0;
    }
}

struct KickWork {
    double ofDampers = 0;
    double dragPower = 0;
};

POLHODE_VECTORISED KickWork driftNodes(Index count, double step, const double* mass,
                                       const double* earlier, const double* damped,
                                       const double* drag, const double* v, double* x) {
    double ofDampers = 0;
    double dragPower = 0;
#pragma omp simd reduction(+ : ofDampers, dragPower)
    for (Index i = 0; i < count; ++i) {
        const double mean = (earlier[i] + v[i]) / 2;
        ofDampers += mass[i] * (damped[i] - earlier[i]) * mean;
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
    forces_.setZero(count, 3);
    directions_.resize(constants.springs.size(), 3);
    for (NodeField* field : {&earlier_, &damped_, &stage_}) {
        field->resize(count, 3);
    }
    findDrag(duration);
}

// A face of area A and normal n, with the air passing at u, feels rho Cd A |u . n| (u . n) n / 2.
void NodeMover::findDrag(double duration) {
    drag_.setZero(model->mass.size(), 3);
    const NodeValues& w = model->inverseMass;
    for (std::size_t i = 0; model->dragFactor > 0 && i < model->mesh->triangles.size(); ++i) {
        const auto [a, b, c] = model->mesh->triangles[i];
        const Vec3 area = (position(b) - position(a)).cross(position(c) - position(a)) / 2;
        const double flux = area.dot(world_->wind - (velocity(a) + velocity(b) + velocity(c)) / 3);
        const double resistance = model->dragFactor * std::abs(flux);
        // Within a tick the air may bring a face to its own speed, but not past it.
        const double overshoot = 2 * duration * resistance * (w[a] + w[b] + w[c]);
        if (resistance > 0) {
            const Vec3 force =
                resistance * flux / (3 * area.squaredNorm() * std::max(1.0, overshoot)) * area;
            for (const int node : {a, b, c}) {
                drag_.row(node) += force;
            }
        }
    }
    wholeDrag_ = drag_.colwise().sum();
}

double NodeMover::stableStep() const {
    double squared = model->fastestSquared;
    for (std::size_t i = 0; i < model->threads.size(); ++i) {
        squared += model->threads[i].swingSquared(state->tensions[i], model->inverseMass);
    }
    return 1 / std::sqrt(squared);
}

// First-order Runge-Kutta-Legendre (Meyer, Balsara and Aslam 2014), from `earlier_` to `damped_`.
void NodeMover::damp() {
    const double span = kick_ * model->mesh->damperTime;
    const double decay = span * model->fastestSquared;
    if (decay == 0) {
        damped_ = earlier_;
        return;
    }
    const double root = std::sqrt(0.25 + decay / stageRoom) - 0.5;
    const int stages =
        decay <= greatestSingleDecay ? 1 : std::max(2, static_cast<int>(std::ceil(root)));
    const double gain = 2 * span / (square(stages) + stages);
    for (int j = 1; j <= stages; ++j) {
        const NodeField& last = j == 1 ? earlier_ : damped_;
        const NodeField& older = j <= 2 ? earlier_ : stage_;
        const double mu = 2 - 1.0 / j;
        model->springs.resist(last, directions_, forces_);
        for (int axis = 0; axis < 3; ++axis) {
            combineStages(last.rows(), mu, mu * gain, model->inverseMass.data(),
                          last.col(axis).data(), older.col(axis).data(), forces_.col(axis).data(),
                          stage_.col(axis).data());
        }
        damped_.swap(stage_);
    }
}

void NodeMover::kick(double step) {
    step_ = step;
    kick_ = state->lag + step / 2;
    NodeField& v = state->velocities;
    earlier_.swap(v);
    model->springs.pull(state->positions, directions_, forces_);
    model->sectors.press(*model->mesh, state->positions, &forces_);
    for (int axis = 0; axis < 3; ++axis) {
        kickNodes(v.rows(), kick_, world_->gravity[axis], model->mass.data(),
                  model->inverseMass.data(), drag_.col(axis).data(), forces_.col(axis).data(),
                  v.col(axis).data());
    }
    damp();
    v += damped_;
    handImpulse_.setZero();
    for (std::size_t i = 0; kick_ > 0 && i < model->threads.size(); ++i) {
        threads_[i].begin(model->threads[i], model->inverseMass, *state, state->tensions[i], kick_,
                          step);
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
    for (std::size_t i = 0; kick_ > 0 && i < model->threads.size(); ++i) {
        threads_[i].sweep();
    }
    for (int node = 0; !model->locked.isZero() && node < model->mass.size(); ++node) {
        state->velocities.row(node) = model->freePart(velocity(node));
    }
}

void NodeMover::drift(Ledger& ledger) {
    if (state->hand) {
        ledger.hand += handImpulse_.dot(meanVelocity(state->hand->node));
        outerImpulse += handImpulse_;
    }
    const double byWind = kick_ * wholeDrag_.dot(world_->wind);
    ledger.drive += byWind;
    ledger.air += byWind;
    for (int axis = 0; axis < 3; ++axis) {
        const KickWork work =
            driftNodes(model->mass.size(), step_, model->mass.data(), earlier_.col(axis).data(),
                       damped_.col(axis).data(), drag_.col(axis).data(),
                       state->velocities.col(axis).data(), state->positions.col(axis).data());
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
