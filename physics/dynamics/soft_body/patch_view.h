#pragma once

#include "physics/dynamics/soft_body/node_contact.h"
#include "physics/geometry/contact/nearest.h"

namespace polhode {

/// A `Patch` at its nodes' present positions.
struct PatchView {
    NodeMover* body = nullptr;
    const Patch* patch = nullptr;
    int number = 0;   ///< among all patches
    Bounds bounds;    ///< of its nodes
    double reach = 0; ///< half its thickness, and how far a node may go in this tick

    Vec3 position(int place) const { return body->position(patch->nodes[place]); }
    Vec3 velocity(int place) const { return body->velocity(patch->nodes[place]); }
    void share(NodeContact& contact, int place, double weight) const {
        contact.add(*body, patch->nodes[place], weight);
    }
};

/// Collects contacts, and gives each a key that finds its warm start in the next tick.
class NodeContactList {
public:
    std::vector<NodeContact> contacts;
    // Scratch for the searches.
    std::vector<Nearest> nearest;
    Polytope chord;

    /// Sets the pair, and its material, for the calls of `add` that follow.
    void meet(std::initializer_list<std::int64_t> things, const Material& material);
    /// `features` tells it from the others between those two.
    void add(NodeContact& contact, std::initializer_list<std::int64_t> features);

private:
    std::uint64_t pairKey_ = 0;
    Material material_;
};

/// Adds the contacts of a patch with one piece of a rigid body, whose surface may move `travel`.
void findRigidContacts(const PatchView& patch, const Collider& piece, RigidProxy& rigid,
                       double travel, double duration, NodeContactList& list);

} // namespace polhode
