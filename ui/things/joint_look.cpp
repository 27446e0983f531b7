#include "physics/scene/joint/as_placed.h"
#include "physics/scene/rigid_thing.h"
#include "ui/things/joints/joints.h"
#include "ui/things/thing_look.h"
#include "ui/things/things.h"

namespace polhode::ui {

namespace {

class JointThingLook final : public ThingLook<Joint> {
public:
    QString kind(const Joint& /*joint*/) const override { return ThingWords::tr("Joint"); }

    QPainterPath badge(const Joint& joint) const override { return badgePathOf(joint.type); }

    std::vector<Readout> readouts(const Joint& joint) const override {
        const bool isCord = joint.is<Rope>() || joint.is<Pulley>();
        return {{"force", isCord ? ThingWords::tr("Tension") : ThingWords::tr("Force")},
                {"length", ThingWords::tr("Length")},
                {"angle", ThingWords::tr("Angle")},
                {"travel", ThingWords::tr("Travel")}};
    }

    void addMarks(const Frame& frame, const Camera& camera,
                  std::vector<Mark>& marks) const override {
        const GearTrains trains(frame);
        for (std::size_t i = 0; i < frame.joints.size(); ++i) {
            JointDrafter drafter(frame, camera, trains, frame.scene->joints[i], frame.joints[i]);
            if (!frame.joints[i].isBroken) {
                draftJoint(drafter);
            }
            marks.push_back(std::move(drafter.mark));
        }
    }

    /// Its ends stay where they are, and its own keys start afresh.
    void adaptToType(const Scene& scene, Joint& joint, const Joint& before) const override {
        const AsPlaced placed(scene);
        const Pose poseA = placed.poseOf(joint.a);
        const Vec3 endB = placed.placeOf(joint.b, placed.anchorB(before));
        std::visit([](auto& own) { own = {}; }, joint.type);
        joint.length.reset();
        joint.anchorB = hasLength(joint) ? std::optional(placed.anchorB(before)) : std::nullopt;
        if (hasLength(before) && !hasLength(joint) &&
            hasAnchorOnB(joint)) { // it pivots where it hung from
            joint.anchorA = poseA.toLocal(endB);
        } else if (!hasLength(before) && hasLength(joint)) { // and hangs from where it pivoted
            joint.anchorA.setZero();
        }
        const double size = typicalSize(scene, joint.a);
        fitJoint(joint, {.endA = placed.placeOf(joint.a, joint.anchorA),
                         .endB = endB,
                         .orientationA = poseA.orientation,
                         .facing = Vec3::UnitY(),
                         .along = Vec3::UnitX(),
                         .headroom = 2 * size,
                         .size = size,
                         .massA = massPropertiesOf(scene, joint.a).mass,
                         .massB = massPropertiesOf(scene, joint.b).mass,
                         .endsCollided = letsBodiesCollide(before)});
    }

    void addStarter(const Scene& scene, Joint& joint, Node /*owner*/,
                    const Property& row) const override {
        addToJoint(joint, row, typicalSize(scene, joint.a));
    }

    /// It takes up what lies between its bodies as they are placed.
    void reattach(Joint& joint, std::string_view /*key*/) const override {
        joint.length.reset();
        joint.anchorB.reset();
    }
};

} // namespace

const ThingLook<Joint>& lookOfThing(Tag<Joint> /*kind*/) {
    static const JointThingLook look;
    return look;
}

} // namespace polhode::ui
