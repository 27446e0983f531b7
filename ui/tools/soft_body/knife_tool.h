#pragma once

#include "ui/tools/tool.h"

#include <QCoreApplication>

#include <vector>

namespace polhode::ui {

/// Cuts the springs of soft bodies, and the spring and rope joints, that a stroke crosses on the
/// screen. All cuts are made on release, so that no spring of a moving cloth is missed.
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
