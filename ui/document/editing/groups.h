#pragma once

#include "physics/scene/scene.h"

#include <span>
#include <string>
#include <vector>

namespace polhode::ui {

/// A solid thing's own group. Any other is in the group that holds all that it refers to. Empty for
/// none.
std::string groupOf(const Scene& scene, Id id);

/// These things, and all others that share a group with one of them.
std::vector<Id> withWholeGroups(const Scene& scene, std::span<const Id> ids);

/// `stem` if no group has that name, or else "stem 2", "stem 3" and so on.
std::string freeGroupName(const Scene& scene, const std::string& stem);

/// An empty name takes them out of their groups.
void setGroup(Scene& scene, std::span<const Id> ids, const std::string& name);

/// For copies that are about to be added to `scene`. The copy of a whole group becomes a new group,
/// and the copy of a part stays in the old one.
void regroupCopies(const Scene& scene, std::span<Scene> copies);

} // namespace polhode::ui
