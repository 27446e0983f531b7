#include "physics/scene/thing_description.h"

namespace polhode {

namespace {

/// It is the second moments C = tr(I)/2 - I that stretch with the body.
Mat3 stretchedInertia(const Mat3& inertia, const Vec3& by) {
    const Mat3 moments =
        (inertia.trace() / 2 * Mat3::Identity() - inertia).cwiseProduct(by * by.transpose());
    return moments.trace() * Mat3::Identity() - moments;
}

class BodyDescription final : public RigidDescription<Body> {
public:
    ListKey listKey() const override { return {"bodies", "Body", "Scenery and rigid bodies."}; }

    const Table& table() const override { return bodyTable(); }

    RigidThing asRigid(const Body& body) const override {
        return {body.id,
                &body.name,
                &body.appearance,
                start(body),
                hasMotion(body),
                body.collides,
                RigidForm(&body.shape),
                RigidForm(&body.physicalShape())};
    }

    bool hasMotion(const Body& body) const override { return body.rigidbody.has_value(); }

    MotionState start(const Body& body) const override {
        const auto& given = body.rigidbody;
        return given
                   ? MotionState{given->motion, body.pose, given->velocity, given->angularVelocity}
                   : MotionState{Motion::Static, body.pose};
    }

    void setStart(Body& body, const MotionState& state) const override {
        body.pose = state.pose;
        if (auto& given = body.rigidbody) {
            given->motion = state.motion;
            given->velocity = state.velocity;
            given->angularVelocity = state.angularVelocity;
        }
    }

    Stretch stretchability(const Body& body) const override {
        return std::min(stretchOf(body.shape), stretchOf(body.physicalShape()));
    }

    void stretch(Body& body, const Vec3& by) const override {
        stretchShape(body.shape, by);
        if (body.collider) {
            stretchShape(*body.collider, by);
        }
        auto& given = body.rigidbody;
        if (given && given->centerOfMass) {
            given->centerOfMass->array() *= by.array();
        }
        if (given && given->inertia) {
            given->inertia = stretchedInertia(*given->inertia, by) * (given->mass ? 1 : by.prod());
        }
    }
};

} // namespace

const RigidDescription<Body>& describeThing(Tag<Body> /*kind*/) {
    static const BodyDescription description;
    return description;
}

} // namespace polhode
