#pragma once

#include "physics/scene/scene.h"

#include <QIcon>
#include <QString>

namespace polhode::ui {

/// A small silhouette of a thing, in its colour.
QIcon badgeOf(const Scene& scene, Id id);

/// "Top", "Body", "Scenery" and so on.
QString kindOf(const Scene& scene, Id id);

} // namespace polhode::ui
