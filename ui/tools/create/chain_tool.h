#pragma once

#include "ui/tools/create/span_tool.h"

namespace polhode::ui {

/// Adds a row of steel links on ball joints. It hangs from where the drag began, and holds the body
/// that the drag ended on, if any.
class ChainTool : public SpanTool {
    Q_DECLARE_TR_FUNCTIONS(ChainTool)

public:
    using SpanTool::SpanTool;
    ToolInfo info() const override;

protected:
    Draft draftFor(const Gesture& gesture) const override;
};

} // namespace polhode::ui
