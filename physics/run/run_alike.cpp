#include "physics/run/run_alike.h"

#include "physics/dynamics/step/scene_changes.h"
#include "physics/scene/joint/as_placed.h"
#include "physics/scene/things.h"

#include <utility>

namespace polhode {

bool runAlike(const Scene& first, const Scene& second) {
    return first.match == second.match && SceneChanges(first, second).none();
}

void dressAs(Frame& frame, const std::shared_ptr<const Scene>& scene) {
    if (frame.scene != scene && runAlike(*frame.scene, *scene)) {
        frame.scene = scene;
    }
}

bool playAlike(const Scene& first, const Scene& second) {
    return first.match == second.match && first.world == second.world &&
           std::ranges::equal(first.tops, second.tops, {}, &Top::id, &Top::id) &&
           (runAlike(first, second) ||
            (!first.joints.empty() &&
             runAlike(withJointsAsPlaced(first), withJointsAsPlaced(second))));
}

} // namespace polhode
