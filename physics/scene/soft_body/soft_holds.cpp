#include "physics/scene/soft_body/soft_holds.h"

#include "physics/core/error.h"

#include <fmt/format.h>

namespace polhode {

void checkSoftHolds(const Scene& scene) {
    for (const SoftBody& body : scene.softBodies) {
        for (const Joint& joint : scene.joints) {
            if ((joint.a == body.id || joint.b == body.id) &&
                (joint.is<Weld>() || joint.is<Hinge>() || joint.is<Slider>())) {
                throw InputError(joint.name + ".type",
                                 fmt::format("a point of the soft body \"{}\" has no orientation "
                                             "to hold; use a ball joint, or several",
                                             body.name));
            }
        }
        for (const Force& force : scene.forces) {
            if (force.body == body.id && force.frame == ForceFrame::Body) {
                throw InputError(force.name + ".frame",
                                 fmt::format("the soft body \"{}\" has no one orientation for a "
                                             "force to turn with; use \"world\"",
                                             body.name));
            }
        }
    }
}

} // namespace polhode
