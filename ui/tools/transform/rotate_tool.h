#pragma once

#include "ui/tools/transform/handle_tool.h"

namespace polhode::ui {

/// Turns things about the world's axes.
class RotateTool : public HandleTool {
    Q_DECLARE_TR_FUNCTIONS(RotateTool)

public:
    using HandleTool::HandleTool;

    ToolInfo info() const override;

private:
    std::vector<Handle> handlesAt(const Vec3& pivot, const Frame& frame) const override;
    QString change(Manipulation& things, const Grip& grip, const Pointer& pointer) override;

    double angleDragged(const Vec3& axis, const Vec3& pivot, const Pointer& pointer) const;
};

} // namespace polhode::ui
