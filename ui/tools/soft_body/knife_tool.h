#pragma once

#include "ui/tools/tool.h"

#include <QCoreApplication>

#include <vector>

namespace polhode::ui {

/// Cuts the springs of soft bodies, and the spring and rope joints, that a stroke crosses on the
/// screen. It cuts them all at the release, so that a cloth on the move is left with no threads.
class KnifeTool : public Tool {
    Q_DECLARE_TR_FUNCTIONS(KnifeTool)

public:
    using Tool::Tool;

    ToolInfo info() const override;
    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    void cancel() override;
    void addHandles(Sketch& sketch) const override;

private:
    std::vector<QPointF> stroke_;
};

} // namespace polhode::ui
