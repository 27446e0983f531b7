#pragma once

#include "physics/scene/frame/frame.h"
#include "ui/drawing/camera.h"

#include <span>

namespace polhode::ui {

/// The length in the world (m) of an arrow for one SI unit. All the arrows of a kind share it.
struct ArrowScales {
    double force = 0;
    double velocity = infinity;
    double angularMomentum = 0;
    double acceleration = 0;
};

/// Such that the longest arrow on any of these bodies fits the view.
ArrowScales scalesFor(std::span<const BodySample> subjects, const Frame& frame,
                      const Camera& camera);

/// How long a body's velocity arrow is drawn for each m/s (s). A fast body's is cut down to fit.
double velocityArrowSeconds(const BodySample& body, const Camera& camera);

} // namespace polhode::ui
