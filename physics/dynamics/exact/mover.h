#pragma once

#include "physics/dynamics/body_motion.h"
#include "physics/dynamics/loads.h"
#include "physics/dynamics/solver/solver_body.h"

namespace polhode {

/// A body during one island's tick. Scenery that the island touches has one too.
struct Mover {
    Mover(int bodyIndex, const BodyModel& body, const BodyState& state, const Transform& place,
          SolverBody& solverBody)
        : index(bodyIndex), model(&body), motion(state.motion), solver(&solverBody),
          now{place, state.orientation}, end(now), endInverseInertia(solverBody.inverseInertia),
          endVelocity(state.velocity), atStepStart(state.velocity), atKickStart(state.velocity),
          mean(state.velocity), acceleration(state.acceleration), hand(state.hand.get()),
          press(state.press.get()) {
        measureSweep();
    }

    int index; ///< in the model
    const BodyModel* model;
    Motion motion;
    SolverBody* solver;
    bool constrained = false; ///< near contact
    bool jointed = false;

    /// Of the centre of mass.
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
    Loads loads;
    Vec3 acceleration;
    const Hand* hand;
    const Press* press;
    double sweepSpeed = 0;
    double travel = 0; ///< the most that any of its surface has moved in this tick

    bool isLoaded() const { return hand != nullptr || press != nullptr || hasLoads(*model); }
    bool isDynamic() const { return motion == Motion::Dynamic; }
    Velocity& velocity() const { return solver->velocity; }
    const Vec3& center() const { return now.place.position; }

    void measureSweep() {
        sweepSpeed = polhode::sweepSpeed(*model, now.place.rotation.col(2), velocity().angular);
    }
};

} // namespace polhode
