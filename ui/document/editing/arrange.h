#pragma once

#include "physics/scene/scene.h"

#include <QString>

#include <span>

namespace polhode::ui {

class Document;

/// Of the things' own extents, as the scene places them. Those that have none are passed over.
Bounds placedBounds(const Scene& scene, std::span<const Id> ids);

/// Brings the things' middles into line with the first one's, along an axis.
void alignThings(Scene& scene, std::span<const Id> ids, int axis);
/// Spaces their middles evenly between the outermost two.
void distributeThings(Scene& scene, std::span<const Id> ids, int axis);

/// Adds a copy of the selection for each rigid move, as one undo step, and selects the copies.
/// Throws `InputError`.
void addMovedCopies(Document& document, std::span<const Pose> moves, const QString& label);

/// The moves that make a grid of a thing and its copies. One row is a line.
std::vector<Pose> gridMoves(int columns, const Vec3& across, int rows, const Vec3& along);
/// Likewise for a ring of `count` about an axis through `center`.
std::vector<Pose> ringMoves(int count, const Vec3& center, const Vec3& axis);

} // namespace polhode::ui
