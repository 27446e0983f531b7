#pragma once

#include "physics/scene/frame/frame.h"
#include "ui/tools/tool.h"

#include <QCoreApplication>

#include <optional>

namespace polhode::ui {

/// Acts on a point of a free body for as long as a button is held, and starts a paused run.
class ReachTool : public Tool {
    Q_DECLARE_TR_FUNCTIONS(ReachTool)

public:
    using Tool::Tool;

    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    void cancel() override;

protected:
    struct Touch {
        Id id = Id::World;
        Vec3 local = Vec3::Zero(); ///< in the body's frame
        Vec3 point = Vec3::Zero(); ///< in the world, when it was touched
        std::optional<int> node;   ///< of a soft body, in place of `local`
    };

    /// Sends the tool's command to the run. It stays in effect until the next command.
    virtual void act(const Touch& touch, const Pointer& pointer) = 0;

    std::optional<Touch> touchAt(const QPointF& pixel) const;
    /// Where the held point is now.
    std::optional<Vec3> heldPoint() const;

private:
    std::optional<Touch> nodeTouchAt(const QPointF& pixel) const;

    std::optional<Touch> held_;
};

/// Drags a body by the point that it was taken at, and throws it.
class HandTool : public ReachTool {
    Q_DECLARE_TR_FUNCTIONS(HandTool)

public:
    using ReachTool::ReachTool;

    ToolInfo info() const override;
    void addHandles(Sketch& sketch) const override;

private:
    void act(const Touch& touch, const Pointer& pointer) override;

    Vec3 target_ = Vec3::Zero();
};

} // namespace polhode::ui
