#pragma once

#include "physics/dynamics/model/force_laws.h"
#include "physics/dynamics/soft_body/spring_kick.h"
#include "physics/scene/frame/ledger.h"

#include <functional>

namespace polhode {

/// A soft body during one tick of leapfrog. Its storage is reused from tick to tick.
///
/// A kick takes the velocities from the middle of one step to the middle of the next. Every impulse
/// in it is booked at the mean of those two, which for linear springs closes the ledger exactly.
class NodeMover {
public:
    const SoftBodyModel* model = nullptr;
    SoftBodyState* state = nullptr;
    Vec3 outerImpulse = Vec3::Zero(); ///< of contacts, joints and the hand, in this tick
    int firstNode = 0;                ///< its island's number for its node 0

    void begin(const SoftBodyModel& constants, SoftBodyState& nodes,
               const Configuration::TickStart& run);

    /// A bound on the squared angular frequency of any of its modes, in the coming step.
    double fastestSquared();

    /// Dampers, springs and the force laws, for a step of this length to come.
    void kick(double step);
    double kickLength() const { return kick_; }
    /// Solves the yarns and the hand. Call it after a kick, once the contacts are warm started.
    /// Returns how far out the yarns were (m/s).
    double constrain();
    /// Sets `yarnStep` for the next tick, from how far rigid bodies have put the yarns out.
    void paceYarns(double error) const;
    /// Books the kick, and takes the step.
    void drift(Ledger& ledger);
    /// Books the work that the force laws have done, and the yarns have stored, since `begin`.
    void bookLoads(Ledger& ledger) const;
    /// Computes `pinForce`.
    void finish();

    Vec3 position(int node) const { return state->positions.row(node); }
    Vec3 velocity(int node) const { return state->velocities.row(node); }
    Vec3 velocityBeforeKick(int node) const { return earlier_.row(node); }
    /// `impulse` must lie along the free directions.
    void push(int node, const Vec3& impulse) const {
        state->velocities.row(node) += model->inverseMass[node] * impulse;
    }

    /// What `measure(range)` gives for each run of nodes. The runs do not depend on the number of
    /// threads. Each is taken by the thread that kicks it, where it is still in the cache, unless
    /// yarns have brought all the nodes to one thread.
    std::span<const double> overNodes(const std::function<double(NodeRange)>& measure);

private:
    void hold();
    void watchCells();
    double yarnEnergy() const;
    Vec3 momentum() const { return state->velocities.transpose() * model->mass; }

    Vec3 fall_ = Vec3::Zero(); ///< the acceleration of the uniform fields
    double kick_ = 0;
    double step_ = 0;
    double kicked_ = 0; ///< in this tick
    Vec3 startMomentum_ = Vec3::Zero();

    Vec3 handImpulse_ = Vec3::Zero();

    std::vector<NodeLoad> loads_;       ///< they change too slowly to matter within a tick
    std::vector<const ForceLaw*> laws_; ///< of those that act
    SingleField load_;                  ///< their sum
    SingleField way_;                   ///< how far each node has gone under them

    NodeField earlier_; ///< the velocities before the kick

    std::vector<int> squeezed_;
    double unwatchedTravel_ = 0; ///< of any node since `squeezed_` was found (m)
    double startYarnEnergy_ = 0;
    SpringKick springs_;
    std::vector<double> measures_; ///< for `overNodes`
    YarnSolver yarns_;
};

} // namespace polhode
