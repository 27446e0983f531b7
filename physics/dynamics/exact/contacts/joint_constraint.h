#pragma once

#include "physics/dynamics/exact/contacts/contact_rows.h"
#include "physics/dynamics/solver/constraints.h"
#include "physics/joints/joint_geometry.h"

namespace polhode {

/// Whether it has no lock and no closed stop, as a spring or a slack rope has none.
bool isSlack(const JointGeometry& joint);

/// A joint during one island's tick. Its "locks" are equality constraints. Its "stops" are limits,
/// which act as contacts with no restitution. To "open" a row is to add it to a solve.
class JointConstraint {
public:
    int index = 0; ///< in the model
    const JointModel* model = nullptr;
    JointState state;
    Mover* a = nullptr;
    Mover* b = nullptr;
    double motorSpeed = 0; ///< for the kick under way

    /// Starts the tick, or starts it over.
    void begin(int jointIndex, const JointModel& joint, const JointState& from, Mover& first,
               Mover& second, const Mover& carrier, bool planar);

    const Mover& carrier() const { return *carrier_; }
    const JointGeometry& now() const { return geometry_[current_]; }
    /// Whether its error is large enough to be eased out in position.
    bool isApart() const { return now().error() > 2 * allowedOverlap; }
    void measureNow();
    void measureEnd();
    /// Makes the end geometry the present.
    void advance();

    /// Sets the readings of a joint that has no load but its damper's, from the present velocities.
    void readDamper();
    /// How fast a stop is closing or a lock is being broken.
    double violationSpeed() const;
    /// Adds the rows that take part in an impact, with no impulse.
    void openImpact(Constraints& constraints);
    /// Notes the impulse of those rows, after a solve.
    void noteBlow();
    /// Whether a stop has an impulse.
    bool isCaught() const;

    /// Notes the rates at the start of a step.
    void measureStart();
    /// The time until a limit is reached at the present rate.
    double timeToStop() const;
    /// The time at which a limit is reached, if the current step goes past one; otherwise `step`.
    double arrival(double step) const;

    /// Adds a half kick's rows, and applies their warm start.
    void openKick(Half half, Step step, bool locatingImpacts, Constraints& constraints);
    /// Returns the largest change (m/s or rad/s).
    double correctBiases(Step step);
    /// Books the work of the motor, the damper and kinematic bodies. Returns the work of the locks
    /// and stops, at the bodies' mean velocities.
    double book(Ledger& ledger) const;
    /// Stores the kick's impulses. Returns the most energy that its stops can have taken in
    /// landing.
    double closeKick(Half half, Step step);

    /// Adds the rows for position correction, which is solved from zero velocity.
    void openSeparation(double step, Constraints& constraints);

private:
    const JointGeometry& end() const { return geometry_[1 - current_]; }
    double gapOf(std::size_t slot) const { return now().rowOf(slot).value; }
    Row rowOf(std::size_t slot) const;
    Row& open(std::size_t slot, Constraints& constraints);
    void openLocks(Constraints& constraints);
    bool holdsStop(std::size_t slot, Half half, double step, bool locatingImpacts) const;
    void openDrives(Half half, double step, Constraints& constraints);
    double positionBias(std::size_t slot, Step step) const;

    const Mover* carrier_ = nullptr;
    bool planar_ = false;
    std::array<JointGeometry, 2> geometry_;
    int current_ = 0;
    std::array<Row, JointSlotCount> rows_;
    std::bitset<JointSlotCount> open_;
    std::bitset<JointSlotCount> loaded_; ///< in the first kick
    std::array<double, JointSlotCount> startRate_{};
    std::array<double, JointSlotCount> landingSpeed_{}; ///< in the step under way
};

} // namespace polhode
