#pragma once

#include <cstddef>
#include <span>

namespace polhode {

/// How many times larger the errors of a fit are than they would be if each residual were
/// independent of the next. Smoothing, as of a spin that is read from a video, makes them alike.
double errorInflation(std::span<const double> values, std::span<const double> curve,
                      std::span<const std::size_t> ignored);

} // namespace polhode
