#include "ui/kit/actions.h"

#include "ui/kit/icons.h"

#include <QAction>
#include <QApplication>
#include <QCoreApplication>
#include <QDockWidget>
#include <QMessageBox>

namespace polhode::ui {

QAction* makeAction(QObject* parent, const ActionDescription& description) {
    auto* action = new QAction(description.text, parent);
    action->setObjectName(description.name);
    if (!description.icon.isEmpty()) {
        action->setIcon(icon(description.icon));
    }
    action->setShortcut(description.shortcut);
    setTip(*action, description.tip);
    return action;
}

void bringForward(QDockWidget& dock) {
    dock.show();
    // Its tab does not exist until the window has been laid out.
    QCoreApplication::sendPostedEvents(dock.parentWidget(), QEvent::LayoutRequest);
    dock.raise();
}

void setTip(QAction& action, const QString& tip) {
    const QString keys = action.shortcut().toString(QKeySequence::NativeText);
    action.setToolTip(keys.isEmpty() ? tip : QString("%1 (%2)").arg(tip, keys));
}

bool confirm(QWidget* parent, const QString& title, const QString& question) {
    QMessageBox box(QMessageBox::Question, title, question, QMessageBox::Yes | QMessageBox::No,
                    parent);
    box.setTextFormat(Qt::PlainText);
    box.setDefaultButton(QMessageBox::No);
    return box.exec() == QMessageBox::Yes;
}

void showError(QWidget* parent, const QString& summary, const QString& reason) {
    auto* box = new QMessageBox(QMessageBox::Warning, QApplication::applicationDisplayName(),
                                summary + "\n\n" + reason, QMessageBox::Ok, parent);
    box->setTextFormat(Qt::PlainText);
    box->setTextInteractionFlags(Qt::TextSelectableByMouse);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

QDockWidget* makeDock(QWidget* window, const QString& name, const QString& title,
                      QWidget* content) {
    auto* dock = new QDockWidget(title, window);
    dock->setObjectName(name + "-panel");
    dock->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
    dock->setWidget(content);
    QObject::connect(dock->toggleViewAction(), &QAction::triggered, dock, [dock](bool open) {
        if (open) {
            bringForward(*dock);
        }
    });
    return dock;
}

} // namespace polhode::ui
