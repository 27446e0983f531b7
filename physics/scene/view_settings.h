#pragma once

#include "physics/core/channel.h"
#include "physics/core/math.h"

#include <optional>
#include <string>
#include <vector>

namespace polhode {

struct ChartSettings {
    std::string title;
    std::vector<Channel> channels;
    std::vector<Channel> against; ///< at most one, which takes the place of time
    bool logarithmic = false;     ///< the axis of values
    bool stacked = false;         ///< each curve lies on those before it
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

/// How a scene is shown. Nothing here changes a run.
struct ViewSettings {
    std::optional<CameraSettings> camera;
    std::vector<ChartSettings> charts; ///< spin, velocity and energy when empty
    bool operator==(const ViewSettings&) const = default;
};

} // namespace polhode
