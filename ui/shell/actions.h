#pragma once

#include <QKeySequence>
#include <QString>

class QAction;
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

/// Sets the tooltip to `tip` and the action's shortcut.
void setTip(QAction& action, const QString& tip);

/// Makes a field that is being typed in take its value, as toolbars and menus leave the focus be.
void commitTyping();

/// Does not wait for an answer. `reason` is shown as plain text.
void showError(QWidget* parent, const QString& summary, const QString& reason);

} // namespace polhode::ui
