#pragma once

#include "physics/run/simulation/command.h"
#include "physics/scene/things.h"

namespace polhode::ui {

class Document;

/// Whether a change to this thing's motion goes to the run and leaves the scene alone. Scenery has
/// no motion of its own, so its placement is always the scene's.
bool changesOnlyRun(const Document& document, Id id);

/// Freezes a body or a top, or releases a frozen one. Scenery stays as it is.
void toggleFrozen(Document& document, Id id);

} // namespace polhode::ui
