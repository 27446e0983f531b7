#pragma once

#include "ui/drawing/camera.h"
#include "ui/drawing/draw_list.h"
#include "ui/drawing/theme.h"

namespace polhode::ui {

/// A length in the unit that suits it: "2.5 cm".
QString lengthText(double metres);

/// The axis whose knob `Legends::axes` draws at this pixel.
std::optional<int> axisKnobAt(const Camera& camera, const QPointF& pixel);

/// Where a label is drawn, unless it has to give way to another.
QRectF boxOf(const Label& label, const Camera& camera, const QFont& font);

/// Paints the small flat things that lie over the scene.
class Legends {
public:
    Legends(const Camera& camera, const ViewTheme& theme, double pixelRatio)
        : camera_(camera), theme_(theme), pixelRatio_(pixelRatio) {}

    /// The world's axes, in the bottom left corner.
    Sprite axes() const;
    /// A bar as long as a grid square is at the target, in the bottom right corner.
    Sprite scaleBar(double gridSpacing) const;
    /// The colours of strain from -`scale` to `scale`, above the scale bar.
    Sprite strainKey(double scale) const;
    /// The wind's direction and speed, above the axes.
    Sprite wind(const Scene& scene) const;
    /// A label that would cover an earlier one steps down past it.
    std::vector<Sprite> labels(const std::vector<Label>& labels) const;

private:
    Sprite label(const Label& label) const;
    QImage blank(const QSizeF& size) const;

    const Camera& camera_;
    const ViewTheme& theme_;
    double pixelRatio_;
};

} // namespace polhode::ui
