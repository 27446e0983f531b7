#pragma once

#include "physics/geometry/contact/transform.h"
#include "physics/joints/joint.h"

#include <array>
#include <memory>

namespace polhode {

/// Stands for the world where a body's index is wanted.
inline constexpr int worldBody = -1;

class JointMeter;
class Rail;
struct Gearing;

/// What the solver must know of a type of joint, beside the numbers of a `JointModel`.
struct JointKinematics {
    /// Gives the meter the joint's constraints and its coordinate.
    void (*measure)(JointMeter& meter);
    /// It holds one body on an arm about the other, so its tension acts as a sideways stiffness.
    bool swings = true;
    /// Its two ends pull along separate lines, each towards a point of the world.
    bool runsOverWheels = false;
    /// It holds two points together, and nothing more.
    bool isBallJoint = false;
    /// Its spring acts on a turn or a travel, and not on the distance between its anchors.
    bool hasAxis = false;
};

/// What stays the same about a joint throughout a run. Anchors and axes are in the frames of the
/// bodies' centres of mass.
struct JointModel {
    Id id = Id::World;
    const JointKinematics* kinematics = nullptr;
    int bodyA = worldBody;
    int bodyB = worldBody;
    Vec3 anchorA = Vec3::Zero();
    Vec3 anchorB = Vec3::Zero();
    Vec3 overA = Vec3::Zero(); ///< the wheels of a pulley, in the world
    Vec3 overB = Vec3::Zero();

    /// The columns are two directions across the axis, and the axis. They coincide as placed.
    Mat3 frameA = Mat3::Identity();
    Mat3 frameB = Mat3::Identity();

    // The joint's coordinate is its length, its angle or its travel.
    double length = 0;        ///< of a rod, rope or pulley; a spring's at rest
    double offset = 0;        ///< added to a measured angle or travel
    double lower = -infinity; ///< a stop
    double upper = infinity;  ///< a stop; a rope's length
    double shortestLeg = 0;   ///< of a pulley: its weights cannot pass through it
    double stiffness = 0;     ///< for the spring's force law
    double damping = 0;
    std::optional<Motor> motor;
    double friction = 0; ///< along its coordinate, for each newton on its first two locks
    double strength = infinity;
    bool isBroken = false; ///< it is still measured, but holds nothing

    std::shared_ptr<const Rail> rail;
    bool fliesOff = false; ///< at the ends of its rail
    std::shared_ptr<const Gearing> gearing;
    int carrier = worldBody; ///< of a gear's two wheels
};

/// The two hinges or sliders that a gear ties. Each holds one wheel to the carrier.
struct Gearing {
    struct Axle {
        JointModel joint;
        bool wheelIsB = false;
    };
    std::array<Axle, 2> axles;
    double ratio = 1;
    double phase = 0; ///< the second's coordinate less ratio times the first's
};

/// The rows of a joint in a solve: six equalities ("locks"), three inequalities ("stops"), a motor
/// and a damper.
enum JointSlot : std::size_t { FirstStop = 6, MotorSlot = 9, DamperSlot, JointSlotCount };

struct JointState {
    double coordinate = 0; ///< a hinge's counts whole turns

    Vec3 push = Vec3::Zero(); ///< the force of its rows on body a
    double blow = 0;     ///< its greatest impulse on body a in an impact of the last tick (N s)
    bool easing = false; ///< it may have been placed with its constraints unmet

    // The warm start for the next step.
    std::array<std::array<double, JointSlotCount>, 2> loads{}; ///< of each half kick
    std::array<double, JointSlotCount> curving{};              ///< bias, for each second of step
};

} // namespace polhode
