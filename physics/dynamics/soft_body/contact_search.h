#pragma once

#include "physics/dynamics/islands/broad_phase.h"
#include "physics/dynamics/soft_body/node_joint.h"
#include "physics/dynamics/soft_body/patch_view.h"

#include <deque>

namespace polhode {

/// Finds the rigid bodies that soft ones may touch or pull in one tick, and what holds those. Its
/// storage is reused.
class NodeContactSearch {
public:
    void find(const Model& model, const State& state, std::span<NodeMover> movers, double duration);

    std::vector<NodeContact>& contacts() { return list_.contacts; }
    std::deque<RigidProxy>& proxies() { return proxies_; }
    /// The model's soft joints, in order, and then the supports.
    std::vector<NodeJoint>& joints() { return joints_; }
    /// The space that each soft body may sweep.
    std::span<const Bounds> bodyBoxes() const { return bodyBoxes_; }

private:
    std::array<const BodyTree*, 3> treesOf(const State& state) const;
    void viewPatches(std::span<NodeMover> movers, const ForceLaws& laws, const State& state,
                     double duration);
    void meetRigidBody(const Model& model, const State& state, const PatchView& view, int body,
                       double duration);
    JointEnd rigidEnd(const Model& model, const State& state, int body);
    void findSupports(const Model& model, const State& state, double duration);
    void addSupports(const Model& model, const State& state, int seed, double duration);
    void addSupportsOf(const Model& model, const State& state, int body, double duration);
    void restOn(const Model& model, const State& state, int body, int other, double duration);
    RigidProxy& proxyOf(const Model& model, const State& state, int body);

    NodeContactList list_;
    std::vector<PatchView> views_;
    std::vector<Bounds> boxes_; ///< of the patches, with their reach
    std::vector<Bounds> bodyBoxes_;
    double nodeTravel_ = 0; ///< the farthest that any node may go (m)
    BodyTree movingBodies_;
    std::vector<double> motionMargins_;
    std::deque<RigidProxy> proxies_;
    std::vector<RigidProxy*> proxyOfBody_;
    std::vector<NodeJoint> joints_;

    enum class Visit : std::uint8_t { None, Done, Crowded };
    std::vector<Visit> visits_; ///< by body
    std::vector<int> queue_;
};

} // namespace polhode
