#pragma once

#include "physics/scene/property_path.h"

namespace polhode::ui {

// What is added or changed in the inspector starts out valid, and about as big as its body.

/// Gives a shape or a joint another type. `type` is the slot of its "type" key.
void changeType(Scene& scene, const Slot& type, const std::string& word);

/// Adds a list's next child, an optional group, or an optional value such as limits.
void addStarter(Scene& scene, Id thing, Node owner, const Property& row);

/// Takes away what `addStarter` adds. `index` is within a list.
void removePart(Node owner, const Property& row, std::size_t index);

/// Leaves a joint's length, or the place of its pivot in b, to the way things are placed.
void forgetPlacement(Joint& joint);

} // namespace polhode::ui
