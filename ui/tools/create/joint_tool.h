#pragma once

#include "ui/tools/create/span_tool.h"

namespace polhode::ui {

/// Joins a body to another, or to the world.
class JointTool : public SpanTool {
    Q_DECLARE_TR_FUNCTIONS(JointTool)

public:
    JointTool(Document& document, SceneView& view, JointType type)
        : SpanTool(document, view), type_(std::move(type)) {}

    ToolInfo info() const override;

protected:
    Draft draftFor(const Gesture& gesture) const override;

private:
    /// For a joint that has a length. The span starts on the body that moves.
    static void stretch(Joint& joint, const Span& span, const Gesture& gesture, Sketch& guides);
    /// For a joint that holds its bodies at one point. The span starts on the body that moves.
    void pivot(Joint& joint, const Span& span, const Gesture& gesture, Sketch& guides) const;

    JointType type_;
};

/// Puts a steady force on a point of a body.
class ForceTool : public SpanTool {
    Q_DECLARE_TR_FUNCTIONS(ForceTool)

public:
    using SpanTool::SpanTool;
    ToolInfo info() const override;

protected:
    Draft draftFor(const Gesture& gesture) const override;
};

} // namespace polhode::ui
