#pragma once

#include "physics/dynamics/exact/contacts/piece_pair.h"
#include "physics/dynamics/exact/mover.h"
#include "physics/dynamics/model/tolerances.h"
#include "physics/dynamics/solver/contact_block.h"
#include "physics/geometry/contact/region.h"

#include <bitset>

namespace polhode {

using PointSet = std::bitset<Manifold::capacity>;

/// Flags for the large members of a `Contact`, which `withPrefetch` can fetch.
struct ContactPart {
    enum : unsigned { Now = 1, End = 2, Block = 4, Memory = 8 };
};

/// The gap within which a point may matter in a step, if it closes no faster than `speed`.
inline double contactMargin(double speed, double step) {
    return allowedOverlap + (1.5 * speed + 4 * fastestLanding) * step;
}

/// Where two bodies may touch during this tick: one pair of pieces, several coplanar pairs that
/// are merged across seams, or a cluster at one spot. They share one patch of friction. `now()` is
/// the manifold at the start of the current step, and `end()` the one at its end.
class Contact {
public:
    ContactMemory memory;
    ContactBlock block;
    Material material;
    double size = 0;      ///< of the smaller dynamic body
    double thickness = 0; ///< the mean of its pieces
    Mover* a = nullptr;
    Mover* b = nullptr;
    /// The pieces were placed deep inside each other. Until they are eased apart they are only kept
    /// from closing further. Friction, restitution and recoil are off, since those could wedge
    /// them.
    bool entangled = false;

    // Of the step under way.
    std::array<double, Manifold::capacity> startRate{}; ///< at which each gap opens
    double closingAcceleration = 0; ///< the acceleration that would close it, were it open
    double landingSpeed = 0;        ///< the restitution threshold (m/s)
    double landedAt = 0;            ///< the fastest that a point has landed in this step (m/s)
    double stepImpulse = 0;
    double startSpeed = 0; ///< `speedBound()`, after its impacts
    PointSet held;         ///< the points in the solve
    bool resting = false;  ///< static friction applies
    double slidingWork = 0;
    double rollingWork = 0;
    bool slid = false;
    bool rolled = false;

    // Of this tick.
    double timeSkipped = 0; ///< the total by which its impacts were resolved early (s)
    int recoils = 0;
    double slip = 0; ///< at its end

    Manifold& now() { return manifolds_[current_]; }
    const Manifold& now() const { return manifolds_[current_]; }
    Manifold& end() { return manifolds_[1 - current_]; }
    const Manifold& end() const { return manifolds_[1 - current_]; }

    const PairKey& key() const { return parts_.front()->key; }
    /// The key of the most heavily loaded pair, which is the likeliest to exist in the next tick.
    const PairKey& lastingKey() const;
    const Piece& pieceA() const { return *parts_.front()->a; }
    const Piece& pieceB() const { return *parts_.front()->b; }
    bool isOnePair() const { return parts_.size() == 1; }

    /// Resets the contact to this one pair, whose manifold was found within `margin`.
    void assignPair(PiecePair& pair, const Manifold& manifold, double margin);
    /// Adds a coplanar pair from across a seam, or one of the same cluster.
    void addPair(PiecePair& pair);
    /// Starts the tick, or starts it over.
    void begin(Mover& first, Mover& second, const World& world, ContactRegion& region);
    /// Runs the narrow phase for `now()`, at the bodies' present poses.
    void findNow(double margin, ContactRegion& region);
    /// Finds `end()`, with the points that may matter in a `nextStep` this long. While the bodies'
    /// relative motion stays under `stillShare` of their size, it skips the narrow phase and
    /// updates only the gaps.
    void findEnd(double step, double nextStep, double stillShare, ContactRegion& region);
    /// Lets the next tick reuse the points, until its bodies have moved by this share of their
    /// size.
    void keepPoints(double stillShare);
    /// As the tick ends: lets the next one start from `now()`, as a later step would.
    void handOnManifold();
    /// Whether the last `findEnd` skipped the narrow phase.
    bool isStill() const { return still_; }
    /// The point of `end()` that continues this one of `now()`, or -1.
    int successorOf(int point) const { return still_ ? point : end().match(now()[point]); }
    /// Sets `closingAcceleration`, `startRate` and `startSpeed`, before a step's impacts.
    void measureStart();
    /// Sets the last two again, after an impact on either body.
    void measureRates();
    /// The time to its next impact, at those rates.
    double timeToImpact() const;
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
    /// How body a moves relative to b, at its centre of mass, if they have these velocities.
    Spatial relativeMotion(const Velocity& ofA, const Velocity& ofB) const {
        return {ofA.linear - ofB.at(centers_[0] - centers_[1]), ofA.angular - ofB.angular};
    }
    Spatial relativeMotion() const { return relativeMotion(a->velocity(), b->velocity()); }
    /// Of body a, relative to b, at a position in `now()`.
    Vec3 velocityAt(const Vec3& position) const { return relativeMotion().at(armOnA(position)); }
    /// How fast the gap at a point of `now()` opens under a `relativeMotion`.
    double rateAt(const ContactPoint& point, const Spatial& motion) const {
        return point.normal.dot(motion.at(armOnA(point.position)));
    }
    /// Whether it is deep enough to be pushed out, or deeper than this.
    bool overlaps(double depth = allowedOverlap) const {
        return now().clearance < -depth && !now().empty();
    }
    /// The points with no gap, or with no more than this.
    PointSet closedPoints(double within = closedGap) const;

