#include "physics/run/watch/precession_gauge.h"

#include <algorithm>

namespace polhode {
namespace {

/// Each stage moves this share of the way in a tick, so it lags by 20 ms. Three of them leave a
/// ten-thousandth of a nod at 170 Hz.
constexpr double stageShare = 0.05;
/// Under this lean (rad) a top sleeps, and what is left of its nod would swamp the reading.
constexpr double sleepingLean = 1e-3;

} // namespace

void PrecessionGauge::follow(const Model& model, const State& state) {
    std::vector<Reading> readings;
    auto kept = readings_.begin(); // edits seldom change the order
    for (std::size_t body = model.scene->bodies.size(); body < model.bodies.size(); ++body) {
        const Id top = model.bodies.idOf(body);
        if (kept == readings_.end() || kept->top != top) {
            kept = std::ranges::find(readings_, top, &Reading::top);
        }
        const Vec3& momentum = state.bodies[body].velocity.momentum;
        readings.push_back({top, body,
                            kept != readings_.end() ? (kept++)->stages
                                                    : std::array{momentum, momentum, momentum}});
    }
    readings_ = std::move(readings);
}

void PrecessionGauge::read(const State& state) {
    for (Reading& reading : readings_) {
        const Vec3* input = &state.bodies[reading.body].velocity.momentum;
        for (Vec3& stage : reading.stages) {
            stage += stageShare * (*input - stage);
            input = &stage;
        }
    }
}

void PrecessionGauge::fill(Frame& frame) const {
    for (const auto& [top, body, stages] : readings_) {
        const Vec2 now = stages[2].head<2>();
        const Vec2 before = (now - stageShare * stages[1].head<2>()) / (1 - stageShare);
        const bool leans = now.norm() > sleepingLean * stages[2].norm() &&
                           !frame.bodies[body].angularMomentum.isZero(0);
        const double turn =
            math::atan2(before.x() * now.y() - before.y() * now.x(), before.dot(now));
        frame.bodies[body].slowPrecession = leans ? turn / tickLength : 0;
    }
}

} // namespace polhode
