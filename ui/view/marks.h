#pragma once

#include "physics/run/frame.h"
#include "ui/view/camera.h"
#include "ui/view/sketch.h"

#include <optional>
#include <vector>

namespace polhode::ui {

/// What a part of a mark is made of, which decides its colour.
enum class Ink { Steel, Brass, Mount, Motor, Rope, Coil, Guide, Force };

/// A solid part of a mark: a sphere, a box, a cylinder or a cone.
struct Piece {
    Shape shape;
    Pose pose;
    Ink ink = Ink::Steel;
    bool inFront = false; ///< of the bodies, in a flat diagram
};

/// A thin part of a mark.
struct Wire {
    std::vector<Vec3> points;
    double thickness = 0; ///< m
    Ink ink = Ink::Guide;
    bool arrow = false;
    bool onTop = false; ///< never hidden by a body
};

/// What stands for a joint or a force, in the world frame. It is drawn, and it takes clicks.
struct Mark {
    Id id = Id::World;
    std::vector<Piece> pieces;
    std::vector<Wire> wires;
    std::vector<Label> labels;
};

/// Of the joints, and of the forces that act at this instant.
std::vector<Mark> marksOf(const Frame& frame, const Camera& camera);

/// The joint or force that is drawn at a pixel, unless it is hidden by something at `depth`.
std::optional<Id> markAt(const Frame& frame, const Camera& camera, const QPointF& pixel,
                         double depth);

} // namespace polhode::ui
