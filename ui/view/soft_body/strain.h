#pragma once

#include "physics/scene/frame/soft_sample.h"
#include "ui/drawing/camera.h"
#include "ui/drawing/figure.h"

#include <QColor>

namespace polhode::ui {

/// Blue at -1 (squeezed), grey at 0 and red at 1 (stretched).
QColor strainColor(double share);

/// In size, leaving out the few springs beside a pin or a cut that would leave all the rest grey.
double highStrainIn(const SoftSample& sample);

/// The strain that is fully red: 1, 2 or 5 times a power of ten. The `present` one is kept while it
/// serves, so that the colours of a body that shakes do not jump.
double strainScaleFor(double greatest, double present);

/// A ribbon for each spring.
Weave ribbonsOf(const SoftMesh& mesh);

/// From the centre of mass, turned to the eye, and coloured by strain.
std::vector<LiveVertex> ribbonVertices(const SoftSample& sample, const Camera& camera,
                                       double scale);

} // namespace polhode::ui