    /// Fills the block with a row for each of these points, and no impulse.
    void openBlock(PointSet points);
    /// The points whose centroid places the friction. Valid after `openBlock`.
    PointSet touching() const { return touching_; }

    double slipSpeed(const Vec6& twist) const;
    /// Sets the limits of the block's sliding and drilling friction for this twist. It uses static
    /// friction if `resting`. A slip under `leastSlip` (m/s) says little of how the patch will
    /// slip, so the limits then tend to those of a patch at rest.
    void setSliding(const Vec6& twist, double leastSlip = 0);
    /// The same, and its rolling resistance too.
    void setFriction(const Vec6& twist);
    /// Moves the point where friction acts towards the block's centre of pressure.
    void followPressure();
    /// Gives the bodies the forces of the last kick for `duration`, as far as the contact can exert
    /// them at rest, and tallies them. It needs no block.
    void pushAsRemembered(double duration);
    void clearTally() const;
    /// Adds the block's impulses to the tick's.
    void tally() { tally(block.toWorld(block.frictionWrench()).linear); }
    /// The same, given the friction's impulse in the world's frame.
    void tally(const Vec3& frictionImpulse);
    /// The same, for those that an integrator has found by itself.
    void tally(const Vec3& normalImpulse, const Vec3& frictionImpulse);
    /// On body a, in this tick.
    const Vec3& normalImpulse() const { return parts_.front()->normalImpulse; }
    /// Gives each pair its gap and its slip at the end of the tick.
    void takeReadings() const;

    /// Prefetches the small members, which are in no `ContactPart`.
    void prefetchScalars() const { prefetchBetween(&material, manifolds_.data()); }
    /// Prefetches these `ContactPart`s. It reads members that `prefetchScalars` fetches.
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
    void carryWarmStarts();
    /// If it may, its points are not fixed in the body.
    bool mayRoll() const;
    /// Where friction acts, and the normal there.
    std::pair<Vec3, Vec3> findPatch();
    void tallyPoint(int point, double impulse, const Vec3& frictionPerLoad) const {
        PiecePair& part = partOf(point);
        part.normalImpulse += impulse * now()[point].normal;
        part.frictionImpulse += impulse * frictionPerLoad;
    }
    PiecePair& partOf(int point) const {
        return *parts_[isOnePair() ? 0 : sources_[current_][point]];
    }

    std::vector<PiecePair*> parts_;
    double startMargin_ = 0;
    bool untouched_ = false; ///< `now()` is still as the tick found it

    int current_ = 0;
    int pointCount_ = 0; ///< of `now()`, copied here so that prefetching need not read it
    bool placed_ = false;
    bool still_ = false;
    std::array<Vec3, 2> centers_; ///< of bodies a and b, when `now()` was found
    double shift_ = 0;            ///< how far they have moved against each other since, over `size`
    double endShift_ = 0;
    PointSet opened_; ///< the points that the block has rows for
    PointSet touching_;
    Vec3 centroid_;
    double spread_ = 0;   ///< the rms distance of the touching points from their centroid
    bool isFace_ = false; ///< they have one normal, so they can rock
    double patchRadius_ = 0;
    std::array<Manifold, 2> manifolds_;
    std::array<ContactRegion::Sources, 2> sources_{};
};

/// The work that a kinematic body b does when this wrench acts on body a (J). 0 if b is not
/// kinematic.
inline double kinematicWork(const Contact& contact, const Vec6& wrench) {
    // Only the second body of a pair is ever not dynamic.
    return contact.b->motion == Motion::Kinematic
               ? -wrench.dot(contact.block.twist({}, contact.b->mean))
               : 0;
}

} // namespace polhode
