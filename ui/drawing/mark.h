#pragma once

#include "ui/drawing/sketch.h"

namespace polhode::ui {

/// What a part of a mark is made of, which decides its colour.
enum class Ink { Steel, Brass, Mount, Motor, Rope, Coil, Guide, Force, Water };

/// A solid part of a mark: a sphere, a box, a cylinder or a cone.
struct MarkPiece {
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
    std::vector<MarkPiece> pieces;
    std::vector<Wire> wires;
    std::vector<Label> labels;
};

} // namespace polhode::ui
