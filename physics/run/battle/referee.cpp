#include "physics/run/battle/referee.h"

#include "physics/core/invariant.h"
#include "physics/dynamics/model/body_motion.h"

#include <algorithm>

namespace polhode {

void Referee::follow(const Model& model) {
    const Scene& scene = *model.scene;
    if (!scene.match) {
        *this = {};
        return;
    }
    stadium_ = model.bodies.indexOf(scene.match->stadium);
    limits_ = StadiumLimits(scene.bodies.at(stadium_));
    const auto isGone = [&](Id top) { return findById(scene.tops, top) == nullptr; };
    std::erase_if(standing_.out, [&](const Elimination& out) { return isGone(out.top); });
    if (standing_.verdict && standing_.verdict->winner && isGone(*standing_.verdict->winner)) {
        standing_.verdict.reset();
    }
}

void Referee::judge(const Model& model, const State& state, double time) {
    require(isWatching(), "a match is under way");
    callEliminations(model, state, time);
    const Scene& scene = *model.scene;
    const std::size_t stillIn = scene.tops.size() - standing_.out.size();
    if (stillIn == 1 && !standing_.out.empty()) {
        // If the last rivals went out together, an over finish among them is what counts.
        const bool over = std::ranges::any_of(standing_.out, [&](const Elimination& out) {
            return out.time == standing_.out.back().time && out.finish == Finish::Over;
        });
        const auto winner =
            std::ranges::find_if(scene.tops, [&](const Top& top) { return !isOut(top.id); });
        standing_.verdict = {winner->id, over ? Finish::Over : Finish::Spin, time,
                             state.hits.count};
    } else if (stillIn == 0 || time >= scene.match->timeLimit) {
        standing_.verdict = {std::nullopt, Finish::Draw, time, state.hits.count};
    }
}

bool Referee::isOut(Id top) const {
    return std::ranges::find(standing_.out, top, &Elimination::top) != standing_.out.end();
}

void Referee::callEliminations(const Model& model, const State& state, double time) {
    const Pose stadium = poseOf(model.bodies[stadium_], state.bodies[stadium_]);
    for (std::size_t i = model.scene->bodies.size(); i < state.bodies.size(); ++i) {
        const BodyState& top = state.bodies[i];
        const bool over = !limits_.holds(model.scene->bodies[stadium_], stadium, top.center);
        const double spin = top.velocity.angular.dot(top.orientation * Vec3::UnitZ());
        if ((over || std::abs(spin) < model.scene->match->stopSpin) &&
            !isOut(model.bodies.idOf(i))) {
            standing_.out.push_back(
                {model.bodies.idOf(i), over ? Finish::Over : Finish::Spin, time});
        }
    }
}

} // namespace polhode
