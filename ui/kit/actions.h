#pragma once

#include <QKeySequence>
#include <QString>

class QAction;
class QDockWidget;
class QObject;
class QWidget;

namespace polhode::ui {

struct ActionDescription {
    QString name; ///< the object's name
    QString text;
    QString icon;
    QKeySequence shortcut;
    QString tip;
};

QAction* makeAction(QObject* parent, const ActionDescription& description);

/// Its object's name is `name` and "-panel".
QDockWidget* makeDock(QWidget* window, const QString& name, const QString& title, QWidget* content);

/// Shows it, and in front of any that it shares a place with.
void bringForward(QDockWidget& dock);

/// Sets the tooltip to `tip` and the action's shortcut.
void setTip(QAction& action, const QString& tip);

/// Asks yes or no, in plain text, with no as the default.
bool confirm(QWidget* parent, const QString& title, const QString& question);

/// Does not wait for an answer. `reason` is shown as plain text.
void showError(QWidget* parent, const QString& summary, const QString& reason);

} // namespace polhode::ui
