#include "ui/tools/create/machine_tools.h"

#include "physics/geometry/rail.h"
#include "physics/scene/frame/frame_queries.h"
#include "physics/scene/rigid_thing.h"
#include "ui/document/document.h"
#include "ui/document/run.h"
#include "ui/kit/plot/scale.h"
#include "ui/things/joints/joints.h"
#include "ui/tools/create/freehand.h"
#include "ui/view/scene_view.h"

#include <QLocale>

namespace polhode::ui {

namespace {

/// Wheels mesh if their axles are no farther apart than this times their radii.
constexpr double meshingSlack = 1.25;
/// A stroke that ends this near its start closes the track.
constexpr double closingPixels = 18;
const Vec3 carPixels(28, 18, 14);

/// What a body turns or slides on.
struct Mounting {
    Id joint;
    bool turns;
    Vec3 point;
    Vec3 axis; ///< the way that the body goes as the coordinate grows
    double radius;
};

Mounting mountingOf(const Frame& frame, Id body, const Vec3& facing,
                    std::vector<AnyThing>& drafted) {
    const BodySample& now = *findById(frame.bodies, body);
    Mounting mounting{draftId(drafted.size()), true, now.centerOfMass, facing, 0};
    const auto own = std::ranges::find_if(frame.scene->joints, [&](const Joint& joint) {
        return (joint.is<Hinge>() || joint.is<Slider>()) && joint.a == body;
    });
    if (own != frame.scene->joints.end()) {
        const JointSample& sample = *findById(frame.joints, own->id);
        mounting = {own->id, own->is<Hinge>(), sample.anchorA, sample.axis, 0};
    } else {
        drafted.emplace_back(Joint{.name = GearTool::tr("axle").toStdString(),
                                   .type = Hinge{.axis = now.pose.orientation.conjugate() * facing},
                                   .a = body,
                                   .anchorA = now.pose.toLocal(now.centerOfMass)});
    }
    const Vec3 spoke = now.pose.orientation.conjugate() * mounting.axis.unitOrthogonal();
    const RigidForm form = findRigidThing(*frame.scene, body)->drawn;
    mounting.radius = (form.reach(spoke) + form.reach(-spoke)) / 2;
    return mounting;
}

/// The travel of a rack for each radian of a pinion whose rim it runs along.
double rackRate(const Mounting& pinion, const Mounting& rack) {
    return std::copysign(pinion.radius,
                         pinion.axis.cross(rack.point - pinion.point).dot(rack.axis));
}

ToolInfo infoOfJoint(const JointType& type) {
    const JointToolInfo own = toolInfoOf(type);
    return {own.name, own.text, own.shortcut, own.hint, true};
}

} // namespace

ToolInfo GearTool::info() const {
    return infoOfJoint(Gear{});
}

CreateTool::Draft GearTool::draftFor(const Gesture& gesture) const {
    const Span span = gesture.attached();
    Draft draft{.guides = {.strokes = {guideLine({span.from.point, span.to.point})}}};
    if (massPropertiesOf(*gesture.frame.scene, span.from.id).mass <= 0 ||
        massPropertiesOf(*gesture.frame.scene, span.to.id).mass <= 0) {
        draft.refusal = tr("Drag from one body that can move to another.");
        return draft;
    }
    const Vec3 facing = facingDirection(gesture.frame, gesture.camera);
    const Mounting a = mountingOf(gesture.frame, span.from.id, facing, draft.things);
    const Mounting b = mountingOf(gesture.frame, span.to.id, facing, draft.things);
    QString name = tr("link");
    double ratio = 1;
    if (a.turns && b.turns) {
        const bool touch = (b.point - a.point).norm() <= meshingSlack * (a.radius + b.radius);
        name = touch ? tr("gears") : tr("belt");
        ratio = (touch ? -1 : 1) * std::copysign(a.radius / b.radius, a.axis.dot(b.axis));
    } else if (a.turns || b.turns) {
        name = tr("rack");
        ratio = a.turns ? rackRate(a, b) : 1 / rackRate(b, a);
    }
    draft.things.emplace_back(
        Joint{.name = name.toStdString(), .type = Gear{ratio}, .a = a.joint, .b = b.joint});
    draft.selected = draft.things.size() - 1;
    draft.guides.labels = {
        {span.to.point, tr("%1, ratio %2").arg(name, QLocale().toString(ratio, 'g', 3))}};
    return draft;
}

ToolInfo TrackTool::info() const {
    return infoOfJoint(Track{});
}

void TrackTool::press(const Pointer& pointer) {
    const auto frame = document().run().frame();
    pressed_ = bodyEndAt(*frame, view().camera(), pointer.position);
    if (pressed_ && massPropertiesOf(*frame->scene, pressed_->id).mass <= 0) {
        pressed_.reset();
    }
    stroke_ = {pressed_ ? findById(frame->bodies, pressed_->id)->centerOfMass
                        : nearSpotAt(*frame, view().camera(), pointer.position).point};
}

void TrackTool::drag(const Pointer& pointer) {
    const Camera& camera = view().camera();
    const Vec3& start = stroke_.front();
    const Vec3 offset =
        uprightOffset(start, *document().run().frame(), camera,
                      camera.toScreen(start) + pointer.position - pointer.pressedAt, 0);
    stroke_.emplace_back(start + offset);
    CreateTool::drag(pointer);
}

CreateTool::Draft TrackTool::draftAt(const Pointer& /*pointer*/) const {
    const auto frame = document().run().frame();
    const double pixel = view().camera().pixelSizeAt(stroke_.front());
    Track track{fairCurveOf(stroke_, pixel)};
    const BodySample* car = pressed_ ? findById(frame->bodies, pressed_->id) : nullptr;
    if (track.path.size() < 3) {
        return {.guides = {.strokes = {guideLine(stroke_)}}, .refusal = tr("Draw a longer track.")};
    }
    const Vec3 shift = stroke_.front() - track.path.front(); // the body must lie on it
    for (Vec3& point : track.path) {
        point += shift;
    }
    Draft draft{.guides = {.strokes = {guideLine(track.path)}}};
    track.closed = track.path.size() > 4 &&
                   (track.path.back() - track.path.front()).norm() < closingPixels * pixel;
    if (track.closed) {
        track.path.pop_back();
    }
    Joint joint{.name = tr("track").toStdString(), .a = draftId(0)};
    if (car != nullptr) {
        joint.a = car->id;
        joint.anchorA = car->pose.toLocal(car->centerOfMass);
    } else {
        const Vec3 way = railThrough(track.path, track.closed)->samples().front().frame.col(2);
        const Quat heading = headingOf(acrossDirection(*frame, view().camera()));
        const Vec3 local = heading.conjugate() * way;
        draft.things.emplace_back(
            Body{.name = tr("car").toStdString(),
                 .shape = Box{(pixel * carPixels).unaryExpr(&tidied)},
                 .pose = {track.path.front(),
                          heading * turnAbout(Vec3::UnitY(), -std::atan2(local.z(), local.x()))},
                 .rigidbody = Rigidbody{}});
        track.turns = true;
    }
    joint.type = std::move(track);
    draft.things.emplace_back(std::move(joint));
    return draft;
}

} // namespace polhode::ui
