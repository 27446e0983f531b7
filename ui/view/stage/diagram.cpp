#include "ui/view/stage/diagram.h"

#include "ui/drawing/theme.h"

#include <algorithm>
#include <array>

namespace polhode::ui {
namespace {

/// Well over the distance by which strokes are lifted, so that a sheet hides the edges behind it.
constexpr double sheetGapPixels = 6;
/// Thin enough to turn every normal to the eye.
constexpr double flatShare = 1e-4;
/// How bright a face is drawn when it is turned to the eye. Fills are raised to make up for it.
constexpr float faceOnLight = 0.81F;

} // namespace

double sheetDepth(int sheet, const Camera& camera) {
    return -sheet * sheetGapPixels * camera.pixelSizeAt(camera.settings().target);
}

void flatten(Solid& solid, double sheetY) {
    Eigen::Index axis = 0;
    const Vec3 sight = solid.pose.orientation.conjugate() * Vec3::UnitY();
    if (sight.cwiseAbs().maxCoeff(&axis) > alongCosine) {
        solid.scale[axis] *= flatShare;
    }
    solid.pose.position.y() = sheetY;
    solid.pattern = solid.pattern == Pattern::Blades ? Pattern::Blades : Pattern::Plain;
    solid.finish = {0, 0};
    const QColor fill = blended(solid.color, Qt::white, 0.25F);
    solid.color = QColor::fromRgbF(fill.redF() / faceOnLight, fill.greenF() / faceOnLight,
                                   fill.blueF() / faceOnLight, fill.alphaF());
}

void addEdges(DrawList& list, std::span<const Polyline> edges, const Pose& pose, double sheetY,
              const Stroke& like) {
    for (const Polyline& edge : edges) {
        Stroke& stroke = list.strokes.emplace_back(like);
        stroke.points.reserve(edge.size());
        for (const Vec3& point : edge) {
            stroke.points.push_back(pose.toWorld(point));
            stroke.points.back().y() = sheetY;
        }
    }
}

} // namespace polhode::ui
