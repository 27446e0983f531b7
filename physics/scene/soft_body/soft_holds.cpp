#include "physics/scene/soft_body/soft_holds.h"

#include "physics/core/error.h"
#include "physics/scene/formula/formulas.h"

#include <fmt/format.h>

namespace polhode {

void checkSoftHolds(const Scene& scene) {
    for (const SoftBody& body : scene.softBodies) {
        for (const Joint& joint : scene.joints) {
            if (joint.a != body.id && joint.b != body.id) {
                continue;
            }
            const Formula* length = formulaAt(scene, joint.id, "rest_length");
            if (joint.is<Track>() || joint.strength < infinity ||
                (length != nullptr && length->live)) {
                throw InputError(joint.name,
                                 fmt::format("a joint on the soft body \"{}\" cannot be a track, "
                                             "break, or have a live rest length",
                                             body.name));
            }
            if (joint.is<Weld>() || joint.is<Hinge>() || joint.is<Slider>()) {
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
