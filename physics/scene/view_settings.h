#pragma once

#include "physics/core/channel.h"
#include "physics/core/math.h"

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace polhode {

/// What the legend calls one curve.
struct CurveLabel {
    std::vector<Channel> channel; ///< at most one
    std::string text;

    bool operator==(const CurveLabel&) const = default;
};

/// The ends of an axis, in SI units. An absent one fits the curves.
struct AxisLimits {
    std::optional<double> from;
    std::optional<double> to;

    bool operator==(const AxisLimits&) const = default;
};

struct ChartSettings {
    std::string title;
    std::vector<Channel> channels;
    std::vector<Channel> against; ///< at most one, which takes the place of time
    bool logarithmic = false;     ///< the axis of values
    bool stacked = false;         ///< each curve lies on those before it
    std::vector<CurveLabel> labels;
    AxisLimits vertical;
    AxisLimits horizontal;
    bool operator==(const ChartSettings&) const = default;
};

struct CameraSettings {
    Vec3 target = Vec3::Zero();
    double distance = 1;
    double azimuth = -pi / 2; ///< of the eye, seen from the target
    double elevation = pi / 6;
    bool orthographic = false;
    bool operator==(const CameraSettings&) const = default;
};

/// What the author of a lesson puts before a pupil. A property goes by its thing and its keys, as a
/// channel does.
struct Lesson {
    std::vector<Channel> sliders; ///< the values of parameters
    std::vector<Channel> meters;
    std::vector<Channel> hidden; ///< properties
    bool locked = false;
    bool isOwnCopy = false; ///< a pupil saved it, so saving again overwrites nobody's handout
    std::string answer;

    bool operator==(const Lesson&) const = default;
};

/// How a scene is shown. Nothing here changes a run.
struct ViewSettings {
    std::optional<CameraSettings> camera;
    std::vector<ChartSettings> charts; ///< spin, velocity and energy when empty
    std::optional<Lesson> lesson;
    bool operator==(const ViewSettings&) const = default;
};

/// Takes these channels off every chart, and out of the meters of a lesson. A label goes when its
/// curve has gone.
void removeChannels(ViewSettings& view, const std::function<bool(const Channel&)>& isGone);

struct Table;
const Table& viewTable();

} // namespace polhode
