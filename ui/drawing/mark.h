#pragma once

#include "physics/core/dimension.h"
#include "ui/drawing/sketch.h"

namespace polhode::ui {

/// What a part of a mark is made of, which decides its colour.
enum class Ink {
    Steel,
    Brass,
    Mount,
    Motor,
    Rope,
    Coil,
    Guide,
    Force,
    Water,
    Scale,
    Ruling,
    Light
};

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

/// A number that is written in the user's units.
struct MarkReading {
    QString name;
    double si = 0;
    Dimension dimension = Dimension::None;
    std::string unit; ///< preferred to the user's, if given
};

/// A label, followed by each of these readings on a line of its own.
struct Caption {
    Label label;
    std::vector<MarkReading> readings;
};

/// What stands for a joint, a force or an instrument, in the world frame. It is drawn, and it takes
/// clicks.
struct Mark {
    Id id = Id::World;
    std::vector<MarkPiece> pieces;
    std::vector<Wire> wires;
    std::vector<Label> labels;
    std::vector<Caption> captions;
};

} // namespace polhode::ui
