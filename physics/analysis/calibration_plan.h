#pragma once

#include "physics/analysis/fit.h"
#include "physics/analysis/scene_number.h"
#include "physics/scene/scene.h"

namespace polhode {

/// Data that starts later than this (s) cannot be timed from the start of the run.
inline constexpr double latestDataStart = 86'400;

/// A scene parameter to be fitted. The search starts from its value in the scene.
struct Unknown {
    std::string path;       ///< "wheel.rigidbody.spin_drag"
    double low = -infinity; ///< the property's own range holds too
    double high = infinity;
};

/// A channel, and the data that it is to follow.
struct CalibrationTarget {
    Channel channel;
    Series data; ///< in order of time, counted from the start of the run
};

struct CalibrationPlan {
    std::vector<CalibrationTarget> targets;
    std::vector<Unknown> unknowns;
    Glitches glitches = Glitches::SetAside;
    /// Whether a time is fitted too, which is added to all of the data's times. Before the run
    /// starts, each channel keeps its first value.
    bool freeOffset = false;

    std::size_t pointCount() const;
};

/// Throws `InputError` if the plan lacks data, a channel or anything to vary.
void checkCalibrationPlan(const Scene& scene, const CalibrationPlan& plan);

std::vector<Channel> channelsOfTargets(const CalibrationPlan& plan);

/// With their ranges and starting values held to the plan's limits. Throws `InputError` for one
/// that cannot be tuned.
std::vector<SceneNumber> numbersOfUnknowns(const Scene& scene, const CalibrationPlan& plan);

} // namespace polhode
