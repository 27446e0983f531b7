#pragma once

#include "physics/scene/frame/frame.h"
#include "ui/document/display_units.h"
#include "ui/drawing/camera.h"
#include "ui/drawing/draw_list.h"
#include "ui/drawing/mark.h"
#include "ui/drawing/theme.h"

#include <span>

namespace polhode::ui {

/// Turns the marks of joints and forces into solids and strokes.
class MarkStage {
public:
    /// Adds the frame's marks after those in `marks`, and gives the labels of them all.
    std::vector<Label> addMarks(DrawList& list, const Frame& frame, const Camera& camera,
                                const ViewTheme& theme, std::span<const Id> selection,
                                const DisplayUnits& units, std::vector<Mark> marks = {});

private:
    FigureLibrary library_;
    /// The last picture's solids, held so that their meshes are not freed between pictures.
    std::vector<Solid> shown_;
};

} // namespace polhode::ui
