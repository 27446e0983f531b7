#include "physics/run/simulation/sampler.h"

#include "physics/run/simulation/free_body.h"

namespace polhode {

void Sampler::prime(RunningScene& run) {
    State& state = run.state;
    constexpr double moment = 2e-5;
    try {
        const State ahead = run.observe(moment);
        state.reactions = ahead.reactions;
        for (std::size_t i = 0; i < state.bodies.size(); ++i) {
            state.bodies[i].acceleration = ahead.bodies[i].acceleration;
            state.bodies[i].force = ahead.bodies[i].force;
            state.bodies[i].slip = ahead.bodies[i].slip;
        }
        for (std::size_t i = 0; i < state.joints.size(); ++i) {
            state.joints[i].push = ahead.joints[i].push;
        }
        for (std::size_t i = 0; i < state.softJoints.size(); ++i) {
            state.softJoints[i].push = ahead.softJoints[i].push;
        }
        for (std::size_t i = 0; i < state.softBodies.size(); ++i) {
            state.softBodies[i].pinForce = ahead.softBodies[i].pinForce;
        }
        startForces_ = forcesIn(*run.model, ahead, 0);
    } catch (const DivergenceError&) {
        return; // the first step will report it
    }
}

Frame Sampler::frameAt(const RunningScene& run, const RunInstant& seen) const {
    Frame frame = run.frameAt(seen.state, seen.time);
    frame.standing = run.referee.standing();
    frame.gates = seen.gates;
    frame.isStop = seen.isStop;
    if (withForces_) {
        frame.forces = seen.time == 0 ? startForces_ : forcesIn(*run.model, seen.state, seen.time);
    }
    return frame;
}

void Sampler::averageForces(const State& sampled, Frame& frame) {
    const double span = frame.time - sampleTime_;
    sampleImpulses_.resize(frame.bodies.size(), {Id::World, {}});
    for (std::size_t i = 0; i < frame.bodies.size(); ++i) {
        BodySample& body = frame.bodies[i];
        const ContactLoad& now = sampled.bodies[i].impulse;
        const auto& [id, then] = sampleImpulses_[i];
        // A body that an edit has added or moved in the list keeps the last tick's force.
        if (span > 0 && (id == body.id || sampleTime_ == 0)) {
            body.normalForce = (now.normal - then.normal) / span;
            body.frictionForce = (now.friction - then.friction) / span;
        }
        sampleImpulses_[i] = {body.id, now};
    }
    sampleTime_ = frame.time;
}

std::size_t Sampler::bytes() const {
    return startForces_.size() * sizeof(ForceSample) +
           sampleImpulses_.size() * sizeof(sampleImpulses_.front());
}

} // namespace polhode
