#include "physics/dynamics/step/compile.h"

#include "physics/dynamics/forces/laws.h"

namespace polhode {

Model compile(std::shared_ptr<const Scene> scene, const std::optional<Vec3>& gust,
              std::span<const Id> brokenJoints) {
    World world = scene->world;
    if (gust) {
        world.wind += *gust;
        world.airDensity = world.airDensity > 0 ? world.airDensity : roomAirDensity;
    }
    Model model = compileThings(std::move(scene), world, brokenJoints);
    for (const auto addLaws : forceLawSources) {
        addLaws(model);
    }
    return model;
}

} // namespace polhode
