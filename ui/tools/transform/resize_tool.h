#pragma once

#include "ui/tools/transform/handle_tool.h"

namespace polhode::ui {

/// Stretches one thing along its own axes, as far as its shape allows, or any things evenly.
class ResizeTool : public HandleTool {
    Q_DECLARE_TR_FUNCTIONS(ResizeTool)

public:
    using HandleTool::HandleTool;

    ToolInfo info() const override;

private:
    std::vector<Handle> handlesAt(const Vec3& pivot, const Frame& frame) const override;
    QString change(Manipulation& things, const Grip& grip, const Pointer& pointer) override;

    /// Of the handle, from the pivot.
    Vec3 directionOf(int handle, const Frame& frame) const;
    /// Along the axis of the handle; for the even handle, the largest.
    double sizeOf(int handle, const Frame& frame) const;
};

} // namespace polhode::ui
