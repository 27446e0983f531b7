#include "physics/scene/thing_description.h"
#include "physics/scene/top/top_outline.h"

namespace polhode {

namespace {

RigidForm formOfTop(const Top& top) {
    const TopOutline outline = outlineOf(top);
    const std::array profiles{&outline.driver, &outline.disc, &outline.layer};
    Profile turned;
    Compound shaped;
    for (std::size_t i = 0; const auto& [part, base] : stackOf(top)) {
        const Profile& profile = *profiles.at(i++);
        if (part->shape) {
            shaped.parts.push_back({*part->shape, shapePose(*part, base)});
        } else {
            turned.insert(turned.end(), profile.begin(), profile.end());
        }
    }
    return {std::move(turned), std::move(shaped)};
}

class TopDescription final : public RigidDescription<Top> {
public:
    ListKey listKey() const override { return {"tops", "Top", "Spinning tops of three parts."}; }

    const Table& table() const override { return topTable(); }

    RigidThing asRigid(const Top& top) const override {
        const RigidForm form = formOfTop(top);
        return {top.id, &top.name, &top.appearance, start(top), true, true, form, form};
    }

    bool hasMotion(const Top& /*top*/) const override { return true; }

    MotionState start(const Top& top) const override {
        return {top.motion, launchPose(top), top.velocity, launchAngularVelocity(top)};
    }

    void setStart(Top& top, const MotionState& state) const override {
        top.motion = state.motion;
        top.position = state.pose.position;
        top.velocity = state.velocity;
        top.orientation = state.pose.orientation;
        top.angularVelocity = state.angularVelocity;
        top.spin = top.tilt = top.lean = 0; // overridden by the orientation and angular velocity
    }

    /// A top that is defined by tilt, lean and spin keeps that representation where possible.
    void changeStart(Top& top, const SetMotion& change) const override {
        top.position = change.position.value_or(top.position);
        top.velocity = change.velocity.value_or(top.velocity);
        top.motion = change.motion.value_or(top.motion);
        if (change.orientation && top.orientation) {
            top.orientation = change.orientation;
        } else if (change.orientation) {
            const Vec3 axis = *change.orientation * Vec3::UnitZ();
            top.tilt = tiltOf(axis);
            top.lean = leanOf(axis);
        }
        if (change.angularVelocity && top.angularVelocity) {
            top.angularVelocity = change.angularVelocity;
        }
    }

    Stretch stretchability(const Top& /*top*/) const override { return Stretch::Evenly; }

    void stretch(Top& top, const Vec3& by) const override {
        const double factor = by.x();
        for (TopPart* part : {&top.layer.part, &top.disc.part, &top.driver.part}) {
            scalePart(*part, factor);
        }
        top.driver.tipRadius = factor * tipRadius(top.driver);
    }
};

} // namespace

const RigidDescription<Top>& describeThing(Tag<Top> /*kind*/) {
    static const TopDescription description;
    return description;
}

} // namespace polhode
