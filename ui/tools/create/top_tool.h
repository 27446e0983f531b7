#pragma once

#include "ui/tools/create/add_tool.h"

namespace polhode::ui {

/// Adds a spinning top, whose launch velocity is dragged out.
class TopTool : public AddTool {
    Q_DECLARE_TR_FUNCTIONS(TopTool)

public:
    using AddTool::AddTool;
    ToolInfo info() const override;

protected:
    Draft draftFor(const Gesture& gesture) const override;
};

} // namespace polhode::ui
