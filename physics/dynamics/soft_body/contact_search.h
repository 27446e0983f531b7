#pragma once

#include "physics/dynamics/islands/broad_phase.h"
#include "physics/dynamics/soft_body/patch_view.h"

#include <deque>

namespace polhode {

/// Finds all that soft bodies may touch in one tick. Its storage is reused.
class NodeContactSearch {
public:
    void find(const Model& model, const State& state, std::span<NodeMover> movers, double duration);

    std::vector<NodeContact>& contacts() { return list_.contacts; }
    std::deque<RigidProxy>& proxies() { return proxies_; }

private:
    void viewPatches(std::span<NodeMover> movers, const ForceLaws& laws, double duration);
    void meetRigidBody(const Model& model, const State& state, const PatchView& view, int body,
                       double duration);
    void meetEachOther(const World& world, const State& state);
    void boundHeldSpeeds(const Model& model);
    RigidProxy& proxyOf(const Model& model, const State& state, int body);

    NodeContactList list_;
    std::vector<PatchView> views_;
    std::vector<Bounds> boxes_; ///< of the patches, with their reach
    BoundsTree patchTree_;
    BodyTree movingBodies_;
    std::vector<double> motionMargins_;
    std::deque<RigidProxy> proxies_;
    std::vector<RigidProxy*> proxyOfBody_;
};

} // namespace polhode
