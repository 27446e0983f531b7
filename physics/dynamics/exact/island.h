#pragma once

#include "physics/dynamics/exact/contacts/contact_walk.h"
#include "physics/dynamics/exact/contacts/joint_constraint.h"
#include "physics/dynamics/model/steering.h"
#include "physics/dynamics/solver/constraint_solver.h"

#include <algorithm>

namespace polhode {

/// A solve has failed if its residual exceeds both this multiple of its tolerance and this speed
/// (m/s).
inline constexpr double unsolvedMultiple = 30;
inline constexpr double unsolvedSpeed = 1e-5;
/// The same where contacts already yield. Making them yield more would let a heavy body sink much
/// farther than this does in a tick.
inline constexpr double unsolvedYieldingSpeed = 0.1;
/// Impacts that follow each other within this time (s) are a burst.
inline constexpr double burstLength = 0.01;
/// For this time (s) after an impact, an island's contacts are taken to keep changing.
inline constexpr double jostlingTime = 0.1;
inline constexpr int sweepsInTangle = 10;
/// A pair that has moved by less than this share of its size keeps the points that it had.
inline constexpr double stillShareInCrowd = 1e-4;
inline constexpr double stillShareWhenLoosest = 1e-3; // a tenth of `crowdPrecision`
inline constexpr double stillShareAlone = 1e-8; // just above what a solve leaves of a resting speed
/// An island is "jammed" if rigid contacts have no solution, as in a wedge. Its tick is then
/// retried with a greater `Island::jamCompliance` each time, until one succeeds or this is reached.
inline constexpr double greatestJamCompliance = 1;

/// Bodies that can affect each other during one tick, with working copies of their state. Its
/// storage is reused.
struct Island final : Configuration {
    const Model* model = nullptr;
    std::int64_t tick = 0;
    double time = 0;

    std::vector<Mover> movers; ///< the dynamic ones first
    std::vector<SolverBody> solverBodies;
    std::vector<Loads> loads;
    std::vector<int> slots; ///< at body index + 1 (0 is the world): its index in `movers`, or -1
    std::size_t dynamicCount = 0;
    std::vector<Contact*> contacts; ///< sorted by key
    std::size_t distantCount = 0;   ///< more, which `DistantContacts` holds for now
    std::span<JointConstraint> joints;
    std::vector<JointConstraint> jointStorage; ///< they are large, so it never shrinks
    std::vector<const ForceLaw*> couplings;

    Ledger ledger;
    std::vector<Hit> hits;
    double lastImpact = -infinity;
    double recentRmsSpeed = 0; ///< mass-weighted, as a decaying peak (m/s)
    double smoothStep = 0;     ///< see `Activity::smoothStep`

    ConstraintSolver solver;
    std::vector<Contact*> engaged; ///< the contacts in the present solve
    ContactRegion region;
    double tolerance = solveTolerance; ///< of the step under way (m/s)
    double longestStep = tickLength;   ///< the longest that it could be (s)
    double sliver = longestSliver;     ///< see `Step`
    double unsolved = 0;               ///< the residual of a failed solve (m/s), or 0
    /// The compliance of its contacts, as a share of their mobility. It is 0 unless it has jammed.
    double jamCompliance = 0;
    /// Whether it is a crowd with more `Contact::entangled` pairs than bodies. Such contacts
    /// contradict each other, so they get a fixed number of sweeps instead of a full solve, and
    /// none bounces.
    bool tangled = false;
    /// Whether it seems to have come to rest. Its kicks are then solved to rounding, which finds
    /// the forces of its equilibrium, if it is in one.
    bool settling = false;

    const World& world() const { return model->world; }
    Step stepOf(double length) const { return {length, sliver}; }
    double fineness() const { return finenessOf(world()); }
    std::span<Mover> dynamicMovers() { return {movers.data(), dynamicCount}; }
    std::span<const Mover> dynamicMovers() const { return {movers.data(), dynamicCount}; }
    int slotOf(const Mover& mover) const { return static_cast<int>(&mover - movers.data()); }
    /// Whether it has so many contacts that they are solved to `crowdPrecision`, not to rounding.
    bool isCrowd() const {
        return dynamicCount > crowdBodyThreshold &&
               contacts.size() + distantCount > crowdContactThreshold;
    }

