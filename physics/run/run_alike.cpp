#include "physics/run/run_alike.h"

#include "physics/dynamics/step/scene_changes.h"
#include "physics/run/watch/watch.h"
#include "physics/scene/joint/as_placed.h"
#include "physics/scene/things.h"

#include <utility>

namespace polhode {

namespace {

/// Light gates and the stop act on nothing, but they must be there while the run goes by.
bool areWatchedAlike(const Scene& first, const Scene& second) {
    const auto gatesOf = [](const Scene& scene) {
        std::vector<Instrument> gates = lightGatesOf(scene);
        for (Instrument& gate : gates) {
            gate.name.clear();
        }
        return gates;
    };
    const auto stopOf = [](const Scene& scene) {
        const Program* stop = stopConditionOf(scene);
        return stop != nullptr ? *stop : Program();
    };
    return gatesOf(first) == gatesOf(second) && stopOf(first) == stopOf(second);
}

} // namespace

bool runAlike(const Scene& first, const Scene& second) {
    return first.match == second.match && areWatchedAlike(first, second) &&
           SceneChanges(first, second).none();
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
