#include "physics/dynamics/exact/contacts/persistent_manifold.h"
#include "physics/run/replay/recording.h"
#include "physics/run/simulation/running_scene.h"

#include <algorithm>

namespace polhode {

std::size_t bytesOf(const State& state) {
    const auto bytesIn = [](const auto& list) { return list.size() * sizeof(list.front()); };
    // The sets' lists and trees hold a few boxes for each body.
    const std::size_t sets = 4 * sizeof(Bounds) * state.bodies.size();
    const std::size_t stepped = bytesIn(state.bodies) + bytesIn(state.joints) +
                                bytesIn(state.reactions) + bytesIn(*state.warmStarts);
    std::size_t nodes = bytesIn(state.nodeWarmStarts);
    for (const SoftBodyState& soft : state.softBodies) {
        nodes += sizeof(double) * (2 * soft.positions.size() + 2 * soft.tensions[0].size());
        if (const auto& near = soft.mutual.near) {
            nodes += bytesIn(near->pairs) + bytesIn(near->nodes) + bytesIn(soft.mutual.forces);
            for (const NearPairs::Forecast& body : near->bodies) {
                nodes += sizeof(float) * 2 * body.positions.size();
            }
        }
    }
    const std::size_t manifolds =
        sizeof(PersistentManifold) *
        std::ranges::count_if(state.contacts, [](const ContactMemory& contact) {
            return contact.persistentManifold != nullptr;
        });
    return nodes + (state.stride ? 2 : 1) * stepped + sets + bytesIn(state.contacts) + manifolds +
           bytesIn(*state.sleepingContacts) + bytesIn(*state.sleepingWarmStarts);
}

std::size_t bytesOf(const Model& model) {
    std::size_t bytes = bytesOf(*model.scene) + model.joints.size() * sizeof(JointModel);
    for (const BodyModel& body : model.bodies.kinds()) {
        bytes += sizeof(BodyModel) + body.pieces.size() * (sizeof(Piece) + 2 * sizeof(Bounds));
    }
    for (const SoftBodyModel& soft : model.softBodies) {
        // Its mesh, its runs and its patches each hold about this much.
        bytes += 3 * soft.mesh->springs.size() * sizeof(SoftSpring);
    }
    return bytes;
}

} // namespace polhode
