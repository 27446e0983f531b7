#pragma once

#include "ui/tools/create/shape_tools.h"

namespace polhode::ui {

// Each scales its stiffness with its size, so that it sags alike under its own weight at any zoom.

/// Hangs a cloth that faces the viewer, clear of the ground. Seen from above, that is a level one.
class ClothTool : public CreateTool {
    Q_DECLARE_TR_FUNCTIONS(ClothTool)

public:
    using CreateTool::CreateTool;
    ToolInfo info() const override;

protected:
    Draft draftAt(const Pointer& pointer) const override;
};

/// Stands a soft wheel where a ball of its size would lie.
class RingTool : public SphereTool {
    Q_DECLARE_TR_FUNCTIONS(RingTool)

public:
    using SphereTool::SphereTool;
    ToolInfo info() const override;

protected:
    Draft draftFor(const Gesture& gesture) const override;
    double clickWidth(double pixelSize) const override;
};

/// Puts a lattice where a box of its size would lie.
class SoftBlockTool : public BoxTool {
    Q_DECLARE_TR_FUNCTIONS(SoftBlockTool)

public:
    using BoxTool::BoxTool;
    ToolInfo info() const override;

protected:
    Draft draftFor(const Gesture& gesture) const override;
    double clickWidth(double pixelSize) const override;
};

} // namespace polhode::ui
