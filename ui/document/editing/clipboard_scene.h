#pragma once

#include "physics/scene/scene.h"
#include "physics/scene/things.h"

#include <QString>

namespace polhode::ui {

class Document;

/// From one copy to the next, in their widths: a gap shows that there are two.
inline constexpr double copyPitch = 1.25;

/// A scene of the selected bodies, tops and soft bodies where they are now, with the forces on them
/// and the joints that hold them to each other or to the world.
Scene copyOfSelection(const Document& document);

/// Adds a scene's things under free names as one undo step, and selects them. They go beside any
/// things that stand in their very place. Throws `InputError`.
void pasteScene(Document& document, Scene copies, const QString& label);

} // namespace polhode::ui
