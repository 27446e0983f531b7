#pragma once

#include "ui/drawing/camera.h"

#include <QSize>

namespace polhode::ui {

/// How one picture is taken. Lines and type are sized in the pixels of the camera's viewport, so
/// they grow as that shrinks against `pixels`.
struct Shot {
    Camera camera;
    QSize pixels;
    bool isExport = false; ///< it leaves out the selection's outline and the tool's handles

    double pixelRatio() const { return pixels.height() / camera.viewport().height(); }
};

} // namespace polhode::ui
