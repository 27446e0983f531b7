#include "ui/tools/tool_box.h"

#include "ui/document/document.h"
#include "ui/document/icons.h"
#include "ui/tools/select_tool.h"
#include "ui/tools/shape_tools.h"
#include "ui/tools/top_tool.h"
#include "ui/view/scene_view.h"

#include <QAction>
#include <QActionGroup>
#include <QWindow>

#include <vector>

namespace polhode::ui {

struct ToolBox::Parts {
    SceneView* view = nullptr; ///< null once it is destroyed
    std::vector<std::unique_ptr<Tool>> tools;
    Tool* current = nullptr;
    QList<QAction*> actions;
    QList<QAction*> addActions;

    void use(Tool& tool) {
        current = &tool;
        view->setPointerHandler(&tool);
        if (QWindow* surface = view->surface()) {
            surface->setCursor(tool.info().adds ? Qt::CrossCursor : Qt::ArrowCursor);
        }
    }
};

ToolBox::ToolBox(Document& document, SceneView& view, QObject* parent)
    : QObject(parent), parts_(std::make_unique<Parts>()) {
    Parts& p = *parts_;
    p.view = &view;
    connect(&view, &QObject::destroyed, this, [this] { parts_->view = nullptr; });
    p.tools.push_back(std::make_unique<SelectTool>(document, view));
    p.tools.push_back(std::make_unique<SphereTool>(document, view));
    p.tools.push_back(std::make_unique<BoxTool>(document, view));
    p.tools.push_back(std::make_unique<CylinderTool>(document, view));
    p.tools.push_back(std::make_unique<TopTool>(document, view));

    auto* group = new QActionGroup(this);
    for (const auto& tool : p.tools) {
        const ToolInfo info = tool->info();
        auto* action = new QAction(icon(info.name), info.text, group);
        action->setObjectName(info.name);
        action->setCheckable(true);
        action->setShortcut(QKeySequence(info.shortcut));
        action->setToolTip(tr("%1 (%2)\n%3").arg(info.text, info.shortcut, info.hint));
        action->setEnabled(view.surface() != nullptr);
        connect(action, &QAction::toggled, this, [this, chosen = tool.get()](bool checked) {
            if (checked && parts_->view != nullptr) {
                parts_->use(*chosen);
                Q_EMIT hintChanged(hint());
            }
        });
        p.actions.append(action);
        if (info.adds) {
            p.addActions.append(action);
        }
    }
    view.addActions(p.actions);
    p.actions.front()->setChecked(true);
    connect(&document, &Document::loaded, this,
            [this] { parts_->actions.front()->setChecked(true); });
}

ToolBox::~ToolBox() {
    if (parts_->view != nullptr) {
        parts_->view->setPointerHandler(nullptr);
    }
}

QList<QAction*> ToolBox::actions() const {
    return parts_->actions;
}

QList<QAction*> ToolBox::addActions() const {
    return parts_->addActions;
}

QString ToolBox::hint() const {
    return parts_->current->info().hint;
}

} // namespace polhode::ui
