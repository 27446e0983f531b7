#pragma once

// How any thing is shown and edited. Each call goes to its kind's `ThingLook`. The world and the
// match are no things, but the first few functions take them too.

#include "physics/scene/frame/frame.h"
#include "physics/scene/property_path.h"
#include "ui/drawing/camera.h"
#include "ui/drawing/mark.h"

#include <QIcon>

namespace polhode::ui {

/// A small silhouette of a thing, in its colour.
QIcon badgeOf(const Scene& scene, Id id);

/// "Top", "Body", "Scenery" and so on.
QString kindOf(const Scene& scene, Id id);

/// Every thing of the scene, as the outline lists them.
std::vector<Id> outlineOrderOf(const Scene& scene);

/// A channel that the inspector shows as a live value.
struct Readout {
    std::string quantity;
    QString label;
};

/// It may hold channels that this one thing lacks, as a rod has no angle.
std::vector<Readout> readoutsOf(const Scene& scene, Id id);

/// Whether the inspector leaves out the row at these keys.
bool hidesRow(const Scene& scene, Id id, std::string_view keys);

/// What is drawn for the things that are not solids, such as joints and forces.
std::vector<Mark> marksOf(const Frame& frame, const Camera& camera);

// What is added or changed in the inspector starts out valid, and about as big as its body.

/// Gives a shape, a joint or a soft body another type. `type` is the slot of its "type" key.
void changeType(Scene& scene, const Slot& type, const std::string& word);

/// Adds a list's next child, an optional group, or an optional value such as limits.
void addStarter(Scene& scene, Id id, Node owner, const Property& row);

/// Takes away what `addStarter` adds. `index` is within a list.
void removePart(Node owner, const Property& row, std::size_t index);

/// Follows a change of the body that a thing refers to by this key.
void reattach(Scene& scene, Id id, std::string_view key);

} // namespace polhode::ui
