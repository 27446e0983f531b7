#pragma once

#include "ui/tools/soft_body/node_picking.h"
#include "ui/tools/tool.h"

#include <QCoreApplication>

#include <vector>

namespace polhode::ui {

/// Pins or unpins nodes of soft bodies. The first node of a drag decides which, for all of it.
class PinTool : public Tool {
    Q_DECLARE_TR_FUNCTIONS(PinTool)

public:
    using Tool::Tool;

    ToolInfo info() const override;
    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    void cancel() override;
    void hover(const QPointF& position) override;
    void addHandles(Sketch& sketch) const override;

private:
    void paintTo(const QPointF& pixel);
    void paint(const std::vector<NodeRef>& nodes, const QPointF& pixel);

    std::optional<QPointF> pointer_;
    std::optional<bool> pinning_; ///< absent until the gesture meets a node
};

} // namespace polhode::ui
