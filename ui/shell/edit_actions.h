#pragma once

#include <QObject>

class QAction;

namespace polhode::ui {

class Document;

/// Undo, redo and delete.
class EditActions : public QObject {
    Q_OBJECT

public:
    EditActions(Document& document, QWidget* window);

    QAction* const undoAction;
    QAction* const redoAction;
    QAction* const deleteAction;

protected:
    /// A text field claims the undo keys for its own text. They stay the scene's unless the field
    /// holds typing that has not been entered.
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void deleteSelection();
    void showState();

    Document& document_;
    QWidget* window_;
};

} // namespace polhode::ui
