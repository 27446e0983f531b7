#pragma once

#include "physics/joints/joint_meter.h"
#include "physics/joints/joints.h"
#include "physics/property/row.h"

namespace polhode {

/// All that the physics knows of the type of joint `J`. Each function does for `J` what its
/// namesake in joints.h does for any joint.
template <class J>
class JointDescription {
public:
    /// Its "type" in a scene file.
    virtual std::string_view word() const = 0;
    /// Its keys, beside those that every joint has. `length` is the row of `Joint::length`, for a
    /// type that has one.
    virtual Rows<Joint> rows(const Row<Joint>& length) const = 0;
    /// Rules that the rows' ranges cannot state. Throws `InputError`, placed at a key.
    virtual void check(const J& /*type*/) const {}

    virtual JointCoordinate coordinate() const = 0;
    /// Unless the scene says otherwise.
    virtual bool letsBodiesCollide() const = 0;

    virtual double lengthBetween(const J& /*type*/, const Vec3& a, const Vec3& b) const {
        return (a - b).norm();
    }
    virtual void carryWorldPoints(J& /*type*/, const Pose& /*change*/) const {}
    virtual void startReadingAt(J& /*type*/, double /*coordinate*/) const {}

    /// Completes a model that has its anchors and length, and gives the kinematics that it follows.
    virtual const JointKinematics& compile(const J& type, const Transform& placeA,
                                           const Transform& placeB, JointModel& model) const = 0;

protected:
    ~JointDescription() = default;
};

/// Each type's file defines its overload of `describeJoint`. Declaring it here, once for each `J`,
/// leaves the variant `JointType` as the only list of joints.
template <class J>
const JointDescription<J>& jointDescription() {
    const JointDescription<J>& describeJoint(Tag<J>);
    return describeJoint(Tag<J>());
}

/// Sets the model's two frames so that they coincide as placed, with z along an axis of a's.
void alignFrames(JointModel& model, const Vec3& axis, const Transform& placeA,
                 const Transform& placeB);

/// A rod or a rope shorter than this (m) is a ball joint. It could move its ends by no more than
/// that, and would need ever shorter steps to do it.
inline constexpr double shortestRod = 1e-5;

const JointKinematics& ballJointKinematics();

} // namespace polhode
