#pragma once

#include "physics/dynamics/deformable/dampers.h"
#include "physics/dynamics/ledger.h"

namespace polhode {

/// A soft body during one tick of leapfrog. Its storage is reused from tick to tick.
///
/// A kick takes the velocities from the middle of one step to the middle of the next. Every impulse
/// in it is booked at the mean of those two, which for linear springs closes the ledger exactly.
class NodeMover {
public:
    const DeformableModel* model = nullptr;
    DeformableState* state = nullptr;
    Vec3 outerImpulse = Vec3::Zero(); ///< of contacts and the hand, in this tick

    void begin(const DeformableModel& constants, DeformableState& nodes, const World& world,
               double duration);

    /// The longest step that is stable now.
    double stableStep() const;

    /// Dampers, springs, gravity and air, for a step of this length to come.
    void kick(double step);
    double kickLength() const { return kick_; }
    /// Threads and the hand. To be called twice after a kick, once contacts have their first guess.
    void constrain();
    /// Books the kick, and takes the step. A thread that is jerked loses energy as a rope's catch
    /// does. That is booked only while something bears on the cloth, and is otherwise an error.
    void drift(bool touching, Ledger& ledger);
    /// Reads the pins.
    void finish();

    Vec3 position(int node) const { return state->positions.row(node); }
    Vec3 velocity(int node) const { return state->velocities.row(node); }
    Vec3 meanVelocity(int node) const {
        return (earlier_.row(node).transpose() + velocity(node)) / 2;
    }
    /// `impulse` must lie along the free directions.
    void push(int node, const Vec3& impulse) const {
        state->velocities.row(node) += model->inverseMass[node] * impulse;
    }

private:
    void hold();
    Vec3 momentum() const { return state->velocities.transpose() * model->mass; }

    const World* world_ = nullptr;
    double kick_ = 0;
    double step_ = 0;
    double kicked_ = 0; ///< in this tick
    Vec3 startMomentum_ = Vec3::Zero();
    Vec3 wholeDrag_ = Vec3::Zero();
    Vec3 handImpulse_ = Vec3::Zero();

    SingleField drag_; ///< it changes too slowly to matter within a tick
    Columns forces_;
    NodeField earlier_; ///< the velocities before the kick
    SpringFamilies::Lines lines_;
    std::vector<int> squeezed_;
    Dampers dampers_;
    std::array<ThreadSolver, 2> threads_;
};

} // namespace polhode
