#pragma once

#include "physics/scene/top/top.h"

namespace polhode::ui {

class Document;

// Each takes a top from the workshop into the open scene, as one undo step. Each throws
// `InputError`, and then nothing has changed.

/// Sets it down at a free place, in the stadium if there is one, with a usual launch; and selects
/// it.
void addBuiltTop(Document& document, const Top& built);

/// Gives a top of the scene the name, the parts and the colour of `built`. Its launch stays, but
/// for the height that its new tip needs.
void refitTop(Document& document, Id id, const Top& built);

} // namespace polhode::ui
