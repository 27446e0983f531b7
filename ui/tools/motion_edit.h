#pragma once

#include "physics/run/command.h"

namespace polhode::ui {

class Document;

/// Whether a change to this thing's motion goes to the run and leaves the scene alone. Scenery has
/// no motion of its own, so its placement is always the scene's.
bool changesOnlyRun(const Document& document, Id id);

/// Makes it part of how the scene starts.
void setStartingMotion(Scene& scene, const SetMotion& motion);

/// Freezes a body or a top, or releases a frozen one. Scenery stays as it is.
void toggleFrozen(Document& document, Id id);

} // namespace polhode::ui
