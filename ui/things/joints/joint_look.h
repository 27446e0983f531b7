#pragma once

#include "physics/core/variants.h"
#include "ui/things/badge_paths.h"
#include "ui/things/joints/joints.h"

#include <QCoreApplication>

namespace polhode::ui {

/// All that the window knows of the type of joint `J`. Each function does for `J` what its namesake
/// in joints.h does for any joint.
template <class J>
class JointLook {
public:
    /// As a textbook would draw it, in lines, in a square of `badgeSide`.
    virtual QPainterPath badgeLines() const = 0;
    virtual JointToolInfo toolInfo() const = 0;
    virtual void draft(const J& type, JointDrafter& drafter) const = 0;

    /// `type` is the joint's own.
    virtual void fit(J& /*type*/, Joint& /*joint*/, const JointSetting& /*setting*/) const {}
    virtual std::vector<Vec3*> waypoints(J& /*type*/) const { return {}; }
    virtual void addPart(J& /*type*/, const Property& /*row*/, double /*size*/) const {}

protected:
    ~JointLook() = default;
};

/// The words of the joints' tools.
struct JointWords {
    Q_DECLARE_TR_FUNCTIONS(JointWords)

public:
    static QString dragBetween() { return tr("Drag from a body to another, or to a fixed point."); }
    static QString dragFromPivot() {
        return tr("Drag from the pivot to another body, or click to pin a body.");
    }
};

/// Gives a hinge or a slider a motor of this speed, or else limits this far to either side.
template <AxisMotion Freedom>
void addMotorOrLimits(AxisJoint<Freedom>& type, const Property& row, double speed, double span) {
    if (row.hasChildren()) {
        type.motor = Motor{.speed = speed};
    } else {
        type.limits = Vec2(type.start - span, type.start + span);
    }
}

/// Each type's file defines its overload of `lookOfJoint`, as in `jointDescription`.
template <class J>
const JointLook<J>& jointLook() {
    const JointLook<J>& lookOfJoint(Tag<J>);
    return lookOfJoint(Tag<J>());
}

} // namespace polhode::ui
