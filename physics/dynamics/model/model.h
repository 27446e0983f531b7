#pragma once

#include "physics/dynamics/model/envelope.h"
#include "physics/dynamics/model/force_laws.h"
#include "physics/dynamics/model/rotor.h"
#include "physics/dynamics/model/soft_body/soft_body_model.h"
#include "physics/geometry/bounds_tree.h"
#include "physics/geometry/contact/collider.h"
#include "physics/geometry/silhouette.h"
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

/// How far a layer turns the normal of a hit: the mean and the deviation of its draws.
struct Blades {
    double attack = 0;
    double spread = 0;
};

struct ArcadeModel {
    Arcade settings;
    double tipRadius = 0;
};

/// A collider with what it is made of. It is placed relative to its body's centre of mass.
struct Piece {
    Collider collider;
    Material material;
    std::optional<Blades> blades; ///< of a top's layer; a shaped one's turn no hit
    bool glides = false;          ///< an arcade top's driver, on which no friction acts
};

/// How far a body's turning can move its surface. Turning that only slides the surface within
/// itself, as a top's spin does, does not count.
struct Sweep {
    double tilting = 0;   ///< m for each radian about the body's x or y
    double spinning = 0;  ///< m for each radian about its z
    double enveloped = 0; ///< the part of `spinning` that stays within its envelopes
};

/// How a medium acts on a body, for each kg/m^3 of its density.
struct DragFactors {
    double form = 0; ///< Cd / 2
    double spin = 0; ///< Cm r^5 / 2
    double lift = 0; ///< Cl pi r^3 / 2
};

/// What stays the same about a body or top throughout a run.
struct BodyModel {
    Id id = Id::World;
    double mass = 0; ///< zero for scenery
    Vec3 center = Vec3::Zero();
    Rotor rotor;
    bool isTop = false;
    bool isBall = false;               ///< its only piece is a ball about its centre of mass
    std::optional<ArcadeModel> arcade; ///< such a top is held upright

    std::vector<Piece> pieces;
    std::vector<Envelope> envelopes; ///< of each part of a top that has a shaped one
    BoundsTree pieceTree;
    Bounds bounds;
    double radius = 0; ///< of a ball about the centre of mass that holds every piece
    Sweep sweep;
    double rockingRate = 0; ///< of its quickest rocking under gravity (rad/s)

    double linearDamping = 0;
    double angularDamping = 0;
    DragFactors drag;
    Silhouette silhouette;
    double charge = 0;

    /// Whether spinning about its z axis leaves its surface where it is.
    bool isRound() const { return sweep.spinning == 0; }
    /// The greatest acceleration that a unit force at this point gives it.
    double mobilityAt(const Vec3& point) const {
        return mass > 0 ? 1 / mass + point.squaredNorm() / rotor.smallestMoment() : 0;
    }
    /// About half its thickness: the length that its tolerances scale with.
    double size() const;
};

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
    std::vector<BodyModel> bodies; ///< in the order of `rigidThingsOf`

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
    /// -1 if there is no such body.
    int indexOf(Id id) const;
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
