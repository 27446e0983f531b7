#include "physics/dynamics/model/model.h"

#include "physics/dynamics/model/joint_models.h"
#include "physics/dynamics/model/machines.h"

#include <algorithm>
#include <utility>

namespace polhode {

bool Model::ignores(int a, int b) const {
    return std::ranges::binary_search(ignoredPairs, std::pair(std::min(a, b), std::max(a, b)));
}

bool Model::ignoresSoft(Id a, Id b) const {
    return std::ranges::binary_search(ignoredSoftPairs, std::pair(std::min(a, b), std::max(a, b)));
}

Model compileThings(std::shared_ptr<const Scene> scene, const World& world,
                    std::span<const Id> broken) {
    Model model{.world = world};
    for (const SoftBody& body : scene->softBodies) {
        model.softBodies.push_back(compileSoftBody(body, model.world));
    }
    model.bodies = BodyModels(*scene, world);
    compileJoints(*scene, model);
    meshGears(*scene, model);
    breakJoints(*scene, broken, model);
    model.scene = std::move(scene);
    return model;
}

} // namespace polhode
