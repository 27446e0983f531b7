#pragma once

#include "physics/core/id.h"
#include "physics/core/math.h"

#include <QObject>

#include <vector>

class QAction;

namespace polhode::ui {

class Document;

/// Undo and redo, and what can be done to the selection as a whole.
class EditActions : public QObject {
    Q_OBJECT

public:
    EditActions(Document& document, QWidget* window);

    QAction* const undoAction;
    QAction* const redoAction;
    QAction* const deleteAction;
    QAction* const cutAction;
    QAction* const copyAction;
    QAction* const pasteAction;
    QAction* const duplicateAction;
    QAction* const selectAllAction;

protected:
    /// A text field claims the undo keys for its own text. They stay the scene's unless the field
    /// holds typing that has not been entered.
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void deleteSelection(const QString& label);
    void copy();
    void paste();
    void duplicate();
    void selectAll();
    void showState();

    Document& document_;
    QWidget* window_;
    /// The last copies, and where their originals were. Duplicating them repeats that offset.
    std::vector<Id> duplicates_;
    Vec3 originalMiddle_ = Vec3::Zero();
};

} // namespace polhode::ui
