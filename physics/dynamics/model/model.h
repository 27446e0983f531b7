#pragma once

#include "physics/dynamics/model/body_models.h"
#include "physics/dynamics/model/force_laws.h"
#include "physics/dynamics/model/soft_body/soft_body_model.h"
#include "physics/joints/joint_model.h"
#include "physics/scene/scene.h"
#include "physics/scene/soft_body/soft_nodes.h"

#include <map>
#include <memory>
#include <vector>

namespace polhode {

class LiveValues;

/// The live formulas of bodies, or of joints, by their indices in the model.
using LiveValuesByIndex = std::map<int, std::shared_ptr<const LiveValues>>;

/// A joint with an end on a soft body. Such an end has no rigid body in `joint`, and no anchor.
struct SoftJointModel {
    struct End {
        int softBody = -1; ///< if this end is on one
        SoftPoint point;
    };

    JointModel joint;
    std::array<End, 2> ends;
};

/// A scene, compiled for stepping. It is constant, and shared by every copy of a run.
struct Model {
    std::shared_ptr<const Scene> scene;
    World world;
    BodyModels bodies;

    std::vector<SoftBodyModel> softBodies; ///< the scene's soft bodies
    std::vector<JointModel> joints;        ///< between rigid bodies and the world
    std::vector<SoftJointModel> softJoints;
    ForceLaws laws;
    std::vector<std::pair<int, int>> ignoredPairs;   ///< of bodies, sorted, the lower index first
    std::vector<std::pair<Id, Id>> ignoredSoftPairs; ///< likewise, with a soft body in each
    std::vector<int> breakableJoints;
    LiveValuesByIndex steering; ///< the velocities of kinematic bodies
    LiveValuesByIndex motorSpeeds;
    LiveValuesByIndex restLengths;

    /// Whether a joint keeps two bodies from touching.
    bool ignores(int a, int b) const;
    /// The same for a soft body and any other.
    bool ignoresSoft(Id a, Id b) const;

    /// A top needs the exact step's recoil, and at its spin the approximate step would save
    /// nothing.
    bool isAlwaysApproximate(int body) const {
        return world.accuracy == Accuracy::Fast && !bodies[body].isTop;
    }

    /// The acceleration of the uniform fields, less what a planar world forbids (m/s^2).
    Vec3 freeFall() const {
        return laws.uniformAcceleration().cwiseProduct(Vec3(1, world.planar ? 0 : 1, 1));
    }
};

/// The factor on every step rule and tolerance.
inline double finenessOf(const World& world) {
    return world.accuracy == Accuracy::Fine ? 0.25 : 1;
}

/// All but the force laws, which `compile` adds. Throws `InputError` for what cannot be simulated.
Model compileThings(std::shared_ptr<const Scene> scene, const World& world,
                    std::span<const Id> broken = {});

/// The material that acts between two.
Material mix(const Material& a, const Material& b, const World& world);
Material mix(const Piece& a, const Piece& b, const World& world);

} // namespace polhode
