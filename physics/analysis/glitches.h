#pragma once

#include "physics/analysis/least_squares.h"

namespace polhode {

/// The indices of values that lie far from their neighbours. It needs no model, so it can run
/// before the first fit, but it may mistake a sharp peak for a spike.
std::vector<std::size_t> findSpikes(std::span<const double> values);

/// Estimates the standard deviation of the noise on a smooth curve, from second differences.
double noiseOf(std::span<const double> values);

/// Rejects outliers from a converged `solver` and refits with `converge`, until the set of rejected
/// points stops changing. A glitch is a value that jumps away from the fitted curve by more than
/// noise or misfit explains.
void settleGlitches(LeastSquares& solver, std::span<const double> values,
                    const std::function<void()>& converge);

} // namespace polhode
