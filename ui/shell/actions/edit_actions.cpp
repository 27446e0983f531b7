#include "ui/shell/actions/edit_actions.h"

#include "physics/io/scene_file.h"
#include "physics/scene/frame/frame_queries.h"
#include "physics/scene/things.h"
#include "ui/document/document.h"
#include "ui/document/editing/arrange.h"
#include "ui/document/editing/clipboard_scene.h"
#include "ui/document/run.h"
#include "ui/kit/actions.h"
#include "ui/kit/shown_text.h"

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
      duplicateAction(makeAction(
          this, {"duplicate",
                 tr("Dup&licate"),
                 {},
                 Qt::CTRL | Qt::Key_D,
                 tr("Put a copy beside the selection, or repeat the last copy's offset")})),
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
    connect(&document, &Document::loaded, this, [this] { duplicates_.clear(); });
    connect(stack, &QUndoStack::indexChanged, this, &EditActions::showState);
    connect(&document.selection(), &Selection::changed, this, &EditActions::showState);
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
    document_.edit(
        label, [this](Scene& scene) { removeThings(scene, document_.selection().ids()); },
        document_.refusalAs(tr("The selection could not be deleted.")));
}

void EditActions::copy() {
    QApplication::clipboard()->setText(
        QString::fromStdString(formatScene(copyOfSelection(document_))));
}

void EditActions::paste() {
    document_.attempt(tr("The clipboard holds nothing that can go into this scene."), [this] {
        pasteScene(document_, parseScene(QApplication::clipboard()->text().toStdString()),
                   tr("Paste"));
    });
}

void EditActions::duplicate() {
    document_.attempt(tr("The selection could not be duplicated."), [this] {
        const std::vector<Id>& ids = document_.selection().ids();
        const Bounds bounds = placedBounds(document_.scene(), ids);
        const Vec3 middle = bounds.isEmpty() ? Vec3::Zero() : Vec3(bounds.center());
        if (ids == duplicates_ && !bounds.isEmpty() && middle != originalMiddle_ &&
            document_.run().isAtStart()) {
            addMovedCopies(document_, std::array{Pose{middle - originalMiddle_}}, tr("Duplicate"));
        } else {
            pasteScene(document_, copyOfSelection(document_), tr("Duplicate"));
        }
        duplicates_ = document_.selection().ids();
        originalMiddle_ = middle;
    });
}

void EditActions::selectAll() {
    const Scene& scene = document_.scene();
    std::vector<Id> ids = idsIn(scene);
    std::erase_if(ids, [&](Id id) { return isGround(scene, id); });
    document_.selection().set(std::move(ids));
}

void EditActions::showState() {
    const QUndoStack& stack = document_.undoStack();
    undoAction->setEnabled(stack.canUndo());
    redoAction->setEnabled(stack.canRedo());
    undoAction->setText(tr("&Undo %1").arg(menuText(stack.undoText())).simplified());
    redoAction->setText(tr("&Redo %1").arg(menuText(stack.redoText())).simplified());
    deleteAction->setEnabled(
        std::ranges::any_of(document_.selection().ids(), [](Id id) { return id != Id::World; }));
    const Scene& scene = document_.scene();
    const bool copiable = std::ranges::any_of(document_.selection().ids(), [&](Id id) {
        return id >= Id::FirstThing && referencesOf(scene, id).empty();
    });
    for (QAction* action : {cutAction, copyAction, duplicateAction}) {
        action->setEnabled(copiable);
    }
}

} // namespace polhode::ui
