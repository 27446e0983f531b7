#pragma once

#include "physics/geometry/mesh_data.h"
#include "physics/scene/scene.h"

#include <QImage>
#include <QStringList>

namespace polhode::ui {

/// From its bytes, or else from the file that it names. Null if that fails.
QImage decoded(const Picture& picture);

/// A line for each texture or material that is missing, or that is not a picture.
QStringList pictureWarnings(const Scene& scene);

} // namespace polhode::ui
