#include "ui/tools/create/stadium_tool.h"

#include "physics/geometry/bowl_surface.h"
#include "physics/scene/match/stadiums.h"
#include "ui/kit/shown_text.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>

namespace polhode::ui {

StadiumTool::StadiumTool(Document& document, SceneView& view)
    : ShapeTool(document, view), presets_(new QComboBox) {
    for (const StadiumPreset& each : stadiumPresets()) {
        presets_->addItem(tableText(each.name));
        presets_->setItemData(presets_->count() - 1, tableText(each.description), Qt::ToolTipRole);
    }
    presets_->setObjectName("new stadium");
    presets_->setAccessibleName(tr("Stadium to add"));
    presets_->setToolTip(tr("The stadium that a click adds"));
    presets_->setFocusPolicy(Qt::TabFocus); // after a click, Space still plays

    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins(6, 0, 0, 0);
    layout->addWidget(new QLabel(tr("Stadium")));
    layout->addWidget(presets_);
    layout->addStretch();
    options_.setDefaultWidget(row);
    options_.setToolTip(presets_->toolTip());
}

ToolInfo StadiumTool::info() const {
    return {"tool-stadium", tr("Stadium"), "",
            tr("Choose a stadium in the toolbar. Click a surface for its real size, or drag for "
               "another. Esc cancels."),
            true};
}

const StadiumPreset& StadiumTool::preset() const {
    return stadiumPresets()[static_cast<std::size_t>(presets_->currentIndex())];
}

Body StadiumTool::bodyOfWidth(double width) const {
    return {.name = tr("stadium").toStdString(),
            .shape = withWidth(preset().bowl, width),
            .material = preset().material};
}

double StadiumTool::clickWidth(double /*pixelSize*/) const {
    return 2 * BowlSurface(preset().bowl).radius();
}

} // namespace polhode::ui
