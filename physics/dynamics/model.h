#pragma once

#include "physics/dynamics/deformable/deformable_model.h"
#include "physics/dynamics/joints/joint_model.h"
#include "physics/dynamics/rotor.h"
#include "physics/dynamics/silhouette.h"
#include "physics/geometry/bounds_tree.h"
#include "physics/geometry/contact/collider.h"
#include "physics/scene/scene.h"

#include <memory>
#include <vector>

namespace polhode {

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
    std::optional<Blades> blades; ///< of a top's layer
    bool glides = false;          ///< an arcade top's driver, on which no friction acts
};

/// How far a body's turning can move its surface. Turning that only slides the surface within
/// itself, as a top's spin does, does not count.
struct Sweep {
    double tilting = 0;  ///< m for each radian about the body's x or y
    double spinning = 0; ///< m for each radian about its z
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
    BoundsTree pieceTree;
    Bounds bounds;
    double radius = 0; ///< of a ball about the centre of mass that holds every piece
    Sweep sweep;
    double rockingRate = 0; ///< of its quickest rocking under gravity (rad/s)

    double linearDamping = 0;
    double angularDamping = 0;
    double dragFactor = 0;     ///< rho Cd / 2
    double spinDragFactor = 0; ///< rho Cm r^5 / 2
    Silhouette silhouette;
    std::vector<Force> forces; ///< each `point` is set, and relative to the centre of mass
};

/// A scene, compiled for stepping. It is constant, and shared by every copy of a run.
struct Model {
    std::shared_ptr<const Scene> scene;
    World world;
    std::vector<BodyModel> bodies; ///< the scene's bodies in order, then its tops

    std::vector<DeformableModel> deformables; ///< the scene's soft bodies
    std::vector<JointModel> joints;
    std::vector<std::pair<int, int>> ignoredPairs; ///< of bodies, sorted, the lower index first

    /// Whether a joint keeps two bodies from touching.
    bool ignores(int a, int b) const;

    /// A top needs the exact step's recoil, and at its spin the soft step would save nothing.
    bool isAlwaysSoft(int body) const {
        return world.accuracy == Accuracy::Fast && !bodies[body].isTop;
    }

    /// -1 if there is no such body.
    int indexOf(Id id) const;
};

/// The factor on every step rule and tolerance.
inline double finenessOf(const World& world) {
    return world.accuracy == Accuracy::Fine ? 0.25 : 1;
}

/// A `gust` adds to the wind. Throws `InputError` for what cannot be simulated.
Model compile(std::shared_ptr<const Scene> scene, const std::optional<Vec3>& gust = {});

/// The material that acts between two.
Material mix(const Material& a, const Material& b, const World& world);
Material mix(const Piece& a, const Piece& b, const World& world);

} // namespace polhode
