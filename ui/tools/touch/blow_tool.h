#pragma once

#include "physics/core/math.h"
#include "ui/tools/tool.h"
#include "ui/tools/touch/strength_field.h"

namespace polhode::ui {

/// Adds a wind across the screen for as long as a button is held, and starts a paused run.
class BlowTool : public Tool {
    Q_DECLARE_TR_FUNCTIONS(BlowTool)

public:
    BlowTool(Document& document, SceneView& view);

    ToolInfo info() const override;
    QAction* options() override { return &speed_; }
    /// Shift and the right button still pan.
    bool takes(const Pointer& pointer) const override;
    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    void cancel() override;
    void addHandles(Sketch& sketch) const override;

private:
    StrengthField speed_;
    std::optional<Vec3> direction_; ///< while it blows
    QPointF pointer_;
};

} // namespace polhode::ui
