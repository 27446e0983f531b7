#pragma once

#include "physics/dynamics/soft_body/mutual_contacts.h"
#include "physics/dynamics/soft_body/pinches.h"

namespace polhode {

/// Soft bodies that can reach each other, or the same moving body, and so step together.
struct NodeIsland {
    std::vector<NodeMover*> movers;
    std::vector<RigidProxy*> proxies;   ///< the dynamic ones, in order
    std::vector<NodeContact*> contacts; ///< with and among rigid bodies
    std::vector<NodeJoint*> joints;

    std::size_t nodeCount() const;
};

/// Takes an island through a tick by leapfrog. Its storage is reused.
class NodeIntegrator {
public:
    /// A `duration` of 0 only brings the velocities to the instant of the positions.
    void advance(const Model& model, const State& state, const NodeIsland& island, double duration,
                 Ledger& ledger);

    /// The contacts among soft surfaces in the last step.
    std::span<const NodeContact> mutualContacts() { return mutual_.contacts(); }

private:
    double prepareStep(double elapsed, double left, double fineness);
    double sweep();
    void spareCrushedNodes();
    void kickAndDrift(double step, Ledger& ledger);

    const NodeIsland* island_ = nullptr;
    int nodeCount_ = 0;
    double mass_ = 0;
    double blow_ = 0;                ///< the speed of its fastest rigid body (m/s)
    double proxyLag_ = 0;            ///< see `SoftBodyState::lag`
    std::vector<double> yarnErrors_; ///< by mover: the most that a round of contacts has left
    MutualContacts mutual_;
    Pinches pinches_;
    std::vector<NodeContact*> contacts_;
    std::vector<NodeContact*> bearing_;
    std::vector<bool> backed_; ///< by node: whether scenery bears on it
};

} // namespace polhode
