#include "ui/view/composer.h"

#include "physics/scene/frame/frame_queries.h"
#include "ui/document/document.h"
#include "ui/document/run.h"
#include "ui/things/instruments/instrument_marks.h"
#include "ui/view/navigation/framing.h"
#include "ui/view/overlays/legends.h"
#include "ui/view/overlays/overlap_marks.h"
#include "ui/view/overlays/trails.h"
#include "ui/view/stage/grounds.h"

#include <algorithm>
#include <utility>

namespace polhode::ui {
namespace {

/// A paused run looks like a quick photograph: a fast top's blades are smeared, but can be counted.
constexpr double pausedExposure = 5e-4;
/// Streaks turn at a rate that the eye can follow, and by too little in one picture to strobe.
constexpr double streakTurnsPerSecond = 1.6;
constexpr double mostStreakTurnsInPicture = 0.12;
constexpr double ghostOpacity = 0.7;

} // namespace

void Composer::expose(double time) {
    const double passed = time - std::exchange(shownTime_, time);
    if (!document_.run().isPlaying()) {
        exposure_.duration = time > 0 ? pausedExposure : 0;
    } else if (passed > 0) {
        // Averaged, so that an uneven frame rate does not make the blur flicker.
        exposure_.duration = std::lerp(exposure_.duration, passed, 0.4);
        const double seconds =
            sinceShown_.isValid() ? static_cast<double>(sinceShown_.elapsed()) / 1000 : 0;
        exposure_.streakTurns += std::min(streakTurnsPerSecond * seconds, mostStreakTurnsInPicture);
        sinceShown_.start();
    }
}

void Composer::addGhosts(DrawList& list, const Camera& camera, const ViewTheme& theme) {
    const std::size_t first = list.solids.size();
    if (ghosts_.scene != sketch.ghosts) {
        ghosts_ = placedFrame(sketch.ghosts);
    }
    ghostStage_.addSolids(list, ghosts_, camera, theme, {}, {});
    softGhostStage_.addBodies(list, ghosts_, camera, theme, {});
    for (Solid& solid : std::span(list.solids).subspan(first)) {
        solid.color = withOpacity(solid.color, ghostOpacity);
    }
}

void Composer::addLegends(DrawList& list, const Frame& frame, const Legends& legends) const {
    if (overlays.axes) {
        list.sprites.push_back(legends.axes());
    }
    if (overlays.grid) {
        list.sprites.push_back(legends.scaleBar(list.gridSpacing));
    }
    if (const auto scale = softStage_.strainScale()) {
        list.sprites.push_back(legends.strainKey(*scale));
    }
    if (!frame.scene->world.wind.isZero(0)) {
        list.sprites.push_back(legends.wind(*frame.scene));
    }
}

DrawList Composer::compose(const Shot& shot, const ViewTheme& theme) {
    const Camera& camera = shot.camera;
    const Run& run = document_.run();
    const auto frame = run.frame();
    const std::span<const Id> selection = document_.selection().ids();
    const std::span<const Id> outlined = shot.isExport ? std::span<const Id>() : selection;
    expose(frame->time);

    DrawList list{.background = theme.background,
                  .selectionColor = theme.selection,
                  .shadows = overlays.shadows && !frame->scene->world.planar};
    addGrounds(list, *frame, camera, theme, outlined, overlays.grid, bodyView);
    std::span<const Simulation::Intrusion> overlaps;
    if (run.isAtStart() && !shot.isExport) {
        overlaps = run.overlaps();
    }
    stage_.overlapping = overlappingBodies(*frame->scene, overlaps);
    stage_.tintsContacts = overlays.contacts;
    stage_.addSolids(list, *frame, camera, theme, outlined, exposure_, bodyView);
    softStage_.showsAllStrain = overlays.strain;
    softStage_.addBodies(list, *frame, camera, theme, outlined, bodyView);
    strobes_.addImages(list, *frame, run.recording(), camera, theme);

    std::vector<Mark> drafted;
    if (sketch.instrument && !shot.isExport) {
        drafted.push_back(markOf(*sketch.instrument, *frame, camera));
    }
    std::vector<Label> labels = marks_.addMarks(list, *frame, camera, theme, outlined,
                                                document_.units(), std::move(drafted));
    std::ranges::move(overlapLabels(*frame, overlaps), std::back_inserter(labels));
    if (sketch.ghosts && !shot.isExport) {
        addGhosts(list, camera, theme);
    }
    if (overlays.trails) {
        std::ranges::move(trailsOf(*frame, run.recording(), run.kept()),
                          std::back_inserter(list.strokes));
    }
    const auto add = [&](const Sketch& more) {
        list.strokes.insert(list.strokes.end(), more.strokes.begin(), more.strokes.end());
        labels.insert(labels.end(), more.labels.begin(), more.labels.end());
    };
    add(physicsSketch(overlays, *frame, selection, camera, theme, document_.units()));
    if (!shot.isExport) {
        add(sketch);
        add(handles);
    }

    const Legends legends(camera, theme, shot.pixelRatio());
    addLegends(list, *frame, legends);
    std::ranges::move(legends.labels(labels), std::back_inserter(list.sprites));
    return list;
}

} // namespace polhode::ui
