#include "ui/shell/edit_actions.h"

#include "physics/core/error.h"
#include "physics/io/scene_file.h"
#include "ui/document/document.h"
#include "ui/document/shown_text.h"
#include "ui/shell/actions.h"
#include "ui/tools/clipping.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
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
      cutAction(makeAction(
          this,
          {"cut", tr("Cu&t"), {}, QKeySequence::Cut, tr("Move the selection to the clipboard")})),
      copyAction(makeAction(this, {"copy",
                                   tr("&Copy"),
                                   {},
                                   QKeySequence::Copy,
                                   tr("Copy the selection, with its joints and forces")})),
      pasteAction(makeAction(
          this,
          {"paste", tr("&Paste"), {}, QKeySequence::Paste, tr("Add the things on the clipboard")})),
      duplicateAction(makeAction(this, {"duplicate",
                                        tr("Dup&licate"),
                                        {},
                                        Qt::CTRL | Qt::Key_D,
                                        tr("Put a copy beside the selection")})),
      selectAllAction(makeAction(this, {"select-all",
                                        tr("Select &All"),
                                        {},
                                        QKeySequence::SelectAll,
                                        tr("Select everything but the ground")})),
      document_(document), window_(window) {
    redoAction->setShortcuts({redoAction->shortcut(), Qt::CTRL | Qt::Key_Y});
    QUndoStack* stack = &document.undoStack();
    connect(undoAction, &QAction::triggered, stack, &QUndoStack::undo);
    connect(redoAction, &QAction::triggered, stack, &QUndoStack::redo);
    connect(deleteAction, &QAction::triggered, this, [this] { deleteSelection(tr("Delete")); });
    connect(cutAction, &QAction::triggered, this, [this] {
        copy();
        deleteSelection(tr("Cut"));
    });
    connect(copyAction, &QAction::triggered, this, &EditActions::copy);
    connect(pasteAction, &QAction::triggered, this, &EditActions::paste);
    connect(duplicateAction, &QAction::triggered, this, &EditActions::duplicate);
    connect(selectAllAction, &QAction::triggered, this, &EditActions::selectAll);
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

void EditActions::deleteSelection(const QString& label) {
    try {
        document_.edit(label, [this](Scene& scene) {
            for (const Id id : document_.selection()) {
                removeThing(scene, id);
            }
        });
    } catch (const InputError& error) {
        showError(window_, tr("The selection could not be deleted."), error.what());
    }
}

void EditActions::copy() {
    QApplication::clipboard()->setText(QString::fromStdString(formatScene(clippingOf(document_))));
}

void EditActions::paste() {
    try {
        addClipping(document_, parseScene(QApplication::clipboard()->text().toStdString()),
                    tr("Paste"));
    } catch (const InputError& error) {
        showError(window_, tr("The clipboard holds nothing that can go into this scene."),
                  error.what());
    }
}

void EditActions::duplicate() {
    try {
        addClipping(document_, clippingOf(document_), tr("Duplicate"));
    } catch (const InputError& error) {
        showError(window_, tr("The selection could not be duplicated."), error.what());
    }
}

void EditActions::selectAll() {
    const Scene& scene = document_.scene();
    std::vector<Id> ids = idsIn(scene);
    std::erase_if(ids, [&](Id id) {
        const Body* body = findById(scene.bodies, id);
        return body != nullptr && std::holds_alternative<Plane>(body->shape);
    });
    document_.select(std::move(ids));
}

void EditActions::showState() {
    const QUndoStack& stack = document_.undoStack();
    undoAction->setEnabled(stack.canUndo());
    redoAction->setEnabled(stack.canRedo());
    undoAction->setText(tr("&Undo %1").arg(menuText(stack.undoText())).simplified());
    redoAction->setText(tr("&Redo %1").arg(menuText(stack.redoText())).simplified());
    deleteAction->setEnabled(
        std::ranges::any_of(document_.selection(), [](Id id) { return id != Id::World; }));
    const Scene& scene = document_.scene();
    const bool copiable = std::ranges::any_of(document_.selection(), [&](Id id) {
        return findById(scene.bodies, id) != nullptr || findById(scene.tops, id) != nullptr ||
               findById(scene.softBodies, id) != nullptr;
    });
    for (QAction* action : {cutAction, copyAction, duplicateAction}) {
        action->setEnabled(copiable);
    }
}

} // namespace polhode::ui
