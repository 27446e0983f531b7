#pragma once

#include "ui/video_analysis/spin/phase_lock.h"
#include "ui/video_analysis/spin/rolling_shutter.h"

#include <functional>
#include <optional>

// Aliases differ only in what happens between frames. Two things see a little of that, as both are
// proportional to the true spin: the skew of a rolling shutter, and the blur. Their factors are not
// known, so each tells the alias only by how it changes as the top slows.

namespace polhode::vision {

struct AliasClues {
    std::vector<SkewSample> skews;
    std::vector<PatternStrength> strengths;
};

/// The angle that is turned in a tick, by the alias that ends slowest; none in a gap.
using StepAt = std::function<std::optional<double>(int frame)>;

// Each gives the number of periods to add to those steps, if one fits far better than any other.

std::optional<int> aliasFromSkew(const AliasClues& clues, const StepAt& stepAt, double period);
std::optional<int> aliasFromBlur(const AliasClues& clues, const StepAt& stepAt, double period);

} // namespace polhode::vision
