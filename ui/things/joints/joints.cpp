#include "ui/things/joints/joints.h"

#include "ui/things/joints/joint_look.h"

namespace polhode::ui {

namespace {

/// Gives `ask(look, type)`, with the joint's type as its own struct.
template <class AnyType, class Ask>
decltype(auto) lookingAtJoint(AnyType& type, Ask ask) {
    return std::visit(
        [&]<class J>(J& own) { return ask(jointLook<std::remove_const_t<J>>(), own); }, type);
}

} // namespace

QPainterPath badgePathOf(const JointType& type) {
    return inked(lookingAtJoint(type, [](const auto& its, auto&) { return its.badgeLines(); }));
}

JointToolInfo toolInfoOf(const JointType& type) {
    return lookingAtJoint(type, [&](const auto& its, auto&) { return its.toolInfo(); });
}

void draftJoint(JointDrafter& drafter) {
    return lookingAtJoint(drafter.joint.type,
                          [&](const auto& its, auto& own) { return its.draft(own, drafter); });
}

void fitJoint(Joint& joint, const JointSetting& setting) {
    return lookingAtJoint(joint.type,
                          [&](const auto& its, auto& own) { return its.fit(own, joint, setting); });
}

std::vector<Vec3*> waypointsOf(Joint& joint) {
    return lookingAtJoint(joint.type,
                          [&](const auto& its, auto& own) { return its.waypoints(own); });
}

std::vector<Vec3> routeOf(Joint joint, const Vec3& endA, const Vec3& endB) {
    std::vector<Vec3> route{endA};
    for (const Vec3* point : waypointsOf(joint)) {
        route.push_back(*point);
    }
    route.push_back(endB);
    return route;
}

void addToJoint(Joint& joint, const Property& row, double size) {
    return lookingAtJoint(joint.type,
                          [&](const auto& its, auto& own) { return its.addPart(own, row, size); });
}

} // namespace polhode::ui
