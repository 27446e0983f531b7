#include "ui/tools/shape_tools.h"

#include "ui/view/legends.h"

#include <algorithm>

namespace polhode::ui {
namespace {

constexpr double clickWidthPixels = 56;
constexpr double narrowestWidthPixels = 6;

/// The nearest of 1, 2 and 5 times a power of ten.
double nearestRoundLength(double length) {
    const double decade = std::pow(10.0, std::floor(std::log10(length)));
    return decade * std::ranges::min({1.0, 2.0, 5.0, 10.0}, {}, [&](double step) {
               return std::abs(std::log(step * decade / length));
           });
}

} // namespace

AddTool::Draft ShapeTool::draftFor(const Gesture& gesture) const {
    const Spot& spot = gesture.spot;
    const Quat orientation = orientationOn(spot.normal, gesture.frame.scene->world.planar);
    const double width =
        tidied(gesture.drag ? std::max(widthFor(orientation.conjugate() * *gesture.drag),
                                       narrowestWidthPixels * gesture.pixelSize)
                            : nearestRoundLength(clickWidthPixels * gesture.pixelSize));
    Body body = bodyOfWidth(width);
    body.pose = {restingPosition(body.shape, orientation, spot, gesture.frame), orientation};
    body.rigidbody.emplace();
    const Vec3 beside = spot.point + gesture.drag.value_or(Vec3::Zero());
    return {body, {.labels = {{beside, tr("%1 across").arg(lengthText(width))}}}};
}

Quat ShapeTool::orientationOn(const Vec3& normal, bool /*planar*/) const {
    // The least turn; upside down, one about y, which suits a planar world too.
    const Vec3 hinge = Vec3::UnitZ().cross(normal);
    return turnAbout(hinge.isZero() ? Vec3::UnitY() : hinge.normalized(),
                     std::atan2(hinge.norm(), normal.z()));
}

ToolInfo SphereTool::info() const {
    return {"tool-sphere", tr("Sphere"), "1",
            tr("Click a surface to put a ball on it, or drag for its size. Esc cancels."), true};
}

Body SphereTool::bodyOfWidth(double width) const {
    return {.name = tr("ball").toStdString(), .shape = Sphere{width / 2}};
}

Quat SphereTool::orientationOn(const Vec3& /*normal*/, bool /*planar*/) const {
    return Quat::Identity();
}

ToolInfo BoxTool::info() const {
    return {"tool-box", tr("Box"), "2",
            tr("Click a surface to put a box on it, or drag for its size. Esc cancels."), true};
}

Body BoxTool::bodyOfWidth(double width) const {
    return {.name = tr("box").toStdString(), .shape = Box{Vec3::Constant(width)}};
}

double BoxTool::widthFor(const Vec3& drag) const {
    return 2 * drag.cwiseAbs().maxCoeff();
}

ToolInfo CylinderTool::info() const {
    return {"tool-cylinder", tr("Cylinder"), "3",
            tr("Click a surface to put a cylinder on it, or drag for its size. Esc cancels."),
            true};
}

Body CylinderTool::bodyOfWidth(double width) const {
    return {.name = tr("cylinder").toStdString(), .shape = Cylinder{width / 2, width}};
}

Quat CylinderTool::orientationOn(const Vec3& normal, bool planar) const {
    // In a planar world it is a wheel.
    return planar ? turnAbout(Vec3::UnitX(), pi / 2) : ShapeTool::orientationOn(normal, planar);
}

} // namespace polhode::ui
