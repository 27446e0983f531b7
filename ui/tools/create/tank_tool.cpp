#include "ui/tools/create/tank_tool.h"

#include "ui/kit/plot/scale.h"
#include "ui/view/overlays/legends.h"

namespace polhode::ui {

namespace {

/// Of the tank that a click makes.
const Vec3 clickedTankPixels(300, 200, 130);
constexpr double smallestTankPixels = 20;

} // namespace

ToolInfo TankTool::info() const {
    return {"tool-tank", tr("Tank of Water"), "8",
            tr("Click, or drag from corner to corner. Ctrl snaps, Esc cancels."), true};
}

CreateTool::Draft TankTool::draftFor(const Gesture& gesture) const {
    const bool planar = gesture.frame.scene->world.planar;
    const Vec3& start = gesture.spot.point;
    Vec3 size = gesture.pixelSize * clickedTankPixels;
    Vec3 middle = start;
    if (gesture.drag) {
        // The drag gives two sides. A flat tank is broad enough for whatever fits its width.
        size = gesture.drag->cwiseAbs().cwiseMax(smallestTankPixels * gesture.pixelSize);
        size[planar ? 1 : 2] = planar ? size.maxCoeff() : 0.6 * size.head<2>().minCoeff();
        middle += *gesture.drag / 2;
    }
    size = size.unaryExpr(&tidied);
    const double bottom =
        planar && gesture.drag ? std::min(start.z(), start.z() + gesture.drag->z()) : start.z();
    const Fluid water{.name = tr("water").toStdString(),
                      .position = {middle.x(), planar ? 0 : middle.y(), bottom + size.z()},
                      .size = size,
                      .viscosity = 0.001};

    Draft draft{{water}};
    const Bounds box = water.bounds();
    for (int from = 0; from < 8; ++from) {
        for (const int bit : {1, 2, 4}) {
            if ((from & bit) == 0) {
                draft.guides.strokes.push_back(
                    guideLine({box.corner(static_cast<Bounds::CornerType>(from)),
                               box.corner(static_cast<Bounds::CornerType>(from + bit))}));
            }
        }
    }
    draft.guides.labels = {{water.position, tr("%1 deep").arg(lengthText(size.z()))}};
    return draft;
}

} // namespace polhode::ui
