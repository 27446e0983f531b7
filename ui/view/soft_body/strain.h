#pragma once

#include "physics/scene/frame/soft_sample.h"
#include "ui/drawing/camera.h"
#include "ui/drawing/figure.h"

#include <QColor>

namespace polhode::ui {

/// Blue at -1 (squeezed), grey at 0 and red at 1 (stretched).
QColor strainColor(double share);

/// The 95th percentile of |strain|. The maximum would be set by a few springs beside a pin or a
/// cut, and would leave all the rest grey.
double highStrainIn(const SoftSample& sample);

/// The strain that is drawn fully red: 1, 2 or 5 times a power of ten. `present` is kept while it
/// still fits, so that the colours of a vibrating body do not jump.
double strainScaleFor(double greatest, double present);

/// A ribbon for each spring.
LiveMesh ribbonsOf(const SoftMesh& mesh);

/// Ribbon vertices relative to the centre of mass, facing the camera and coloured by strain.
std::vector<LiveVertex> ribbonVertices(const SoftSample& sample, const Camera& camera,
                                       double scale);

} // namespace polhode::ui
