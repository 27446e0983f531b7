#pragma once

#include "physics/dynamics/exact/mover.h"
#include "physics/dynamics/solver/contact_block.h"

#include <bitset>

namespace polhode {

using PointSet = std::bitset<Manifold::capacity>;

/// Two pieces that may touch during this tick.
class Contact {
public:
    ContactMemory memory;
    const Piece* pieceA = nullptr;
    const Piece* pieceB = nullptr;
    Material material;
    Mover* a = nullptr;
    Mover* b = nullptr;
    ContactBlock block;
    /// The pieces were placed deep inside each other. Until they are eased apart they have no
    /// friction, bounce or recoil, and are only kept from closing: all else could wedge them.
    bool entangled = false;

    // Of the step under way.
    std::array<double, Manifold::capacity> startRate{}; ///< at which each gap opens
    double startSpeed = 0;                              ///< `speedBound()`
    PointSet held;                                      ///< the points in the solve
    bool resting = false;                               ///< static friction applies
    double slidingWork = 0;
    double rollingWork = 0;
    bool slid = false;
    bool rolled = false;

    // On body a, over this tick.
    Vec3 normalImpulse;
    Vec3 frictionImpulse;
    int recoils = 0;
    double slip = 0; ///< at its end

    Manifold& now() { return manifolds_[current_]; }
    const Manifold& now() const { return manifolds_[current_]; }
    Manifold& end() { return manifolds_[1 - current_]; }
    const Manifold& end() const { return manifolds_[1 - current_]; }

    /// Starts a tick, with `now()` already found.
    void begin(const ContactMemory& remembered, const Piece& first, const Piece& second,
               const World& world);
    /// To be called when `now()` has been found afresh.
    void adoptManifold();
    /// Makes `end()` the present.
    void advance();

    /// An upper bound on how fast the gap can close.
    double speedBound() const;
    /// The gap within which a point may matter in a step this long.
    double margin(double step) const;
    /// Of body a, relative to b.
    Vec3 velocityAt(const Vec3& position) const;
    /// How fast the gap at a point of `now()` opens.
    double rateAt(const ContactPoint& point) const;
    /// The points with no gap.
    PointSet closedPoints() const;

    /// Fills the block with a row for each of these points, and no impulse.
    void openBlock(PointSet points);
    /// The points whose centroid places the friction. Valid after `openBlock`.
    PointSet touching() const { return touching_; }

    double slipSpeed(const Vec6& twist) const;
    /// Sizes the block's friction for this twist; static friction if `resting`.
    void setSliding(const Vec6& twist);
    /// The same, and its rolling resistance too.
    void setFriction(const Vec6& twist);
    /// Moves the point where friction acts towards the block's centre of pressure.
    void followPressure();
    /// Adds the block's impulses to the tick's.
    void tally();

private:
    void placeBlock();

    std::array<Manifold, 2> manifolds_;
    int current_ = 0;
    bool placed_ = false;
    PointSet touching_;
    Vec3 centroid_;
    double spread_ = 0; ///< the rms distance of the touching points from their centroid
    double patchRadius_ = 0;
};

/// The work that a wrench on body a draws from whichever body is kinematic.
double kinematicWork(const Contact& contact, const Vec6& wrench);

} // namespace polhode
