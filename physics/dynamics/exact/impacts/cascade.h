#pragma once

#include "physics/dynamics/exact/impacts/echo.h"
#include "physics/dynamics/exact/impacts/strike.h"
#include "physics/dynamics/islands/body_groups.h"

#include <optional>
#include <tuple>

namespace polhode {

/// Resolves the sequence of impacts at one instant, each of which may cause others. The fastest
/// goes first, and each solves only the bodies that it involves. Its storage is reused.
class Cascade {
public:
    /// Resolves impacts until no closed contact closes faster than its `landingSpeed`. It
    /// leaves that and `Contact::measureStart`'s results set for the coming step. `horizon` is the
    /// longest that step may be (s). Returns whether there was any impact.
    bool resolve(Island& island, double horizon);

private:
    /// A pending impact, in the priority queue.
    struct Approach {
        double wait; ///< until its gap closes; 0 if it is closed
        double speed;
        int contact;
        int version;
        PointSet points;

        /// Whether it comes later.
        bool operator<(const Approach& other) const {
            return std::tuple(-wait, speed, -contact) <
                   std::tuple(-other.wait, other.speed, -other.contact);
        }
    };

    struct ContactRecord {
        int version = 0; ///< a queued `Approach` with an older version is stale
        int lastStrike = -1;
        int lastQueued = -1; ///< the strike after which it was last queued
        double impulse = 0;  ///< of the whole cascade
        PointSet struck;     ///< its points that have taken part
        Echo echo;
    };

    struct BodyRecord {
        int lastStrike = -1;
        double hardestBlow = 0; ///< the closing speed of what set it going
    };

    void prepare();
    void setLandingSpeed(Contact& contact) const;
    std::optional<Approach> approachOf(int number) const;
    void queue(int number);
    void gatherSimultaneous();
    void gatherRinging();
    void gatherStruck();
    void beginStrike(double speed);
    void include(int number, PointSet points);
    void include(Mover& mover);
    template <class Meet>
    void spread(Meet meet);
    void spreadImpact(bool plastic);
    void strike();
    bool isWedged() const;

    Island* island_ = nullptr;
    double horizon_ = 0;
    bool prepared_ = false;
    std::vector<Approach> heap_;
    Strike strike_;
    std::vector<int> struck_; ///< the numbers of its contacts
    int strikeCount_ = 0;
    std::vector<ContactRecord> contacts_;
    std::vector<BodyRecord> bodies_;
    std::vector<int> lastStrikeOfJoint_;
    GroupedLists contactsOf_; ///< by the slot of a dynamic body
    GroupedLists jointsOf_;
    std::vector<std::pair<int, int>> entries_;
    // Totals over the bodies that have been struck, taken before their first impact.
    double mass_ = 0;
    double energy_ = 0;
    double drivenSpeed_ = 0; ///< of the fastest kinematic body that struck them
};

} // namespace polhode
