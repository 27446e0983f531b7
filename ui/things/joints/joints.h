#pragma once

// How any joint is shown and edited. Each call goes to its type's `JointLook`.

#include "physics/joints/joints.h"
#include "ui/things/joints/joint_drafter.h"

#include <QPainterPath>

namespace polhode::ui {

/// How the drag that makes a joint is read.
enum class JointGesture {
    Span,    ///< from one anchor to the other
    Pivot,   ///< from the pivot; a body that is tied to a fixed point swings about that point
    Fix,     ///< from the place where the two are fixed together
    Slide,   ///< along the way that the body may go
    OwnTool, ///< not by a drag between anchors, but by a tool of its own
};

struct JointToolInfo {
    QString name; ///< of the tool's action, and of its icon
    QString text;
    QString shortcut; ///< with one, the tool has a button of its own
    QString hint;
    JointGesture gesture = JointGesture::Span;
    int place = 0; ///< among the joints' tools; the lowest comes first
};

/// Where a new joint goes. Points and directions are in the world frame.
struct JointSetting {
    Vec3 endA;
    Vec3 endB;
    Quat orientationA;
    Vec3 facing;     ///< towards the viewer
    Vec3 along;      ///< the way that a body should slide
    double headroom; ///< for what stands over the ends (m)
    double size;     ///< about that of body a (m)
    double massA;    ///< 0 if it cannot move
    double massB;
    bool endsCollided;            ///< before the joint held them
    std::optional<Vec3> surfaceA; ///< the normal of what body a rests on
    std::optional<Vec3> surfaceB;
};

QPainterPath badgePathOf(const JointType& type);
JointToolInfo toolInfoOf(const JointType& type);

/// Adds the joint's parts to the drafter's mark.
void draftJoint(JointDrafter& drafter);

/// Gives a joint that has its type and its bodies the values with which it starts out.
void fitJoint(Joint& joint, const JointSetting& setting);

/// The points of the world that its line runs through between its ends.
std::vector<Vec3*> waypointsOf(Joint& joint);

/// Its whole line, from `endA` to `endB`.
std::vector<Vec3> routeOf(Joint joint, const Vec3& endA, const Vec3& endB);

/// Adds what an optional row holds, such as limits or a motor.
void addToJoint(Joint& joint, const Property& row, double size);

} // namespace polhode::ui
