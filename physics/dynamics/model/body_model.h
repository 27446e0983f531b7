#pragma once

#include "physics/dynamics/model/envelope.h"
#include "physics/dynamics/model/rotor.h"
#include "physics/geometry/bounds_tree.h"
#include "physics/geometry/contact/collider.h"
#include "physics/geometry/silhouette.h"
#include "physics/scene/scene.h"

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

/// `piecesTaken` counts those of the scene's earlier bodies. Each throws `InputError` for what
/// cannot be simulated.
BodyModel compileRigid(const Body& body, const World& world, bool hasMedium,
                       std::size_t piecesTaken);
BodyModel compileRigid(const Top& top, const World& world, bool hasMedium, std::size_t piecesTaken);

/// Whether two bodies compile to the same model.
bool areCopies(const Body& first, const Body& second);

} // namespace polhode
