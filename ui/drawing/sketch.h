#pragma once

#include "physics/scene/instrument/instrument.h"
#include "physics/scene/scene.h"

#include <QColor>
#include <QString>

#include <memory>
#include <optional>
#include <vector>

namespace polhode::ui {

/// A line through points of the world, of an even width on the screen.
struct Stroke {
    std::vector<Vec3> points;
    QColor color;
    double width = 2;   ///< pixels
    bool fades = false; ///< to nothing at its first point
    bool arrow = false; ///< at its last point
    bool onTop = false; ///< never hidden by a body
};

/// Plain text beside a point of the world.
struct Label {
    Vec3 point = Vec3::Zero();
    QString text;
    QColor color;             ///< of its badge; the theme's when invalid
    Vec3 away = Vec3::Zero(); ///< the side of the point that it stands on; up and right when zero
    /// As a scale's numbers: it has no badge, and is left out where it would have to be moved.
    bool plain = false;
};

/// What is drawn besides the scene itself.
struct Sketch {
    std::shared_ptr<const Scene> ghosts; ///< its things are drawn as placed, and translucent
    std::vector<Stroke> strokes;
    std::vector<Label> labels;
    std::optional<Instrument> instrument; ///< one that is about to be added
};

} // namespace polhode::ui
