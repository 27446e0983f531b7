#include "ui/tools/create/row_tool.h"

#include "ui/document/editing/clipboard_scene.h"
#include "ui/document/run.h"
#include "ui/tools/create/freehand.h"
#include "ui/view/scene_view.h"

namespace polhode::ui {

namespace {

constexpr std::size_t mostInRow = 1000;
constexpr double dominoPixels = 40;
/// Of a domino's height.
const Vec3 dominoProportions(0.15, 0.5, 1);
constexpr double dominoPitch = 0.55;
/// Well past its balance, which is at atan(0.15), and short of touching the next (rad).
constexpr double dominoLean = 0.3;

} // namespace

ToolInfo RowTool::info() const {
    if (piece_ == Piece::Domino) {
        return {"tool-dominoes", tr("Dominoes"), "",
                tr("Draw a curve on a surface to stand dominoes along it. Esc cancels."), true};
    }
    return {
        "tool-row", tr("Copies Along a Curve"), "",
        tr("Select a body, then draw a curve on a surface to put copies along it. Esc cancels."),
        true};
}

void RowTool::press(const Pointer& pointer) {
    start_ = spotAt(*document().run().frame(), view().camera(), pointer.position);
    curve_ = {start_.point};
    drag(pointer);
}

void RowTool::drag(const Pointer& pointer) {
    const Vec3 way = dragFrom(start_, *document().run().frame(), view().camera(), pointer.position);
    curve_.emplace_back(start_.point +
                        (start_.support ? perpendicularPart(way, start_.normal) : way));
    CreateTool::drag(pointer);
}

CreateTool::Draft RowTool::draftAt(const Pointer& /*pointer*/) const {
    const auto frame = document().run().frame();
    const double height =
        nearestRoundLength(dominoPixels * view().camera().pixelSizeAt(start_.point));
    Body piece{.name = tr("domino").toStdString(),
               .shape = Box{height * dominoProportions},
               .rigidbody = Rigidbody{}};
    double pitch = dominoPitch * height;
    if (piece_ == Piece::Copy) {
        const std::vector<Id>& ids = document().selection().ids();
        const Body* chosen =
            ids.size() == 1 ? findById(frame->scene->bodies, ids.front()) : nullptr;
        const Bounds bounds =
            chosen != nullptr ? boundsOf(chosen->shape, {Vec3::Zero(), chosen->pose.orientation})
                              : Bounds();
        pitch = copyPitch * bounds.sizes().head<2>().maxCoeff();
        if (chosen == nullptr || bounds.isEmpty() || pitch <= 0) {
            return {.refusal = tr("Select the one body to copy first.")};
        }
        piece = *chosen;
    }
    const std::vector<Vec3> stations = stationsAlong(curve_, pitch, mostInRow);
    if (stations.size() < 2) {
        return {.guides = {.strokes = {guideLine(curve_)}}, .refusal = tr("Draw a longer curve.")};
    }
    Draft draft{.group = piece_ == Piece::Domino ? tr("dominoes") : tr("row")};
    for (std::size_t i = 0; i < stations.size(); ++i) {
        const Vec3 chord =
            stations[std::min(i + 1, stations.size() - 1)] - stations[i > 0 ? i - 1 : 0];
        const double lean = piece_ == Piece::Domino && i == 0 ? dominoLean : 0;
        const double slope = std::atan2(chord.z(), chord.head<2>().norm());
        Body body = piece;
        body.pose.orientation =
            headingOf(chord) * turnAbout(Vec3::UnitY(), lean - slope) * piece.pose.orientation;
        Spot spot = start_;
        spot.point = stations[i];
        body.pose.position = restingPosition(body.shape, body.pose.orientation, spot, *frame);
        draft.things.emplace_back(std::move(body));
    }
    const QString count = stations.size() < mostInRow ? "%1" : tr("%1, the most in one row");
    draft.guides.labels = {{stations.back(), count.arg(stations.size())}};
    return draft;
}

} // namespace polhode::ui
