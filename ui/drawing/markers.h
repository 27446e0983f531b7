#pragma once

#include "ui/drawing/camera.h"
#include "ui/drawing/sketch.h"

// Small marks that face the camera and keep their size on the screen.

namespace polhode::ui {

std::vector<Vec3> ringLine(const Vec3& center, double radiusPixels, const Camera& camera);

/// A filled square that no body hides.
Stroke squareMarker(const Vec3& center, double sidePixels, const QColor& color,
                    const Camera& camera);

} // namespace polhode::ui
