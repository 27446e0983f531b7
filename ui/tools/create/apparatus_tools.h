#pragma once

#include "ui/tools/create/span_tool.h"

namespace polhode::ui {

/// Adds a fixed line with no thickness.
class SegmentTool : public SpanTool {
    Q_DECLARE_TR_FUNCTIONS(SegmentTool)

public:
    using SpanTool::SpanTool;
    ToolInfo info() const override;

protected:
    Draft draftFor(const Gesture& gesture) const override;
};

/// Adds a fixed plank whose origin is its foot and whose turn about y is its slope, so that one
/// typed angle tilts it and leaves its foot where it was.
class RampTool : public SpanTool {
    Q_DECLARE_TR_FUNCTIONS(RampTool)

public:
    using SpanTool::SpanTool;
    ToolInfo info() const override;

protected:
    Draft draftFor(const Gesture& gesture) const override;
};

/// Adds a bob on a rod, hung high enough to swing clear of the ground.
class PendulumTool : public SpanTool {
    Q_DECLARE_TR_FUNCTIONS(PendulumTool)

public:
    using SpanTool::SpanTool;
    ToolInfo info() const override;

protected:
    Draft draftFor(const Gesture& gesture) const override;
};

} // namespace polhode::ui
