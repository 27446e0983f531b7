#pragma once

#include "physics/scene/scene.h"

#include <QColor>

#include <cstddef>
#include <span>

namespace polhode::ui {

/// A thing's colour in the view, the outline and the charts: its own, or one from a palette that
/// reads in light and dark and to colour-blind eyes. Scenery is grey.
QColor colorOf(const Scene& scene, Id id);

/// Of the marks of hits, on the timeline and the charts.
inline constexpr QColor hitColor(226, 110, 24);

/// The palette in order, round and round.
QColor paletteColor(std::size_t index);

/// For a new thing to keep: the palette's colour that the scene uses least.
Color freshColor(const Scene& scene);

inline QColor toQColor(const Color& color) {
    return {color.red, color.green, color.blue};
}

/// Multiplies its alpha.
QColor withOpacity(QColor color, double opacity);

/// Gives a new colour to each of these things that moves and shares its colour with another, so
/// that their curves can be told apart. A crowd keeps its colours.
void giveOwnColors(Scene& scene, std::span<const Id> ids);

/// Writes out each picked colour that would change if the scene were saved and opened, which
/// renumbers its things.
void pinColors(Scene& scene);

} // namespace polhode::ui
