#include "physics/dynamics/soft_body/shared_scenery.h"

#include <utility>

namespace polhode {

void SharedScenery::lend(std::span<const NodeIsland> islands,
                         const std::deque<RigidProxy>& proxies) {
    copies_.clear();
    lastCopies_.assign(proxies.size(), {});
    for (const NodeIsland& island : islands) {
        const auto redirect = [&](RigidProxy*& proxy) {
            if (proxy != nullptr && !proxy->body.dynamic) {
                auto& [user, copy] = lastCopies_[proxy->number];
                if (std::exchange(user, &island) != &island) {
                    copy = &copies_.emplace_back(*proxy);
                }
                proxy = copy;
            }
        };
        for (NodeContact* contact : island.contacts) {
            redirect(contact->rigid);
        }
        for (NodeJoint* joint : island.joints) {
            redirect(joint->ends[0].rigid);
            redirect(joint->ends[1].rigid);
        }
    }
}

void SharedScenery::collect(std::deque<RigidProxy>& proxies) const {
    for (const RigidProxy& copy : copies_) {
        RigidProxy& proxy = proxies[copy.number];
        proxy.impulses.normal += copy.impulses.normal;
        proxy.impulses.friction += copy.impulses.friction;
        proxy.impulses.joints += copy.impulses.joints;
        proxy.impulses.point += copy.impulses.point;
        proxy.pressure += copy.pressure;
    }
}

} // namespace polhode
