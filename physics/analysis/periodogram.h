#pragma once

#include "physics/core/series.h"

namespace polhode {

/// The angular frequencies of the highest peaks in the spectrum of `data` less its mean, highest
/// first. Its times must be in order and not all the same, but may be uneven.
std::vector<double> strongestFrequencies(const Series& data, std::size_t count);

} // namespace polhode
