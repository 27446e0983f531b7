#pragma once

#include "physics/dynamics/exact/contacts/piece_pair.h"
#include "physics/dynamics/exact/mover.h"
#include "physics/dynamics/model/tolerances.h"
#include "physics/dynamics/solver/contact_block.h"
#include "physics/geometry/contact/region.h"

#include <bitset>

namespace polhode {

using PointSet = std::bitset<Manifold::capacity>;

/// The bulky parts of a contact, as flags.
struct ContactPart {
    enum : unsigned { Now = 1, End = 2, Block = 4, Memory = 8 };
};

/// Where two bodies may touch during this tick: one pair of pieces, or several that lie side by
/// side in one plane. Friction belongs to the whole.
class Contact {
public:
    ContactMemory memory;
    ContactBlock block;
    Material material;
    double size = 0;      ///< of the smaller dynamic body
    double thickness = 0; ///< the mean of its pieces
    Mover* a = nullptr;
    Mover* b = nullptr;
    /// The pieces were placed deep inside each other. Until they are eased apart they have no
    /// friction, bounce or recoil, and are only kept from closing: all else could wedge them.
    bool entangled = false;

    // Of the step under way.
    std::array<double, Manifold::capacity> startRate{}; ///< at which each gap opens
    double closingAcceleration = 0; ///< the acceleration that would close it, were it open
    double landingSpeed = 0;        ///< under which it closes with no impact
    double landedAt = 0;            ///< the speed of a point that has
    double stepImpulse = 0;
    double startSpeed = 0; ///< `speedBound()`
    double closesIn = 0;   ///< the time to its next impact, at those rates
    PointSet held;         ///< the points in the solve
    bool resting = false;  ///< static friction applies
    double slidingWork = 0;
    double rollingWork = 0;
    bool slid = false;
    bool rolled = false;

    // Of this tick.
    double timeSkipped = 0; ///< by impacts that were struck early
    int recoils = 0;
    double slip = 0; ///< at its end

    Manifold& now() { return manifolds_[current_]; }
    const Manifold& now() const { return manifolds_[current_]; }
    Manifold& end() { return manifolds_[1 - current_]; }
    const Manifold& end() const { return manifolds_[1 - current_]; }

    const PairKey& key() const { return parts_.front()->key; }
    /// Of the pair that bears the most load, and so is the surest to be there in the next tick.
    const PairKey& lastingKey() const;
    const Piece& pieceA() const { return *parts_.front()->a; }
    const Piece& pieceB() const { return *parts_.front()->b; }
    bool isOnePair() const { return parts_.size() == 1; }

    /// Makes it this pair's, whose manifold was found within `margin`.
    void assignPair(PiecePair& pair, const Manifold& manifold, double margin);
    /// Adds a pair beyond a seam.
    void addPair(PiecePair& pair);
    /// Starts the tick, or starts it over.
    void begin(Mover& first, Mover& second, const World& world, ContactRegion& region);
    /// Finds `now()` afresh, or `end()`, where the movers have them.
    void findNow(double margin, ContactRegion& region);
    /// While the bodies have moved against each other by under `stillShare` of their size, only the
    /// gaps of `end()` are new: the points keep their arms, and the block its place.
    void findEnd(double step, double stillShare, ContactRegion& region);
    /// Whether the last `findEnd` was such a one.
    bool isStill() const { return still_; }
    /// The point of `end()` that continues this one of `now()`, or -1.
    int successorOf(int point) const { return still_ ? point : end().match(now()[point]); }
    /// Notes `closingAcceleration`, before the impacts of a step.
    void measureClosingAcceleration();
    /// Notes the rates and the speed, after them.
    void measureStart();
    /// To be called when `now()` has been changed.
    void adoptManifold();
    /// Makes `end()` the present.
    void advance();

    /// An upper bound on how fast the gap can close.
    double speedBound() const;
    /// The gap within which a point may matter in a step this long.
    double margin(double step) const;
    /// From body a's centre of mass to a position in `now()`.
    Vec3 armOnA(const Vec3& position) const { return position - centers_[0]; }
    /// Of body a, relative to b, at a position in `now()`.
    Vec3 velocityAt(const Vec3& position) const;
    /// How fast the gap at a point of `now()` opens.
    double rateAt(const ContactPoint& point) const;
    /// The same, at the velocities that the kick under way began with.
    double rateBeforeKick(const ContactPoint& point) const;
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
    /// The same, for those that an integrator has found by itself.
    void tally(const Vec3& normalImpulse, const Vec3& frictionImpulse);
    /// On body a, in this tick.
    const Vec3& normalImpulse() const { return parts_.front()->normalImpulse; }
    /// Gives each pair its gap and its slip at the end of the tick.
    void takeReadings() const;

    /// Sends ahead for all but its parts.
    void prefetchScalars() const { prefetchBetween(&material, manifolds_.data()); }
    /// Likewise for some of those, once the figures have come.
    template <unsigned Parts>
    void prefetchParts() const {
        for (const unsigned part : {ContactPart::Now, ContactPart::End}) {
            const Manifold& manifold = part == ContactPart::Now ? now() : end();
            if ((Parts & part) != 0) {
                prefetchBetween(&manifold, &manifold[0] + pointCount_);
            }
        }
        if constexpr ((Parts & ContactPart::Block) != 0) {
            block.prefetch(pointCount_);
        }
        if constexpr ((Parts & ContactPart::Memory) != 0) {
            prefetchBetween(&memory, &memory + 1);
        }
    }

private:
    void find(const Transform& placeA, const Transform& placeB, double margin, int which,
              ContactRegion& region);
    /// To be called when `now()` has been found where the movers now are.
    void adoptFound();
    void placeBlock();
    PiecePair& partOf(int point) const {
        return *parts_[isOnePair() ? 0 : sources_[current_][point]];
    }

    std::vector<PiecePair*> parts_;
    double startMargin_ = 0;
    bool untouched_ = false; ///< `now()` is still as the tick found it

    int current_ = 0;
    int pointCount_ = 0; ///< of `now()`, where it is at hand
    bool placed_ = false;
    bool still_ = false;
    std::array<Vec3, 2> centers_; ///< of bodies a and b, when `now()` was found
    double shift_ = 0;            ///< how far they have moved against each other since, over `size`
    double endShift_ = 0;
    PointSet opened_; ///< the points that the block has rows for
    PointSet touching_;
    Vec3 centroid_;
    double spread_ = 0; ///< the rms distance of the touching points from their centroid
    double patchRadius_ = 0;
    std::array<Manifold, 2> manifolds_;
    std::array<ContactRegion::Sources, 2> sources_{};
};

/// The work that a wrench on body a draws from whichever body is kinematic.
double kinematicWork(const Contact& contact, const Vec6& wrench);

} // namespace polhode
