#pragma once

#include "ui/tools/create/create_tool.h"
#include "ui/tools/create/placement.h"

namespace polhode::ui {

/// Stands bodies at even steps along a curve that is drawn freehand on a surface.
class RowTool : public CreateTool {
    Q_DECLARE_TR_FUNCTIONS(RowTool)

public:
    /// The first of a row of dominoes leans, so that it topples the rest. Copies are of the
    /// selected body.
    enum class Piece { Domino, Copy };

    RowTool(Document& document, SceneView& view, Piece piece)
        : CreateTool(document, view), piece_(piece) {}

    ToolInfo info() const override;
    void press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;

protected:
    Draft draftAt(const Pointer& pointer) const override;

private:
    Piece piece_;
    Spot start_;
    std::vector<Vec3> curve_;
};

} // namespace polhode::ui
