// The menu that a right click opens, in the view and in the outline.

#include "physics/scene/things.h"
#include "ui/document/document.h"
#include "ui/document/editing/motion_edit.h"
#include "ui/document/run.h"
#include "ui/shell/actions/edit_actions.h"
#include "ui/shell/main_window.h"
#include "ui/tools/tool_box.h"
#include "ui/tools/transform/select_tool.h"
#include "ui/view/scene_view.h"

#include <QMenu>

namespace polhode::ui {

namespace {

void switchAppearance(Document& document, const QString& label, bool Appearance::* member,
                      bool on) {
    document.edit(label, [&](Scene& scene) {
        for (const Id id : document.selection().ids()) {
            if (Appearance* appearance = appearanceOf(scene, id)) {
                appearance->*member = on;
            }
        }
    });
}

} // namespace

void MainWindow::showMenuInView(const QPointF& position) {
    const auto id = thingAt(*document_.run().frame(), view_->camera(), position);
    if (!id || std::ranges::count(document_.selection().ids(), *id) == 0) {
        document_.selection().set(id ? std::vector{*id} : std::vector<Id>());
    }
    showSelectionMenu(view_->mapToGlobal(position.toPoint()));
}

void MainWindow::showSelectionMenu(const QPoint& position) {
    auto* menu = new QMenu(this);
    menu->setObjectName("selection-menu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const std::vector<Id> ids = document_.selection().ids();
    const Scene& scene = document_.scene();
    if (!ids.empty()) {
        const Id first = ids.front();
        const auto frame = document_.run().frame();
        if (const BodySample* now = findById(frame->bodies, first);
            ids.size() == 1 && now != nullptr && hasMotion(scene, first)) {
            menu->addAction(now->motion == Motion::Static ? tr("&Release") : tr("&Freeze"), this,
                            [this, first] { toggleFrozen(document_, first); });
        }
        if (const Appearance* appearance = appearanceOf(scene, first)) {
            const auto addSwitch = [&](const QString& text, bool Appearance::* member) {
                QAction* action = menu->addAction(text, this, [=, this](bool on) {
                    switchAppearance(document_, text, member, on);
                });
                action->setCheckable(true);
                action->setChecked(appearance->*member);
            };
            addSwitch(tr("Visible"), &Appearance::visible);
            addSwitch(tr("Trail"), &Appearance::trail);
        }
        menu->addSeparator();
        menu->addActions({edit_->cutAction, edit_->copyAction, edit_->duplicateAction,
                          arrange_->menuAction(), edit_->deleteAction});
        menu->addSeparator();
    }
    menu->addAction(edit_->pasteAction);
    tools_->fillAddMenu(*menu->addMenu(tr("&Add")));
    menu->addAction(view_->cameraActions().constFirst());
    menu->popup(position);
}

} // namespace polhode::ui