    bool wasJustStruck() const { return time - lastImpact <= jostlingTime; }

    /// Whether every point of every body is, in m/s.
    bool isSlowerThan(double speed) const {
        return std::ranges::all_of(movers, [speed](const Mover& mover) {
            return mover.motion == Motion::Static ||
                   fastestPointSpeed(*mover.model, mover.velocity()) <= speed;
        });
    }
    double stillShare() const {
        return isCrowd() ? std::max(fineness() * stillShareInCrowd,
                                    stillShareWhenLoosest * tolerance / loosestTolerance)
                         : fineness() * stillShareAlone;
    }

    template <class Value>
    double meanByMass(Value valueOf) const {
        double sum = 0;
        double mass = 0;
        for (const Mover& mover : dynamicMovers()) {
            sum += mover.model->mass * valueOf(mover);
            mass += mover.model->mass;
        }
        return sum / mass;
    }

    /// The gap (m) across which an impact may be resolved early. It is 0, except during a burst of
    /// impacts in a crowd.
    double impactSlack(const Contact& contact) const {
        const bool burst =
            isCrowd() && time - lastImpact <= burstLength && !contact.pieceA().blades;
        return burst ? crowdPrecision * fineness() * contact.size : 0;
    }

    Kinematics of(int body) const override { return movers[slots[body + 1]].kinematics(); }
    Subject subject(const Mover& mover) const {
        return {mover.index, *mover.model, *mover.state, mover.kinematics(), time, *this};
    }

    /// The time since the tick began.
    double elapsed() const { return time - tickStart.state->time(); }
    /// Only for a body that is steered.
    Steering steeringOf(const Mover& mover) const {
        return {*model, *tickStart.state, mover.index};
    }
    /// The movers that are not dynamic, or none if no formula steers any body of the model.
    std::span<Mover> drivers() {
        return model->steering.empty() ? std::span<Mover>()
                                       : std::span(movers).subspan(dynamicCount);
    }
    std::span<const Mover> drivers() const {
        return model->steering.empty() ? std::span<const Mover>()
                                       : std::span(movers).subspan(dynamicCount);
    }

    /// Whether no force law switches within `duration`, and no body is steered.
    bool isSmoothFor(double duration) const {
        return std::ranges::all_of(movers, [&](const Mover& mover) {
            return !mover.state->isSteered &&
                   (mover.laws.empty() || mover.laws.nextSwitch(subject(mover)) > time + duration);
        });
    }

    void beginSolve() {
        solver.clear();
        engaged.clear();
    }

    /// Adds these points of a contact to the solve. The jam compliance scales with 1 / `step`, like
    /// a damper's, so that short steps do not make the forces large.
    void engage(Contact& contact, PointSet points, double step = tickLength) {
        contact.openBlock(points);
        for (NormalRow& row : contact.block.rows()) {
            row.compliance = jamCompliance * tickLength / step * row.mobility;
        }
        solver.constraints.blocks.push_back(&contact.block);
        engaged.push_back(&contact);
    }

    /// Whether a solve has failed, and the tick can still be retried with more compliance.
    bool shouldGiveUp() const {
        return unsolved > 0 && !contacts.empty() && jamCompliance < greatestJamCompliance;
    }

    void solve(double within) {
        using enum ConstraintSolver::Outlook;
        if (tangled) {
            solver.relax(within, sweepsInTangle);
            return;
        }
        const double left = solver.solve(within, wasJustStruck() ? Passing : Lasting);
        if (left > std::max(unsolvedMultiple * within,
                            jamCompliance > 0 ? unsolvedYieldingSpeed : unsolvedSpeed)) {
            unsolved = left;
        }
    }
};

} // namespace polhode
