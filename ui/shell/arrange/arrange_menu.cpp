#include "ui/shell/arrange/arrange_menu.h"

#include "physics/scene/frame/frame_queries.h"
#include "physics/scene/things.h"
#include "ui/document/document.h"
#include "ui/document/editing/arrange.h"
#include "ui/kit/actions.h"
#include "ui/shell/arrange/array_dialog.h"

namespace polhode::ui {

ArrangeMenu::ArrangeMenu(Document& document, QWidget* window) : QMenu(tr("Arran&ge"), window) {
    setToolTipsVisible(true);
    menuAction()->setToolTip(tr("Repeat, align or space the selected things"));
    // `least` is how many solid things it needs.
    const auto offer = [&](const ActionDescription& description, int least, int axis,
                           const std::function<void()>& act) {
        QAction* action = makeAction(this, description);
        addAction(action);
        connect(action, &QAction::triggered, this, act);
        const auto showState = [&document, action, least, axis] {
            const Scene& scene = document.scene();
            const auto solids = std::ranges::count_if(document.selection().ids(), [&](Id id) {
                return appearanceOf(scene, id) != nullptr && !isGround(scene, id);
            });
            action->setEnabled(solids >= least && (axis != 1 || !scene.world.planar));
        };
        connect(&document.selection(), &Selection::changed, action, showState);
        connect(&document, &Document::sceneChanged, action, showState);
        showState();
    };
    offer({"array",
           tr("&Array…"),
           {},
           Qt::CTRL | Qt::SHIFT | Qt::Key_D,
           tr("Repeat the selection along a line, on a grid or round a circle")},
          1, 0, [&document, window] { (new ArrayDialog(document, window))->open(); });
    const auto offerForAxes = [&](const QString& name, const QString& text, const QString& tip,
                                  int least, auto arrange) {
        addSeparator();
        for (int axis = 0; axis < 3; ++axis) {
            const QChar letter('x' + axis);
            const QString label = text.arg(letter);
            offer({.name = name + letter, .text = label, .tip = tip.arg(letter)}, least, axis,
                  [&document, label, arrange, axis] {
                      document.edit(label, [&](Scene& scene) {
                          arrange(scene, document.selection().ids(), axis);
                      });
                  });
        }
    };
    offerForAxes("align-", tr("Align in %1"),
                 tr("Give their middles the %1 of the first one selected"), 2, &alignThings);
    offerForAxes("distribute-", tr("Distribute along %1"),
                 tr("Space their middles evenly along %1"), 3, &distributeThings);
}

} // namespace polhode::ui
