#include "physics/run/simulation/running_scene.h"

#include "physics/dynamics/model/machines.h"
#include "physics/dynamics/step/compile.h"
#include "physics/dynamics/step/edits.h"
#include "physics/dynamics/step/observe.h"
#include "physics/dynamics/step/step.h"
#include "physics/geometry/mesh_data.h"
#include "physics/run/simulation/simulation.h"
#include "physics/scene/body/stand_in.h"

namespace polhode {

void RunningScene::start(std::shared_ptr<const Scene> scene) {
    model = std::make_shared<const Model>(compile(std::move(scene)));
    standIn = standInOf(*model->scene);
    state = startingState(*model);
    referee.follow(*model);
}

void RunningScene::step() {
    if (standIn != nullptr) {
        throw DivergenceError("the scene cannot run without its model " + standIn->fault);
    }
    // A tick in which a joint fails is taken again without it, so that it never bears too much.
    for (bool again = true; again;) {
        std::optional<State> before =
            model->breakableJoints.empty() ? std::nullopt : std::optional(state);
        polhode::step(*model, state, workspace());
        const std::optional<Id> failing =
            before ? failingJoint(*model, state.stride ? observe(0) : state) : std::nullopt;
        again = failing.has_value();
        if (again) {
            brokenJoints.push_back(*failing);
            auto weakened =
                std::make_shared<const Model>(compile(model->scene, gust, brokenJoints));
            state = std::move(*before);
            releaseBrokenJoints(*model, state, *weakened, workspace());
            model = std::move(weakened);
        }
    }
    if (referee.isWatching()) {
        // Approximate bodies are stored as their stride began.
        const std::optional<State> seen = state.stride ? std::optional(observe(0)) : std::nullopt;
        referee.judge(*model, seen ? *seen : state,
                      static_cast<double>(state.tick) / Simulation::ticksPerSecond);
    }
}

void RunningScene::replace(std::shared_ptr<const Scene> scene) {
    auto edited = std::make_shared<const Model>(compile(std::move(scene), gust, brokenJoints));
    state = carryOver(*model, state, *edited, workspace());
    model = std::move(edited);
    standIn = standInOf(*model->scene);
    referee.follow(*model);
}

State RunningScene::observe(double time) const {
    return polhode::observe(*model, state, workspace(), time);
}

} // namespace polhode
