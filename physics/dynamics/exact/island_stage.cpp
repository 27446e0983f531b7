#include "physics/dynamics/exact/island_stage.h"

namespace polhode {

void IslandStage::begin(const Island& island) {
    island_ = &island;
    time_ = island.time;
    beginTick(*island.model, *island.tickStart.state);
    bodies.clear();
    for (const Mover& mover : island.movers) {
        bodies.push_back(mover.kinematics());
    }
}

void IslandStage::moveTo(double elapsed) {
    time_ = island_->time + elapsed;
    for (std::size_t i = island_->dynamicCount; i < bodies.size(); ++i) {
        if (const Mover& mover = island_->movers[i]; mover.motion == Motion::Kinematic) {
            auto& [place, velocity] = bodies[i];
            place.position = mover.center() + elapsed * velocity.linear;
            if (!velocity.angular.isZero(0)) {
                place.rotation =
                    turned(mover.now.orientation, elapsed * velocity.angular).toRotationMatrix();
            }
        }
    }
}

void IslandStage::findLoads(std::span<Spatial> wrenches, Ledger& powers) const {
    const Stillness still(*this);
    for (std::size_t i = 0; const Mover& mover : island_->movers) {
        wrenches[i] =
            mover.laws.empty()
                ? Spatial()
                : mover.laws.loadOn(
                      {mover.index, *mover.model, *mover.state, bodies[i], time_, *this}, powers);
        ++i;
    }
}

} // namespace polhode
