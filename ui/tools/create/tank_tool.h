#pragma once

#include "ui/tools/create/add_tool.h"

namespace polhode::ui {

/// Drags out a box of water.
class TankTool : public AddTool {
    Q_DECLARE_TR_FUNCTIONS(TankTool)

public:
    using AddTool::AddTool;
    ToolInfo info() const override;

protected:
    Draft draftFor(const Gesture& gesture) const override;
};

} // namespace polhode::ui
