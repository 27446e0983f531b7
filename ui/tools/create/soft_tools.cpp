#include "ui/tools/create/soft_tools.h"

#include "ui/document/document.h"
#include "ui/document/everyday.h"
#include "ui/document/run.h"
#include "ui/kit/plot/scale.h"
#include "ui/view/overlays/legends.h"
#include "ui/view/scene_view.h"

#include <QRectF>

#include <algorithm>

namespace polhode::ui {
namespace {

constexpr QPointF clickedClothPixels(160, 160);
constexpr double narrowestClothPixels = 16;
constexpr double clickedSoftPixels = 90;
/// Of a body's longest side.
constexpr double softThicknessShare = 0.005;

/// Square cells, about this many nodes in all, and no more than `mostClothNodes` along a strip.
constexpr double clothNodes = 400;
constexpr int mostClothNodes = 40;
constexpr double clothKilogramsPerSquareMetre = 0.2;
/// Stiffness over the longest side (N/m^2). Its own weight then stretches a cloth by under 1%.
constexpr double clothStiffnessPerMetre = 300;
/// Of its height: the gap under a hanging cloth, and under a level one, which sags.
constexpr double hemGapShare = 0.15;
constexpr double levelGapShare = 0.4;

/// That of water and of a new rigid body (kg/m^3).
constexpr double jellyDensity = 1000;
constexpr int ringNodes = 28;
/// K r over the weight, which flattens a ring by about a tenth of its radius.
constexpr double ringFirmness = 100;
/// A ring weighs as much as a disc that is this many radii wide.
constexpr double ringWidthShare = 0.5;
constexpr int blockNodes = 5;
/// Young's modulus over the pressure at the foot. A 10 cm block then sways at about 5 Hz.
constexpr double blockFirmness = 20;

SoftBody clothOfSize(const Vec2& size) {
    const double spacing = std::max(std::sqrt(size.prod()) / (std::sqrt(clothNodes) - 1),
                                    size.maxCoeff() / (mostClothNodes - 1));
    const auto count = [&](double side) {
        return std::max(2, 1 + static_cast<int>(std::lround(side / spacing)));
    };
    return {.name = ClothTool::tr("cloth").toStdString(),
            .form = Cloth{size, {count(size.x()), count(size.y())}},
            .mass = tidied(clothKilogramsPerSquareMetre * size.prod()),
            .stiffness = tidied(clothStiffnessPerMetre * size.maxCoeff()),
            .thickness = tidied(softThicknessShare * size.maxCoeff())};
}

/// A point under the pixel, off the surface there by a share of a cloth that is so many pixels
/// high. It rises by coming nearer, so that the cloth stays where it was drawn.
Vec3 hemPoint(const Frame& frame, const Camera& camera, const QPointF& pixel, double gapPixels) {
    const Spot spot = nearSpotAt(frame, camera, pixel);
    const Vec3 nearer = -camera.rayThrough(pixel).direction;
    const double rise = nearer.dot(spot.normal);
    if (!spot.support || frame.scene->world.planar || rise < levelViewSine) {
        return spot.point;
    }
    return spot.point + nearer * std::min(gapPixels * camera.pixelSizeAt(spot.point) / rise,
                                          camera.depthOf(spot.point) / 2);
}

} // namespace

ToolInfo ClothTool::info() const {
    return {"tool-cloth", tr("Cloth"), "",
            tr("Click to hang a cloth, or drag from corner to corner. Seen from above, it lies "
               "level. Ctrl snaps, Esc cancels."),
            true};
}

CreateTool::Draft ClothTool::draftAt(const Pointer& pointer) const {
    const auto frame = document().run().frame();
    const Camera& camera = view().camera();
    const double step = snapStep(pointer);
    const QRectF drawn = pointer.dragged ? QRectF(pointer.pressedAt, pointer.position).normalized()
                                         : QRectF(pointer.pressedAt - clickedClothPixels / 2,
                                                  pointer.pressedAt + clickedClothPixels / 2);
    const bool level = facingDirection(*frame, camera).z() > 0;
    const double gapShare = level ? levelGapShare : hemGapShare;
    const Quat orientation =
        headingOf(acrossDirection(*frame, camera)) * turnAbout(Vec3::UnitX(), level ? -pi / 2 : 0);

    const Vec3 hem =
        hemPoint(*frame, camera, {drawn.center().x(), drawn.bottom()}, gapShare * drawn.height());
    const auto offsetTo = [&](const QPointF& pixel) -> Vec3 {
        return orientation.conjugate() * uprightOffset(hem, *frame, camera, pixel);
    };
    const auto side = [&](double length) {
        return tidied(std::max(
            {roundedTo(length, step), step, narrowestClothPixels * camera.pixelSizeAt(hem)}));
    };
    Vec2 size(side((offsetTo(drawn.topRight()) - offsetTo(drawn.topLeft())).x()),
              side(offsetTo(drawn.topLeft()).z()));
    if (!pointer.dragged) {
        size.setConstant(nearestRoundLength(size.x()));
    }

    SoftBody cloth = clothOfSize(size);
    cloth.pinned = level ? PinPattern::Corners : PinPattern::Top;
    const Vec3 center = onGrid(hem, step) + orientation * Vec3(0, 0, size.y() / 2);
    const Vec3 gap = 2 * gapShare * size.y() * (level ? Vec3::UnitY() : Vec3::UnitZ());
    const Box room{Vec3(size.x(), cloth.thickness, size.y()) + gap};
    cloth.pose = {restingPosition(room, orientation, {center}, *frame), orientation};
    return {{cloth},
            {.labels = {{cloth.pose.toWorld(Vec3(size.x(), 0, size.y()) / 2),
                         tr("%1 × %2").arg(lengthText(size.x()), lengthText(size.y()))}}}};
}

ToolInfo RingTool::info() const {
    return {"tool-ring", tr("Soft Ring"), "",
            tr("Click a surface to stand a soft wheel on it, or drag for its size. Ctrl snaps, Esc "
               "cancels."),
            true};
}

double RingTool::clickWidth(double pixelSize) const {
    return nearestRoundLength(clickedSoftPixels * pixelSize);
}

CreateTool::Draft RingTool::draftFor(const Gesture& gesture) const {
    Draft draft = SphereTool::draftFor(gesture);
    const Body& ball = std::get<Body>(draft.things.front());
    const double radius = std::get<Sphere>(ball.shape).radius;
    const double mass = tidied(jellyDensity * pi * square(radius) * ringWidthShare * radius);
    const double thickness = tidied(softThicknessShare * 2 * radius);
    draft.things.front() =
        SoftBody{.name = tr("ring").toStdString(),
                 .form = SoftRing{radius, ringNodes},
                 .pose = {ball.pose.position + thickness / 2 * gesture.spot.normal,
                          headingOf(acrossDirection(gesture.frame, view().camera()))},
                 .mass = mass,
                 .stiffness = tidied(ringFirmness * mass * everydayGravity / radius),
                 .thickness = thickness};
    return draft;
}

ToolInfo SoftBlockTool::info() const {
    return {"tool-lattice", tr("Soft Block"), "",
            tr("Click a surface to put a block of jelly on it, or drag for its size. Ctrl snaps, "
               "Esc cancels."),
            true};
}

double SoftBlockTool::clickWidth(double pixelSize) const {
    return nearestRoundLength(clickedSoftPixels * pixelSize);
}

CreateTool::Draft SoftBlockTool::draftFor(const Gesture& gesture) const {
    Draft draft = BoxTool::draftFor(gesture);
    const Body& box = std::get<Body>(draft.things.front());
    const Vec3 size = std::get<Box>(box.shape).size;
    const double thickness = tidied(softThicknessShare * size.maxCoeff());
    const int deep = gesture.frame.scene->world.planar ? 1 : blockNodes;
    draft.things.front() = SoftBody{
        .name = tr("block").toStdString(),
        .form = Lattice{size, {blockNodes, deep, blockNodes}},
        .pose = {box.pose.position + thickness / 2 * gesture.spot.normal, box.pose.orientation},
        .mass = tidied(jellyDensity * size.prod()),
        .stiffness = tidied(blockFirmness * jellyDensity * everydayGravity * size.z()),
        .thickness = thickness};
    return draft;
}

} // namespace polhode::ui
