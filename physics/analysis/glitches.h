#pragma once

#include "physics/analysis/least_squares.h"

namespace polhode {

/// The indices of values that stand far off their neighbours. It needs no model, and so lets a
/// first fit be made; but it may take a sharp peak for a spike.
std::vector<std::size_t> findSpikes(std::span<const double> values);

/// The deviation of the noise on a smooth curve, from how far each value is off its neighbours.
double noiseOf(std::span<const double> values);

/// Calls `converge` again until the points that a converged `solver` ignores are the glitches of
/// its own curve: values that leap off it, by more than noise or misfit explains.
void settleGlitches(LeastSquares& solver, std::span<const double> values,
                    const std::function<void()>& converge);

} // namespace polhode
