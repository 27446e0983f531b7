#include "physics/dynamics/forces/laws.h"

#include <unordered_map>

namespace polhode {
namespace {

/// One of the scene's forces: steady in the world's frame or the body's, for a span of time.
class AppliedForce final : public ForceLaw {
public:
    AppliedForce(Force force, int body, const Vec3& centerOfMass)
        : ForceLaw(Account::Drive, ForceKind::Applied), force_(std::move(force)), body_(body),
          point_(force_.point.value_or(centerOfMass) - centerOfMass) {}

    std::span<const int> bodies() const override { return {&body_, 1}; }

    Load loadOn(const Subject& body) const override {
        if (body.time < force_.from || body.time >= force_.until) {
            return {};
        }
        const Mat3& rotation = body.now.place.rotation;
        return force_.frame == ForceFrame::Body
                   ? Load::at(rotation * point_, rotation * force_.force, rotation * force_.torque)
                   : Load::at(rotation * point_, force_.force, force_.torque);
    }

    bool dependsOnTurning(const BodyModel& /*model*/) const override { return true; }

    double nextSwitch(const Subject& body) const override { return force_.nextSwitch(body.time); }
    bool isSteady(double time) const override { return force_.nextSwitch(time) == infinity; }

private:
    Force force_;
    int body_;
    Vec3 point_; ///< from the centre of mass, in the body's frame
};

} // namespace

void addAppliedForces(Model& model) {
    std::unordered_map<Id, int> indices;
    for (int i = 0; !model.scene->forces.empty() && i < std::ssize(model.bodies); ++i) {
        indices.emplace(model.bodies[i].id, i);
    }
    for (const Force& force : model.scene->forces) {
        if (const auto found = indices.find(force.body); found != indices.end()) {
            model.laws.add<AppliedForce>(force, found->second, model.bodies[found->second].center);
        }
    }
}

} // namespace polhode
