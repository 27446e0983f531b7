#include "physics/dynamics/forces/force_mount.h"
#include "physics/dynamics/forces/laws.h"
#include "physics/dynamics/model/live_values.h"

namespace polhode {

namespace {

/// The parts of one of the scene's forces that follow live formulas.
class LiveForce final : public LiveLaw {
public:
    LiveForce(std::shared_ptr<const LiveValues> formulas, Force force, int body,
              const Vec3& centerOfMass)
        : LiveLaw(std::move(formulas), {body}, ForceKind::Applied), force_(std::move(force)),
          mount_(force_, centerOfMass) {}

    Load loadOn(const Subject& body) const override {
        if (!actsNow(body)) {
            return {};
        }
        const auto [force, torque] = values().at(body);
        return mount_.loadOn(body, force, torque);
    }

    // The formulas act as springs and dampers of these gradients. Where a force depends on a turn,
    // or a torque on a place, the body's radius of gyration relates the two.
    double fastestRate(const Subject& body) const override {
        if (!actsNow(body)) {
            return 0;
        }
        Eigen::Matrix<double, 6, 1> weights;
        weights << Vec3::Constant(std::sqrt(body.model.mobilityAt(mount_.point))),
            Vec3::Constant(1 / std::sqrt(body.model.rotor.smallestMoment()));
        const LiveValues::Gradient slopes = weights.asDiagonal() * values().gradient(body);
        const double stiffness = (slopes.leftCols<6>() * weights.asDiagonal()).norm();
        const double damping = (slopes.rightCols<6>() * weights.asDiagonal()).norm();
        const double swing =
            mount_.point.isZero(0)
                ? 0
                : mount_.swingRate(body.model, values().at(body).linear, Vec3::Zero());
        return std::max({std::sqrt(stiffness), damping, swing, LiveLaw::fastestRate(body)});
    }

    double nextSwitch(const Subject& body) const override {
        return std::min(force_.nextSwitch(body.time),
                        actsNow(body) ? LiveLaw::nextSwitch(body) : infinity);
    }

    bool isSteady(double time) const override { return time >= force_.until; }

private:
    bool actsNow(const Subject& body) const {
        return body.index == bodies().front() && body.time >= force_.from &&
               body.time < force_.until;
    }

    Force force_;
    ForceMount mount_;
};

/// A motor's speed is a row of its joint. This only asks for steps that follow it.
class LiveMotor final : public LiveLaw {
public:
    using LiveLaw::LiveLaw;

    /// A speed that depends on the place closes a loop, as a servo's does.
    double fastestRate(const Subject& body) const override {
        return std::max(values().gradient(body).leftCols<6>().norm(), LiveLaw::fastestRate(body));
    }
};

} // namespace

void addLiveForces(Model& model) {
    if (model.scene->formulas.empty()) {
        return;
    }
    for (const Force& force : model.scene->forces) {
        auto formulas = LiveValues::of(model, force.id, "force", "torque");
        if (const int body = formulas ? model.bodies.indexOf(force.body) : -1; body >= 0) {
            model.laws.add<LiveForce>(std::move(formulas), force, body, model.bodies[body].center);
        }
    }
    for (int i = 0; const JointModel& joint : model.joints) {
        if (const auto speed = LiveValues::of(model, joint.id, "motor.speed");
            speed && !joint.isBroken) {
            model.motorSpeeds.emplace(i, speed);
            model.laws.add<LiveMotor>(speed, std::initializer_list<int>{joint.bodyA, joint.bodyB});
        }
        ++i;
    }
    for (int i = 0; i < std::ssize(model.bodies); ++i) {
        if (auto velocity = LiveValues::of(model, model.bodies.idOf(i), "rigidbody.velocity",
                                           "rigidbody.angular_velocity")) {
            model.steering.emplace(i, std::move(velocity));
        }
    }
}

} // namespace polhode
