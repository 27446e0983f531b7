#pragma once

#include "physics/dynamics/model/body_motion.h"
#include "physics/dynamics/model/loads.h"
#include "physics/dynamics/solver/solver_body.h"

namespace polhode {

/// The working copy of a body while its island takes a tick. Static and kinematic bodies that the
/// island touches have one too.
struct Mover {
    Mover(int bodyIndex, const BodyModel& body, const BodyState& from, const Transform& place,
          SolverBody& solverBody)
        : index(bodyIndex), model(&body), state(&from), motion(from.motion), solver(&solverBody),
          now{place, from.orientation}, end(now), endInverseInertia(solverBody.inverseInertia),
          endVelocity(from.velocity), atStepStart(from.velocity), atKickStart(from.velocity),
          mean(from.velocity), acceleration(from.acceleration) {
        if (motion != Motion::Static) {
            measureSweep();
        }
    }

    int index; ///< in the model
    const BodyModel* model;
    const BodyState* state; ///< as the tick began
    Motion motion;
    SolverBody* solver;
    bool constrained = false; ///< near contact
    bool jointed = false;

    /// Where its centre of mass is, and how it is turned.
    struct Geometry {
        Transform place;
        Quat orientation;
    };
    Geometry now;
    Geometry end; ///< where the step under way leads
    Mat3 endInverseInertia;
    Velocity endVelocity; ///< the mid-step momentum, at the end geometry

    Velocity atStepStart;
    Velocity atKickStart;
    Velocity mean; ///< over the last kick, for the ledger
    Vec3 acceleration;
    double sweepSpeed = 0;
    /// Its angular speed (rad/s), or 0 for a ball with isotropic inertia. Unlike `sweepSpeed` it
    /// includes spin about an axis of symmetry, which moves a rim's contact points and turns the
    /// inertia.
    double turning = 0;
    double travel = 0;           ///< the most that any of its surface has moved in this tick
    double allowedSpinSpeed = 0; ///< its spin margin for each second

    /// On a body that is not dynamic, only those that couple it to the island.
    ActingLaws laws;
    Loads* loads = nullptr; ///< of the last kick; null unless a law acts

    bool isDynamic() const { return motion == Motion::Dynamic; }
    Velocity& velocity() const { return solver->velocity; }
    const Vec3& center() const { return now.place.position; }
    Kinematics kinematics() const { return {now.place, {velocity().linear, velocity().angular}}; }
    /// An upper bound on how fast any of its surface moves outward (m/s).
    double speed() const { return velocity().linear.norm() + sweepSpeed; }

    /// What `travel` grows by. See `spinMarginOf`.
    double travelRate() const {
        const double spin = std::abs(velocity().angular.dot(now.place.rotation.col(2)));
        return speed() + std::max(allowedSpinSpeed - spin * model->sweep.enveloped, 0.0);
    }

    /// Puts it at the end of a tick of smooth motion, which lasted `duration`.
    void arrive(const Geometry& reached, const Velocity& last, double duration) {
        const double startRate = travelRate();
        now = reached;
        velocity() = last;
        measureSweep();
        travel += duration * std::max(startRate, travelRate());
    }
    void measureSweep() {
        sweepSpeed = polhode::sweepSpeed(*model, now.place.rotation.col(2), velocity().angular);
        turning = model->isBall && model->rotor.isIsotropic() ? 0 : velocity().angular.norm();
    }
};

} // namespace polhode
