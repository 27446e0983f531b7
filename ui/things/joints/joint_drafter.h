#pragma once

#include "physics/scene/frame/frame.h"
#include "ui/drawing/camera.h"
#include "ui/drawing/mark.h"
#include "ui/things/joints/gear_trains.h"

namespace polhode::ui {

/// A round bar between two points.
MarkPiece barPiece(const Vec3& from, const Vec3& to, double radius, Ink ink, bool inFront = false);

/// One of the two things that a joint holds.
struct HeldThing {
    HeldThing(const Frame& frame, Id thing);

    /// Its middle dimension: a bar's thickness, or a disc's width.
    double girth() const;
    /// How far it reaches from a point, along a direction.
    double reach(const Vec3& point, const Vec3& direction) const;

    Id id;
    Pose pose;
    Pose placed;   ///< at the start
    Bounds bounds; ///< in its own frame; empty for the world and for planes
};

/// The mark of one joint, with the parts that joints' marks have in common.
class JointDrafter {
public:
    JointDrafter(const Frame& shown, const Camera& eye, const GearTrains& gears, const Joint& drawn,
                 const JointSample& sample);

    const Frame& frame;
    const Camera& camera;
    const GearTrains& trains;
    const Joint& joint;
    const JointSample& now;
    const HeldThing a;
    const HeldThing b;
    const Vec3 up;      ///< against gravity
    const double gauge; ///< the girth of the slimmer body, which every size is a share of
    Mark mark;

    void addRope(std::vector<Vec3> line);
    /// A foot on a plate, which stands for the fixed world. `outward` is from `point` to the plate.
    void addMount(const Vec3& point, const Vec3& outward, double height);
    void addEye(const Vec3& point);
    /// An eye at each anchor, and a mount if b is the world.
    void addEnds(const Vec3& outward);
    /// A joint that lies away from a body is tied to it by an arm.
    void addArms();
    /// The stand is above a body that starts by hanging, and else below it.
    void addArmsAndStand(const Vec3& upright);
    /// A ring that shows through the bodies, where one of them swallows the joint.
    void addHintIfBuried(Ink ink);

    /// Where the joint's axis comes out of a, on one `side` (+1 or -1), and `beyond` that.
    Vec3 endOfAxis(double side, double beyond) const;

private:
    bool isGrounded() const { return joint.b == Id::World; }
    /// Whether the joint lies inside the box round a thing, and not merely on its surface.
    bool isWithin(const HeldThing& thing) const;
};

} // namespace polhode::ui
