#pragma once

#include "physics/scene/scene.h"

#include <QString>

namespace polhode::ui {

class Document;

/// Of its bodies, tops, soft bodies, joints and forces.
std::vector<Id> idsIn(const Scene& scene);

/// A scene of the selected bodies, tops and soft bodies where they are now, with the forces on them
/// and the joints that hold them to each other or to the world.
Scene clippingOf(const Document& document);

/// Adds a scene's things under free names as one undo step, and selects them. They go beside any
/// things that stand in their very place. Throws `InputError`.
void addClipping(Document& document, Scene clipping, const QString& label);

} // namespace polhode::ui
