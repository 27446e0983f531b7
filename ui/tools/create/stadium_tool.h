#pragma once

#include "ui/tools/create/shape_tools.h"

#include <QWidgetAction>

class QComboBox;

namespace polhode {
struct StadiumPreset;
}

namespace polhode::ui {

/// Adds the preset that is chosen in the toolbar: at its real size, or scaled by a drag.
class StadiumTool : public ShapeTool {
    Q_DECLARE_TR_FUNCTIONS(StadiumTool)

public:
    StadiumTool(Document& document, SceneView& view);

    ToolInfo info() const override;
    QAction* options() override { return &options_; }

protected:
    Body bodyOfWidth(double width) const override;
    double clickWidth(double pixelSize) const override;

private:
    const StadiumPreset& preset() const;

    QWidgetAction options_{nullptr};
    QComboBox* presets_;
};

} // namespace polhode::ui
