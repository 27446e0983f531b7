#pragma once

#include "physics/scene/frame/frame.h"
#include "ui/tools/tool.h"

#include <QCoreApplication>

#include <optional>
#include <vector>

namespace polhode::ui {

class Camera;

/// The body, top, soft body, joint or force that a click at this pixel means.
std::optional<Id> thingAt(const Frame& frame, const Camera& camera, const QPointF& pixel);

/// Selects on the press, as what is under the pointer may have moved on by the release. A drag
/// selects what lies inside a rubber band.
class SelectTool : public Tool {
    Q_DECLARE_TR_FUNCTIONS(SelectTool)

public:
    using Tool::Tool;

    ToolInfo info() const override;
    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    void cancel() override;

private:
    std::vector<Id> before_;
};

} // namespace polhode::ui
