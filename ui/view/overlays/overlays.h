#pragma once

#include "physics/scene/frame/frame.h"
#include "ui/document/display_units.h"
#include "ui/drawing/camera.h"
#include "ui/drawing/sketch.h"
#include "ui/drawing/theme.h"

#include <span>

namespace polhode::ui {

/// What is drawn besides the things themselves.
struct Overlays {
    bool grid = true;
    bool shadows = true;
    bool trails = true;
    bool axes = true;
    bool velocity = false;
    bool acceleration = false;
    bool forces = false;
    bool netForce = false;
    bool components = false; ///< of those arrows, along the axes of a grid or else of the world
    bool angularMomentum = false;
    bool centerOfMass = false;
    bool contacts = false;
    bool polhode = false;
    bool strain = false;
};

/// The arrows, points and paths that show the physics of the selection or, with nothing selected,
/// of the first few moving bodies.
Sketch physicsSketch(const Overlays& overlays, const Frame& frame, std::span<const Id> selection,
                     const Camera& camera, const ViewTheme& theme, const DisplayUnits& units);

} // namespace polhode::ui
