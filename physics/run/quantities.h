#pragma once

#include "physics/run/channels.h"

#include <functional>

namespace polhode {

/// Computes one quantity. `subject` indexes the frame's list of that kind.
using QuantityReader = std::function<double(const Frame& frame, std::size_t subject)>;

/// Row by row as in `quantityTable()`.
std::span<const QuantityReader> quantityReaders();

} // namespace polhode
