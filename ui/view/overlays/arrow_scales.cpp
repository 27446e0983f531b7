#include "ui/view/overlays/arrow_scales.h"

#include "ui/document/everyday.h"

#include <algorithm>

namespace polhode::ui {
namespace {

/// The greatest weight is this long on the screen, and every other force is to that scale.
constexpr double unitArrowPixels = 72;
constexpr double momentumArrowPixels = 115;
constexpr double longestOverlayPixels = 190;

/// Free fall is this long, and so its arrow does not hide under that of the weight.
constexpr double freeFallArrowPixels = 50;
/// The speed of a fall through this many pixels is one unit arrow.
constexpr double referenceFallPixels = 60;

} // namespace

ArrowScales scalesFor(std::span<const BodySample> subjects, const Frame& frame,
                      const Camera& camera) {
    ArrowScales scales;
    double pixel = infinity;
    double weight = 0;
    double force = 0;
    double momentum = 0;
    double acceleration = 0;
    for (const BodySample& body : subjects) {
        if (const double size = camera.pixelSizeAt(body.centerOfMass); size > 0) {
            pixel = std::min(pixel, size);
            scales.velocity = std::min(scales.velocity, velocityArrowSeconds(body, camera));
        }
        momentum = std::max(momentum, body.angularMomentum.norm());
        acceleration = std::max(acceleration, body.acceleration.norm());
        if (body.motion == Motion::Dynamic) {
            weight = std::max(weight, body.mass * frame.world.freeFall.norm());
            force = std::max(force, body.mass * body.acceleration.norm());
        }
        for (const ForceSample& each : frame.forces) {
            force = each.on == body.id ? std::max(force, each.force.norm()) : force;
        }
    }
    scales.force = pixel * std::min(unitArrowPixels / weight, longestOverlayPixels / force);
    scales.angularMomentum = pixel * momentumArrowPixels / momentum;
    // With no weight to compare with, any acceleration is drawn at a length that can be seen.
    const double usual =
        frame.world.freeFall.isZero(0) ? acceleration / 2 : frame.world.freeFall.norm();
    scales.acceleration =
        pixel * std::min(freeFallArrowPixels / usual, longestOverlayPixels / acceleration);
    return scales;
}

double velocityArrowSeconds(const BodySample& body, const Camera& camera) {
    const double fall = referenceFallPixels * camera.pixelSizeAt(camera.settings().target);
    return camera.pixelSizeAt(body.centerOfMass) *
           std::min(unitArrowPixels / std::sqrt(2 * everydayGravity * fall),
                    longestOverlayPixels / body.velocity.norm());
}

} // namespace polhode::ui
