#pragma once

// What can be asked of any joint. Each call goes to its type's `JointDescription`.

#include "physics/joints/joint_model.h"
#include "physics/property/property.h"

#include <string_view>

namespace polhode {

/// What a joint's one free coordinate is.
enum class JointCoordinate { None, Length, Angle, Travel };

JointCoordinate coordinateOf(const Joint& joint);

/// A track has a path in place of b's anchor, and a gear has neither anchor.
inline bool hasAnchorOnB(const Joint& joint) {
    return !joint.is<Gear>() && !joint.is<Track>();
}

/// Such a joint spans a gap between its anchors. Any other holds them together.
inline bool hasLength(const Joint& joint) {
    return coordinateOf(joint) == JointCoordinate::Length;
}

/// The length that it would have with its anchors at these points of the world.
double lengthBetween(const Joint& joint, const Vec3& anchorA, const Vec3& anchorB);

bool letsBodiesCollide(const Joint& joint);

/// Moves whatever it has fixed to the world: an anchor, or a pulley's wheels.
void carryWorldEnds(Joint& joint, const Pose& change);

/// Makes this reading of its coordinate the one that it starts from.
void startReadingAt(Joint& joint, double coordinate);

/// `placeA` and `placeB` are of the centres of mass as the scene places them, and `joint` has its
/// length and anchors written out, relative to those centres.
JointModel compileJoint(const Joint& joint, const Transform& placeA, const Transform& placeB);

/// Completes a gear's model from those of its two joints. `placeOf` gives a body's centre of mass
/// as placed, and `isFixed` says whether it is the world or scenery. Throws `InputError`.
void meshGear(const Gear& gear, std::array<JointModel, 2> axles,
              const std::function<Transform(int)>& placeOf, const std::function<bool(int)>& isFixed,
              JointModel& model);

/// The keys of every joint. The two functions give a length and an anchor that are "as placed",
/// which takes the rest of the scene.
Table makeJointTable(Value (*lengthAsPlaced)(const Scene&, const Joint&),
                     Value (*anchorAsPlaced)(const Scene&, const Joint&));

} // namespace polhode
