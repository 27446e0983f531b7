#include "ui/shell/edit_actions.h"

#include "physics/core/error.h"
#include "ui/document/document.h"
#include "ui/shell/actions.h"

#include <QAction>
#include <QApplication>
#include <QKeyEvent>
#include <QLineEdit>
#include <QUndoStack>

#include <algorithm>

namespace polhode::ui {

EditActions::EditActions(Document& document, QWidget* window)
    : QObject(window),
      undoAction(makeAction(this, {"undo", {}, "undo", QKeySequence::Undo, tr("Undo")})),
      redoAction(
          makeAction(this, {"redo", {}, "redo", Qt::CTRL | Qt::SHIFT | Qt::Key_Z, tr("Redo")})),
      deleteAction(makeAction(this, {"delete", tr("&Delete"), "delete", QKeySequence::Delete,
                                     tr("Delete the selection")})),
      document_(document), window_(window) {
    redoAction->setShortcuts({redoAction->shortcut(), Qt::CTRL | Qt::Key_Y});
    QUndoStack* stack = &document.undoStack();
    connect(undoAction, &QAction::triggered, stack, &QUndoStack::undo);
    connect(redoAction, &QAction::triggered, stack, &QUndoStack::redo);
    connect(deleteAction, &QAction::triggered, this, &EditActions::deleteSelection);
    connect(stack, &QUndoStack::indexChanged, this, &EditActions::showState);
    connect(&document, &Document::selectionChanged, this, &EditActions::showState);
    connect(qApp, &QApplication::focusChanged, this, [this](QWidget* /*old*/, QWidget* now) {
        if (qobject_cast<QLineEdit*>(now) && window_->isAncestorOf(now)) {
            now->installEventFilter(this);
        }
    });
    showState();
}

bool EditActions::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride) {
        return false;
    }
    const auto* key = static_cast<QKeyEvent*>(event);
    const QKeySequence pressed(key->keyCombination());
    return !static_cast<QLineEdit*>(watched)->isModified() &&
           (undoAction->shortcuts().contains(pressed) || redoAction->shortcuts().contains(pressed));
}

void EditActions::deleteSelection() {
    try {
        document_.edit(tr("Delete"), [this](Scene& scene) {
            for (const Id id : document_.selection()) {
                removeThing(scene, id);
            }
        });
    } catch (const InputError& error) {
        showError(window_, tr("The selection could not be deleted."), error.what());
    }
}

void EditActions::showState() {
    const QUndoStack& stack = document_.undoStack();
    undoAction->setEnabled(stack.canUndo());
    redoAction->setEnabled(stack.canRedo());
    undoAction->setText(tr("&Undo %1").arg(stack.undoText().replace("&", "&&")).simplified());
    redoAction->setText(tr("&Redo %1").arg(stack.redoText().replace("&", "&&")).simplified());
    deleteAction->setEnabled(
        std::ranges::any_of(document_.selection(), [](Id id) { return id != Id::World; }));
}

} // namespace polhode::ui
