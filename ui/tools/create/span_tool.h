#pragma once

#include "ui/tools/create/create_tool.h"
#include "ui/tools/create/span.h"

namespace polhode::ui {

/// Drag from one point to another, and release to add what lies between them.
class SpanTool : public CreateTool {
public:
    using CreateTool::CreateTool;

    void press(const Pointer& pointer) override;

protected:
    struct Gesture {
        const Frame& frame;
        const Camera& camera;
        const Pointer& pointer;
        std::optional<SpanEnd> held; ///< the point of a body that was pressed
        double step = 0;             ///< of the grid to snap to, or 0 (m)

        /// With each end on the body that it was dropped on, if any. A body is not tied to itself.
        Span attached() const;
    };

    virtual Draft draftFor(const Gesture& gesture) const = 0;

private:
    Draft draftAt(const Pointer& pointer) const override;

    std::optional<SpanEnd> held_;
};

} // namespace polhode::ui
