#include "ui/shell/arrange/arrange_menu.h"

#include "physics/scene/frame/frame_queries.h"
#include "physics/scene/things.h"
#include "ui/document/document.h"
#include "ui/document/editing/arrange.h"
#include "ui/document/editing/groups.h"
#include "ui/kit/actions.h"
#include "ui/shell/arrange/array_dialog.h"

#include <algorithm>

namespace polhode::ui {

ArrangeMenu::ArrangeMenu(Document& document, QWidget* window)
    : QMenu(tr("Arran&ge"), window), document_(document) {
    setToolTipsVisible(true);
    menuAction()->setToolTip(tr("Group, repeat, align or space the selected things"));
    offerGroups();
    addSeparator();
    offer({"array",
           tr("&Array…"),
           {},
           Qt::CTRL | Qt::SHIFT | Qt::Key_D,
           tr("Repeat the selection along a line, on a grid or round a circle")},
          {}, [&document, window] { (new ArrayDialog(document, window))->open(); });
    offerForAxes("align-", tr("Align in %1"),
                 tr("Give their middles the %1 of the first one selected"), 2, &alignThings);
    offerForAxes("distribute-", tr("Distribute along %1"),
                 tr("Space their middles evenly along %1"), 3, &distributeThings);
    connect(&document.selection(), &Selection::changed, this, &ArrangeMenu::showState);
    connect(&document, &Document::sceneChanged, this, &ArrangeMenu::showState);
    showState();
}

void ArrangeMenu::offer(const ActionDescription& description, const Needs& needs,
                        const std::function<void()>& act) {
    QAction* action = makeAction(this, description);
    addAction(action);
    connect(action, &QAction::triggered, this, act);
    entries_.emplace_back(action, needs);
}

void ArrangeMenu::offerGroups() {
    const auto regroup = [this](const QString& label, const std::string& name) {
        document_.edit(label,
                       [&](Scene& scene) { setGroup(scene, document_.selection().ids(), name); });
    };
    offer({"group",
           tr("&Group"),
           {},
           Qt::CTRL | Qt::Key_G,
           tr("Put the selection in a new folder of the outline")},
          {}, [this, regroup] {
              regroup(tr("Group"), freeGroupName(document_.scene(), tr("group").toStdString()));
          });
    offer({"ungroup",
           tr("&Ungroup"),
           {},
           Qt::CTRL | Qt::SHIFT | Qt::Key_G,
           tr("Take the selection out of its folders")},
          {.group = true}, [regroup] { regroup(tr("Ungroup"), {}); });
    offer({"select-group",
           tr("&Select the Whole Group"),
           {},
           Qt::Key_G,
           tr("Select all that shares a folder with the selection")},
          {.group = true}, [this] {
              document_.selection().set(
                  withWholeGroups(document_.scene(), document_.selection().ids()));
          });
}

void ArrangeMenu::offerForAxes(const QString& name, const QString& text, const QString& tip,
                               int solids, Arrange arrange) {
    addSeparator();
    for (int axis = 0; axis < 3; ++axis) {
        const QChar letter('x' + axis);
        const QString label = text.arg(letter);
        offer({.name = name + letter, .text = label, .tip = tip.arg(letter)},
              {.solids = solids, .depth = axis == 1}, [this, label, arrange, axis] {
                  document_.edit(label, [&](Scene& scene) {
                      arrange(scene, document_.selection().ids(), axis);
                  });
              });
    }
}

void ArrangeMenu::showState() {
    const Scene& scene = document_.scene();
    int solids = 0;
    bool grouped = false;
    for (const Id id : document_.selection().ids()) {
        if (const Appearance* appearance = appearanceOf(scene, id)) {
            solids += isGround(scene, id) ? 0 : 1;
            grouped = grouped || !appearance->group.empty();
        }
    }
    for (const auto& [action, needs] : entries_) {
        action->setEnabled(
            needs.group ? grouped : solids >= needs.solids && !(needs.depth && scene.world.planar));
    }
}

} // namespace polhode::ui
