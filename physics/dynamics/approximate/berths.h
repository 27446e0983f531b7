// Soft bodies, and bodies that formulas steer, move in ways that are known only a tick ahead. A
// longer stride gives each a "berth": a box that no dynamic body can reach in that time. The stride
// ends early if one is about to leave its berth.
#pragma once

#include "physics/dynamics/model/model.h"
#include "physics/dynamics/model/state.h"

#include <functional>
#include <optional>
#include <vector>

namespace polhode {

/// For a stride of this many ticks. Returns nothing if one of them has to do with a dynamic body,
/// or if a formula drives an approximate body's joint. The stride must then be one tick long.
/// `reachOf(body)` bounds how far its surface may move.
std::optional<std::vector<Bounds>> findBerths(const Model& model, const State& state, int ticks,
                                              const std::function<double(int)>& reachOf);

/// Whether each will stay within `State::berths` for the coming tick.
bool keepToBerths(const Model& model, const State& state);

} // namespace polhode
