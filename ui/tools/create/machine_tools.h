#pragma once

#include "ui/tools/create/placement.h"
#include "ui/tools/create/span_tool.h"

namespace polhode::ui {

/// Gears two bodies by their hinges or sliders, at the ratio of their sizes. A body with neither is
/// pinned at its centre.
class GearTool : public SpanTool {
    Q_DECLARE_TR_FUNCTIONS(GearTool)

public:
    using SpanTool::SpanTool;
    ToolInfo info() const override;

protected:
    Draft draftFor(const Gesture& gesture) const override;
};

/// Draws a track freehand, on the upright plane that faces the viewer.
class TrackTool : public CreateTool {
    Q_DECLARE_TR_FUNCTIONS(TrackTool)

public:
    using CreateTool::CreateTool;
    ToolInfo info() const override;
    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;

protected:
    Draft draftAt(const Pointer& pointer) const override;

private:
    std::optional<SpanEnd> pressed_; ///< the body that will run on it, unless it gets a new car
    std::vector<Vec3> stroke_;
};

} // namespace polhode::ui
