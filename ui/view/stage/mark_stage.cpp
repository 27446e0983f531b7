#include "ui/view/stage/mark_stage.h"

#include "ui/document/display_units.h"
#include "ui/kit/presentation.h"
#include "ui/things/shapes/shapes.h"
#include "ui/things/things.h"
#include "ui/view/stage/diagram.h"

#include <algorithm>
#include <array>
#include <unordered_set>

namespace polhode::ui {
namespace {

constexpr double thinnestWirePixels = 1.4;
constexpr double wireHaloPixels = 5;
constexpr double waterOpacity = 0.26;

QColor inkColor(Ink ink, const ViewTheme& theme) {
    constexpr std::array<QRgb, 12> colors{0xb4bac4, 0xdcae4c, 0x6c7480, 0xd6453c,
                                          0xa87c4a, 0x98a2b0, 0,        0xe0405a,
                                          0x2f93d8, 0xc98a12, 0,        0xe53935};
    if (ink == Ink::Guide || ink == Ink::Ruling) {
        return withOpacity(theme.text, ink == Ink::Guide ? 0.55 : 0.22);
    }
    return colors[static_cast<std::size_t>(ink)];
}

void addWire(DrawList& list, const Wire& wire, const Camera& camera, const ViewTheme& theme,
             bool selected) {
    const double width =
        std::max(thinnestWirePixels, wire.thickness / camera.pixelSizeAt(wire.points.front()));
    const QColor color = inkColor(wire.ink, theme);
    const auto add = [&](const QColor& ink, double pixels) {
        list.strokes.push_back({.points = wire.points,
                                .color = ink,
                                .width = pixels,
                                .arrow = wire.arrow,
                                .onTop = wire.onTop});
    };
    // A halo round every division of a scale would blot it out.
    const bool isDivision =
        wire.thickness == 0 && (wire.ink == Ink::Scale || wire.ink == Ink::Ruling);
    if (selected && !isDivision) {
        add(theme.selection, width + (wire.arrow ? wireHaloPixels / 2 : wireHaloPixels));
    }
    if (wire.ink == Ink::Coil) { // a dark wire with a glint along it
        add(color.darker(190), width + 0.6);
        add(color.lighter(135), 0.35 * width);
    } else {
        add(color, width);
    }
}

Label labelOf(const Caption& caption, const DisplayUnits& units) {
    Label label = caption.label;
    for (const MarkReading& reading : caption.readings) {
        const QString value =
            readingText(reading.si, units.unitFor(reading.dimension, reading.unit));
        label.text += (label.text.isEmpty() ? "" : "\n") + (reading.name + ' ' + value).trimmed();
    }
    return label;
}

Wire inPlane(Wire wire) {
    for (Vec3& point : wire.points) {
        point.y() = 0;
    }
    return wire;
}

} // namespace

std::vector<Label> MarkStage::addMarks(DrawList& list, const Frame& frame, const Camera& camera,
                                       const ViewTheme& theme, std::span<const Id> selection,
                                       const DisplayUnits& units, std::vector<Mark> marks) {
    const bool planar = frame.scene->world.planar;
    std::vector<Solid> solids;
    std::vector<Label> labels;
    const std::unordered_set<Id> selectedIds(selection.begin(), selection.end());
    const auto addPiece = [&](const MarkPiece& piece, int order, bool selected) {
        const auto [shape, inner] =
            planar ? sectionOf(piece.shape, piece.pose.orientation) : CompoundPart{piece.shape, {}};
        const Pose pose = piece.pose * inner;
        const QColor color =
            withOpacity(inkColor(piece.ink, theme), piece.ink == Ink::Water ? waterOpacity : 1);
        const int bodies = static_cast<int>(frame.bodies.size());
        const double sheetY =
            sheetDepth(piece.inFront ? bodies + markSheets + order : order - markSheets, camera);
        for (Solid solid : solidsOf(Body{.shape = shape}, color, library_)) {
            solid.pose = pose * solid.pose;
            solid.finish = piece.ink == Ink::Mount ? Finish{0.3F, 0} : Finish{0.9F, 0.2F};
            solid.selected = selected && piece.ink != Ink::Water;
            if (planar) {
                flatten(solid, sheetY);
            }
            solids.push_back(std::move(solid));
        }
        if (planar) {
            addEdges(list, edgesOf(shape, pose.orientation, false), pose, sheetY,
                     {.color = color.darker(190), .width = 1.1});
        }
    };
    std::ranges::move(marksOf(frame, camera), std::back_inserter(marks));
    for (Mark& mark : marks) {
        const bool selected = selectedIds.contains(mark.id);
        int order = 0;
        for (const MarkPiece& piece : mark.pieces) {
            addPiece(piece, order++, selected);
        }
        for (const Wire& wire : mark.wires) {
            addWire(list, planar ? inPlane(wire) : wire, camera, theme, selected);
        }
        std::ranges::move(mark.labels, std::back_inserter(labels));
        std::ranges::transform(mark.captions, std::back_inserter(labels),
                               [&](const Caption& caption) { return labelOf(caption, units); });
    }
    list.solids.insert(list.solids.end(), solids.begin(), solids.end());
    shown_ = std::move(solids);
    return labels;
}

} // namespace polhode::ui
