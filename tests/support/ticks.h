#pragma once

#include "physics/dynamics/model/energy.h"
#include "physics/dynamics/step/compile.h"
#include "physics/dynamics/step/edits.h"
#include "physics/dynamics/step/step.h"

#include <map>
#include <memory>

namespace polhode::test {

/// It exerts nothing, but always says that it is about to. That keeps every island with RATTLE, and
/// changes none of its steps.
class RattleOnly final : public ForceLaw {
public:
    RattleOnly() : ForceLaw(Account::Drive, std::nullopt) {}
    Load loadOn(const Subject& /*body*/) const override { return {}; }
    double nextSwitch(const Subject& body) const override { return body.time + tickLength; }
};

inline Model compiled(Scene scene) {
    return compile(std::make_shared<const Scene>(std::move(scene)));
}

inline Model byRattle(Scene scene) {
    scene.world.accuracy = Accuracy::Fine;
    Model model = compiled(std::move(scene));
    model.laws.add<RattleOnly>();
    return model;
}

inline double residualOf(const Model& model, const State& state) {
    return totalEnergy(model, state) + state.ledger.lost() - state.ledger.work() -
           state.startingEnergy;
}

/// A run of whole ticks, which counts the integrators that took its last body.
struct Ticks {
    State state;
    double residual = 0;
    std::map<Integrator, double> shares;

    Ticks(const Model& model, int count) : Ticks(model, startingState(model), count) {}
    Ticks(const Model& model, State start, int count) : state(std::move(start)) {
        state.maySleep = false;
        Workspace workspace;
        for (int tick = 0; tick < count; ++tick) {
            step(model, state, workspace);
            shares[last().activity.integrator] += 1.0 / count;
        }
        residual = residualOf(model, state);
    }
    const BodyState& last() const { return state.bodies.back(); }
    double shareOf(Integrator integrator) const {
        return shares.contains(integrator) ? shares.at(integrator) : 0;
    }
};

} // namespace polhode::test
