#pragma once

#include "ui/tools/touch/hand_tool.h"
#include "ui/tools/touch/strength_field.h"

namespace polhode::ui {

/// Pushes or pulls at a point with a steady force. Until the user sets that, it is about the weight
/// of the scene's median body.
class PushTool : public ReachTool {
    Q_DECLARE_TR_FUNCTIONS(PushTool)

public:
    PushTool(Document& document, SceneView& view);

    ToolInfo info() const override;
    QAction* options() override { return &force_; }
    /// The right button still orbits when it is not over a free body.
    bool takes(const Pointer& pointer) const override;
    void addHandles(Sketch& sketch) const override;

private:
    void act(const Touch& touch, const Pointer& pointer) override;
    Vec3 inwardAt(const Touch& touch, const QPointF& pixel) const;

    Id pushed_ = Id::World;
    StrengthField force_;
    Vec3 direction_ = Vec3::UnitX();
    bool pulling_ = false;
};

} // namespace polhode::ui
