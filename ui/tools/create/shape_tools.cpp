#include "ui/tools/create/shape_tools.h"

#include "ui/kit/plot/scale.h"
#include "ui/view/overlays/legends.h"

#include <algorithm>

namespace polhode::ui {
namespace {

constexpr double clickWidthPixels = 56;
constexpr double narrowestWidthPixels = 6;
/// Of a stadium's width: the base that keeps its middle off the ground.
constexpr double stadiumBaseShare = 0.0025;

QString sizingHint(const QString& thing) {
    return ShapeTool::tr("Click a surface to put %1 on it, or drag for its size. Ctrl snaps, Esc "
                         "cancels.")
        .arg(thing);
}

} // namespace

CreateTool::Draft ShapeTool::draftFor(const Gesture& gesture) const {
    const Spot& spot = gesture.spot;
    const Quat orientation = orientationOn(spot.normal, gesture.frame.scene->world.planar);
    const double width = tidied(gesture.drag ? std::max({2 * gesture.drag->norm(), gesture.step,
                                                         narrowestWidthPixels * gesture.pixelSize})
                                             : clickWidth(gesture.pixelSize));
    Body body = bodyOfWidth(width);
    body.pose = {restingPosition(body.shape, orientation, spot, gesture.frame), orientation};
    if (std::holds_alternative<Bowl>(body.shape)) {
        body.pose.position += stadiumBaseShare * width * spot.normal;
    } else {
        body.rigidbody.emplace();
    }
    const Vec3 beside = spot.point + gesture.drag.value_or(Vec3::Zero());
    return {{body}, {.labels = {{beside, tr("%1 across").arg(lengthText(width))}}}};
}

double ShapeTool::clickWidth(double pixelSize) const {
    return nearestRoundLength(clickWidthPixels * pixelSize);
}

Quat ShapeTool::orientationOn(const Vec3& normal, bool /*planar*/) const {
    return tiltToward(normal);
}

ToolInfo SphereTool::info() const {
    return {"tool-sphere", tr("Sphere"), "1", sizingHint(tr("a ball")), true};
}

Body SphereTool::bodyOfWidth(double width) const {
    return {.name = tr("ball").toStdString(), .shape = Sphere{width / 2}};
}

Quat SphereTool::orientationOn(const Vec3& /*normal*/, bool /*planar*/) const {
    return Quat::Identity();
}

ToolInfo BoxTool::info() const {
    return {"tool-box", tr("Box"), "2",
            tr("Click a surface to put a cube on it, or drag a box from corner to corner. Ctrl "
               "snaps, Esc cancels."),
            true};
}

Body BoxTool::bodyOfWidth(double width) const {
    return {.name = tr("box").toStdString(), .shape = Box{Vec3::Constant(width)}};
}

CreateTool::Draft BoxTool::draftFor(const Gesture& gesture) const {
    if (!gesture.drag) {
        return ShapeTool::draftFor(gesture);
    }
    const bool planar = gesture.frame.scene->world.planar;
    const Quat orientation = orientationOn(gesture.spot.normal, planar);
    const Vec3 drag = orientation.conjugate() * *gesture.drag;
    // The drag gives two sides, and the third is the shorter of those.
    const int second = planar ? 2 : 1;
    Vec3 size = drag.cwiseAbs()
                    .cwiseMax(std::max(gesture.step, narrowestWidthPixels * gesture.pixelSize))
                    .unaryExpr(&tidied);
    size[3 - second] = std::min(size.x(), size[second]);
    Vec3 toMiddle = size.cwiseProduct(drag.cwiseSign()) / 2;
    toMiddle[3 - second] = 0;
    Spot under = gesture.spot;
    if (under.support) {
        toMiddle.z() = 0;
    }
    under.point += orientation * toMiddle;
    Body body{.name = tr("box").toStdString(), .shape = Box{size}, .rigidbody = Rigidbody{}};
    body.pose = {restingPosition(body.shape, orientation, under, gesture.frame), orientation};
    return {{body},
            {.labels = {{gesture.spot.point + *gesture.drag,
                         tr("%1 by %2").arg(lengthText(size.x()), lengthText(size[second]))}}}};
}

ToolInfo CylinderTool::info() const {
    return {"tool-cylinder", tr("Cylinder"), "3", sizingHint(tr("a cylinder")), true};
}

Body CylinderTool::bodyOfWidth(double width) const {
    return {.name = tr("cylinder").toStdString(), .shape = Cylinder{width / 2, width}};
}

Quat CylinderTool::orientationOn(const Vec3& normal, bool planar) const {
    // In a planar world it is a wheel.
    return planar ? turnAbout(Vec3::UnitX(), pi / 2) : ShapeTool::orientationOn(normal, planar);
}

ToolInfo CapsuleTool::info() const {
    return {"tool-capsule", tr("Capsule"), "", sizingHint(tr("a capsule")), true};
}

Body CapsuleTool::bodyOfWidth(double width) const {
    return {.name = tr("capsule").toStdString(), .shape = Capsule{width / 4, width / 2}};
}

Quat CapsuleTool::orientationOn(const Vec3& normal, bool planar) const {
    // On its side, as it cannot stand.
    return ShapeTool::orientationOn(normal, planar) * turnAbout(Vec3::UnitY(), pi / 2);
}

ToolInfo ConeTool::info() const {
    return {"tool-cone", tr("Cone"), "", sizingHint(tr("a cone")), true};
}

Body ConeTool::bodyOfWidth(double width) const {
    return {.name = tr("cone").toStdString(), .shape = Cone{width / 2, width}};
}

ToolInfo EllipsoidTool::info() const {
    return {"tool-ellipsoid", tr("Ellipsoid"), "", sizingHint(tr("an ellipsoid")), true};
}

Body EllipsoidTool::bodyOfWidth(double width) const {
    return {.name = tr("ellipsoid").toStdString(),
            .shape = Ellipsoid{width * Vec3(0.5, 0.35, 0.25)}};
}

} // namespace polhode::ui
