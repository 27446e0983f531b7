#include "physics/dynamics/exact/rattle/step_limits.h"

#include "physics/dynamics/model/arrival.h"

#include <algorithm>

namespace polhode {
namespace {

// Each is the phase (rad) that one step may cover of its kind of motion.
constexpr double spinPhase = 0.1;
constexpr double steadySpinPhase = 0.2;
constexpr double tumblePhase = 0.05;
constexpr double normalTurnPhase = 0.02;
constexpr double swingPhase = 0.002;
constexpr double tensionModePhase = 0.5;

/// A top spins steadily if nutation shakes its rim by under this (m/s^2), and if gravity would make
/// it precess at under this share of the nutation's rate.
constexpr double steadyShaking = 0.4;
constexpr double steadyPrecessionShare = 0.02;

/// The most (rad) that one kick may add to a step's turn.
constexpr double kickTurn = 1e-3;

/// A normal that jumps from face to face, or a whipping joint, must not stall the run.
constexpr double shortestTurningStep = tickLength / 16;

/// The drift is exact for a round top, so the error of a step is its phase squared times how much
/// the top nutates, or is made to. One that sleeps may take longer steps for the same error.
double spinPhaseOf(const Mover& mover, const Island& island) {
    const BodyModel& body = *mover.model;
    if (!body.isRound() || mover.jointed || island.world().planar ||
        mover.laws.dependOnTurning(body)) {
        return spinPhase;
    }
    const Vec3& momentum = mover.velocity().momentum;
    const double moment = body.rotor.smallestMoment();
    const double weightTorque =
        body.mass * island.model->laws.uniformAcceleration().norm() * body.radius;
    // The angle between the axis and the momentum, times the nutation's rate squared, times the
    // radius.
    const double shaking = momentum.cross(mover.now.place.rotation.col(2)).norm() *
                           momentum.norm() * body.radius / square(moment);
    const double unsteadiness =
        shaking / steadyShaking +
        weightTorque * moment / (steadyPrecessionShare * momentum.squaredNorm());
    return unsteadiness < 1 ? std::min(spinPhase / std::sqrt(unsteadiness), steadySpinPhase)
                            : spinPhase;
}

/// The steps in each second that a body needs.
double moverRate(const Mover& mover, const Island& island) {
    const BodyModel& body = *mover.model;
    const Velocity& velocity = mover.velocity();
    double rate =
        mover.laws.empty() ? 0 : mover.laws.fastestRate(island.subject(mover)) / oscillationPhase;
    if (mover.constrained) {
        rate = std::max(rate, body.rockingRate / oscillationPhase);
    }
    const bool featureless =
        body.arcade || (body.rotor.isIsotropic() && body.sweep.tilting < closedGap);
    if ((mover.constrained && !featureless) || mover.jointed || mover.laws.dependOnTurning(body)) {
        const double turning = velocity.angular.norm();
        const double nutation =
            island.world().planar ? 0 : velocity.momentum.norm() / body.rotor.smallestMoment();
        rate = std::max(rate, body.rotor.isSymmetric()
                                  ? std::max(turning, std::min(nutation, 2 * turning)) /
                                        spinPhaseOf(mover, island)
                                  : turning / tumblePhase);
    }
    return rate;
}

double contactRate(const Contact& contact) {
    const double safeTravel = std::max(contact.now().clearance, contact.thickness / 2);
    return std::max(contact.startSpeed / safeTravel,
                    std::min(contact.memory.turnRate / normalTurnPhase, 1 / shortestTurningStep));
}

/// How fast a rod's, a rope's or a pulley's straight runs are swung sideways (m/s).
double sidewaysSpeed(const JointConstraint& joint) {
    const JointGeometry& geometry = joint.now();
    const Vec3 ofA = joint.a->velocity().at(geometry.anchorA - joint.a->center());
    const Vec3 ofB = joint.b->velocity().at(geometry.anchorB - joint.b->center());
    const auto& [onA, onB, length] = geometry.coordinate;
    return joint.model->kinematics->runsOverWheels
               ? std::max(perpendicularPart(ofA, onA.linear).norm(),
                          perpendicularPart(ofB, onB.linear).norm())
               : perpendicularPart(ofA - ofB, onA.linear).norm();
}

double jointRate(const JointConstraint& constraint) {
    const JointModel& joint = *constraint.model;
    const Mover& a = *constraint.a;
    const Mover& b = *constraint.b;
    const JointMeasure& coordinate = constraint.now().coordinate;
    const Row along{a.solver, b.solver, coordinate.onA, coordinate.onB};
    double gentle = joint.damping > 0 ? joint.damping * along.mobility() / oscillationPhase : 0;
    double sharp = 0;
    const double arm = (joint.kinematics->hasAxis ? 0 : joint.length) +
                       (a.isDynamic() ? joint.anchorA.norm() : 0) +
                       (b.isDynamic() ? joint.anchorB.norm() : 0);
    if (arm > closedGap && joint.kinematics->swings) {
        const double speed = (a.velocity().linear - b.velocity().linear).norm();
        gentle = std::max(gentle, speed / arm / swingPhase);
        // Tension acts as a sideways stiffness, so a light link under a heavy load vibrates fast.
        const double mobility = (a.isDynamic() ? a.model->mobilityAt(joint.anchorA) : 0) +
                                (b.isDynamic() ? b.model->mobilityAt(joint.anchorB) : 0);
        const double span = constraint.now().shortestSpan;
        sharp = std::sqrt(constraint.state.push.norm() * mobility / std::min(arm, span)) /
                tensionModePhase;
        sharp = span < infinity ? std::max(sharp, sidewaysSpeed(constraint) / span / tumblePhase)
                                : sharp;
    }
    return std::max(sharp, std::min(gentle, 1 / shortestTurningStep));
}

double timeOfImpactOfPoint(const Contact& contact, const ContactPoint& point, double step) {
    const Manifold& start = contact.now();
    if (const int i = start.match(point); i >= 0) {
        return contact.held[i] ? step
                               : closingTime(start[i].gap, contact.startRate[i], point.gap, step);
    }
    // A new feature: go back along its rate at the end.
    const Mover& a = *contact.a;
    const Mover& b = *contact.b;
    const double closing =
        -point.normal.dot(a.endVelocity.at(point.position - a.end.place.position) -
                          b.endVelocity.at(point.position - b.end.place.position));
    // Right at a seam or a corner there are no points, so the step must end just past it.
    const bool atSeam = start.empty() && start.clearance <= seamTolerance;
    const double depth =
        std::min(start.clearance, 0.0) - point.gap - (atSeam ? 2 * seamTolerance : 0);
    if (depth > closedGap && closing > fastestLanding && depth < closing * step) {
        return step - depth / closing;
    }
    return contact.held.none() && depth > allowedOverlap && step > shortestTurningStep ? step / 2
                                                                                       : step;
}

} // namespace

double accurateStep(const Island& island) {
    const Configuration::Stillness still(island);
    double rate = 1 / tickLength;
    for (const Mover& mover : island.drivers()) {
        rate =
            mover.state->isSteered
                ? std::max(rate, island.steeringOf(mover).pace(island.elapsed()) / oscillationPhase)
                : rate;
    }
    for (const Mover& mover : island.dynamicMovers()) {
        rate = std::max(rate, moverRate(mover, island));
    }
    for (const Contact* contact : island.contacts) {
        rate = contact->entangled ? rate : std::max(rate, contactRate(*contact));
    }
    for (const JointConstraint& joint : island.joints) {
        rate = std::max(rate, jointRate(joint));
    }
    return std::max(island.fineness() / rate, shortestAccurateStep);
}

double timeToNextEvent(const Island& island, bool locatingImpacts) {
    double soonest = infinity;
    for (const Mover& mover : island.dynamicMovers()) {
        if (!mover.laws.empty()) {
            Subject body = island.subject(mover);
            body.time += sameMoment;
            body.lead = sameMoment;
            soonest = std::min(soonest, mover.laws.nextSwitch(body) - island.time);
        }
    }
    for (const Mover& mover : island.drivers()) {
        soonest = mover.state->isSteered
                      ? std::min(soonest, sameMoment + island.steeringOf(mover).timeToJump(
                                                           island.elapsed() + sameMoment))
                      : soonest;
    }
    for (const Contact* contact : island.contacts) {
        soonest = locatingImpacts ? std::min(soonest, contact->timeToImpact()) : soonest;
    }
    for (const JointConstraint& joint : island.joints) {
        soonest = locatingImpacts ? std::min(soonest, joint.timeToStop()) : soonest;
    }
    return soonest;
}

std::optional<double> gentlerStep(const Island& island, double step) {
    double worst = 0;
    for (const Mover& mover : island.dynamicMovers()) {
        if (mover.model->sweep.tilting > closedGap) {
            worst = std::max(worst,
                             (mover.velocity().angular - mover.atKickStart.angular).squaredNorm());
        }
    }
    // The extra turn grows as the square of the step.
    const double excess = std::sqrt(worst) * step / (kickTurn * square(island.fineness()));
    if (excess <= 1 || step <= shortestTurningStep) {
        return std::nullopt;
    }
    return std::max(step / std::sqrt(2 * excess), shortestTurningStep);
}

double timeOfImpact(const Contact& contact, double step) {
    double soonest = step;
    for (const ContactPoint& point : contact.end().points()) {
        if (point.gap < -closedGap) {
            soonest = std::min(soonest, timeOfImpactOfPoint(contact, point, step));
        }
    }
    return soonest;
}

} // namespace polhode
