#pragma once

#include "ui/drawing/camera.h"
#include "ui/drawing/draw_list.h"
#include "ui/view/gl/quality.h"

#include <QRectF>

#include <optional>

namespace polhode::ui {

/// Finds where the solids and grounds of a picture differ from those of the last. While the camera
/// is still, that is mostly a small part of it.
class Damage {
public:
    /// What every pixel depends on, beside the list and the camera.
    struct Conditions {
        QSize pixels;
        Quality quality;
        double shadowTexel; ///< its width (m); 0 with no shadows
        bool underStrokes;  ///< whether strokes will need the picture's depth and translucent layer

        bool operator==(const Conditions&) const = default;
    };

    /// The parts of the view to draw again, which do not overlap. They may be all of it, or none.
    std::vector<QRectF> update(const DrawList& list, const Camera& camera,
                               const Conditions& conditions);

private:
    struct Backdrop {
        Conditions conditions;
        CameraSettings camera;
        QSizeF viewport;
        QColor background;
        QColor selectionColor;
        double gridSpacing;
        std::vector<Ground> grounds;
        std::vector<qint64> textureVersions;

        bool operator==(const Backdrop&) const = default;
    };

    std::optional<std::vector<QRectF>> movedParts(const DrawList& list, const Camera& camera,
                                                  double shadowTexel) const;

    std::optional<Backdrop> backdrop_;
    std::vector<Solid> solids_;
};

} // namespace polhode::ui
