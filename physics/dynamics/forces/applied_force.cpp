#include "physics/dynamics/forces/force_mount.h"
#include "physics/dynamics/forces/laws.h"
#include "physics/dynamics/model/energy.h"
#include "physics/dynamics/model/live_values.h"

#include <unordered_map>

namespace polhode {
namespace {

/// One of the scene's forces: steady in the world's frame or the body's, for a span of time.
class AppliedForce final : public ForceLaw {
public:
    AppliedForce(Force force, int body, const Vec3& centerOfMass)
        : ForceLaw(Account::Drive, ForceKind::Applied), force_(std::move(force)), body_(body),
          mount_(force_, centerOfMass) {}

    std::span<const int> bodies() const override { return {&body_, 1}; }

    Load loadOn(const Subject& body) const override {
        if (body.time < force_.from || body.time >= force_.until) {
            return {};
        }
        return mount_.loadOn(body, force_.force, force_.torque);
    }

    double fastestRate(const Subject& body) const override {
        return body.time + tickLength > force_.from && body.time < force_.until
                   ? mount_.swingRate(body.model, force_.force, force_.torque)
                   : 0;
    }

    bool dependsOnTurning(const BodyModel& /*model*/) const override {
        return (!force_.force.isZero(0) && (mount_.turnsWithBody || !mount_.point.isZero(0))) ||
               (!force_.torque.isZero(0) && mount_.turnsWithBody);
    }

    double nextSwitch(const Subject& body) const override { return force_.nextSwitch(body.time); }
    bool isSteady(double time) const override { return force_.nextSwitch(time) == infinity; }

private:
    Force force_;
    int body_;
    ForceMount mount_;
};

/// The same on a soft body. Its torque, and a force with no point, are shared among the nodes so as
/// to accelerate them as one rigid body.
class AppliedNodeForce final : public ForceLaw {
public:
    AppliedNodeForce(Force force, const SoftForm& form, std::shared_ptr<const LiveValues> live)
        : ForceLaw(Account::Drive, ForceKind::Applied), force_(std::move(force)),
          point_(force_.point ? softPointAt(form, *force_.point) : SoftPoint()),
          live_(std::move(live)) {}

    bool actsOn(const BodyModel& /*model*/, const BodyState& /*state*/) const override {
        return false;
    }
    Load loadOn(const Subject& /*body*/) const override { return {}; }
    const LiveValues* formulas() const override { return live_.get(); }

    bool loadNodes(const SoftBodyModel& model, const SoftBodyState& state, double time,
                   double duration, NodeLoad& load) const override {
        const double share =
            (std::min(force_.until, time + duration) - std::max(force_.from, time)) / duration;
        if (model.id != force_.body || share <= 0) {
            return false;
        }
        Spatial wrench{force_.force, force_.torque};
        if (live_) {
            wrench += live_->at(
                Instant{StateView(*load.run.model, *load.run.state), time}.later(duration / 2));
        }
        const Vec3 center = state.positions.transpose() * model.mass / model.totalMass;
        const NodeField arms = state.positions.rowwise() - center.transpose();
        const Vec3 linear = point_.empty() ? Vec3(wrench.linear / model.totalMass) : Vec3::Zero();
        const Vec3 angular = angularAcceleration(model, arms, wrench.angular);
        load.medium.setZero();
        load.forces.resize(arms.rows(), 3);
        for (Eigen::Index i = 0; i < arms.rows(); ++i) {
            load.forces.row(i) =
                (share * model.mass[i] * (linear + angular.cross(Vec3(arms.row(i))))).cast<float>();
        }
        for (const auto& [node, weight] : point_) {
            load.forces.row(node) += (share * weight * wrench.linear).cast<float>();
        }
        return true;
    }

private:
    /// A straight rod has no inertia about its own line, and takes no torque about it.
    static Vec3 angularAcceleration(const SoftBodyModel& model, const NodeField& arms,
                                    const Vec3& torque) {
        if (torque.isZero(0)) {
            return Vec3::Zero();
        }
        // As a product of matrices, Eigen would sum this in blocks that suit the processor's cache.
        Mat3 spread = Mat3::Zero();
        for (Eigen::Index i = 0; i < arms.rows(); ++i) {
            const Vec3 arm = arms.row(i);
            spread += model.mass[i] * arm * arm.transpose();
        }
        const Mat3 inertia = spread.trace() * Mat3::Identity() - spread;
        const Mat3 floor = leastInertiaShare * spread.trace() * Mat3::Identity();
        const Mat3 inverse = (inertia + floor).inverse();
        return inverse * inertia * inverse * torque;
    }

    /// A principal moment under this share of the others counts as none.
    static constexpr double leastInertiaShare = 1e-6;

    Force force_;
    SoftPoint point_;
    std::shared_ptr<const LiveValues> live_; ///< held for a tick, at their value in its middle
};

} // namespace

void addAppliedForces(Model& model) {
    std::unordered_map<Id, int> indices;
    for (int i = 0; !model.scene->forces.empty() && i < std::ssize(model.bodies); ++i) {
        indices.emplace(model.bodies.idOf(i), i);
    }
    for (const Force& force : model.scene->forces) {
        if (const auto found = indices.find(force.body); found != indices.end()) {
            model.laws.add<AppliedForce>(force, found->second, model.bodies[found->second].center);
        } else if (const SoftBody* soft = findById(model.scene->softBodies, force.body)) {
            model.laws.add<AppliedNodeForce>(force, soft->form,
                                             LiveValues::of(model, force.id, "force", "torque"));
        }
    }
}

} // namespace polhode
