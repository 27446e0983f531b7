#pragma once

#include <vector>

namespace polhode::ui {

/// The range of an axis, with a tick at each multiple of its step.
struct Scale {
    double low = 0;
    double high = 1;
    double step = 1;
    bool operator==(const Scale&) const = default;
};

/// The multiples of its step that lie within it.
std::vector<double> ticksOf(const Scale& scale);

/// The least of 1, 2 and 5 times a power of ten that is at least `least`.
double roundStep(double least);

/// Holds `low` to `high` in round numbers, with about `steps` steps or fewer. Values that differ
/// only by noise get a range wide enough to draw them as a flat line.
Scale valueScale(double low, double high, int steps);

/// From 0 to beyond `time`. It grows in rare jumps, so that a live curve holds still.
Scale timeScale(double time);

/// To two significant digits, so that what is dragged out reads well in the inspector.
double tidied(double value);

} // namespace polhode::ui
