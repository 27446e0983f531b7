#include "ui/kit/actions.h"
#include "ui/kit/icons.h"
#include "ui/shell/actions/edit_actions.h"
#include "ui/shell/actions/run_actions.h"
#include "ui/shell/battle/workshop_actions.h"
#include "ui/shell/files/file_actions.h"
#include "ui/shell/lesson/presenter.h"
#include "ui/shell/main_window.h"
#include "ui/tools/tool_box.h"
#include "ui/view/scene_view.h"

#include <QMenu>
#include <QToolBar>
#include <QToolButton>

// The main window's two toolbars.

namespace polhode::ui {
namespace {

QToolButton* buttonOf(const QToolBar& bar, QAction* action) {
    return qobject_cast<QToolButton*>(bar.widgetForAction(action));
}

/// Sized for its `widest` text, so that its neighbours hold still when the text changes.
void labelButton(QToolButton& button, const QString& widest) {
    button.setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    const QString text = button.text();
    button.setText(widest);
    button.setFixedWidth(button.sizeHint().width());
    button.setText(text);
}

QToolButton* addMenuButton(QToolBar& bar, QMenu& menu) {
    bar.addAction(menu.menuAction());
    QToolButton* button = buttonOf(bar, menu.menuAction());
    button->setPopupMode(QToolButton::InstantPopup);
    return button;
}

} // namespace

void MainWindow::addToolBars() {
    QToolBar* bar = addToolBar(tr("Toolbar"));
    bar->setObjectName("main-bar");
    addMenuButton(*bar, *file_->newMenu);
    bar->addActions({file_->openAction, file_->saveAction});
    galleryAction_->setIconText(tr("Examples"));
    bar->addAction(galleryAction_);
    labelButton(*buttonOf(*bar, galleryAction_), tr("Examples"));
    bar->addAction(workshop_->buildAction);
    bar->addSeparator();
    bar->addActions({edit_->undoAction, edit_->redoAction, edit_->deleteAction});
    bar->addSeparator();
    bar->addActions({run_->resetAction, run_->stepBackAction, run_->playAction, run_->stepAction});
    labelButton(*buttonOf(*bar, run_->playAction), tr("Pause"));
    QToolButton* speed = addMenuButton(*bar, *run_->speedMenu);
    bar->addAction(run_->keepAction);
    labelButton(*speed, "1/1000×");
    speed->setAccessibleName(tr("Speed"));
    bar->addSeparator();
    bar->addAction(view_->perspectiveAction());
    view_->perspectiveAction()->setIcon(icon("perspective"));
    view_->perspectiveAction()->setIconVisibleInMenu(false);
    labelButton(*buttonOf(*bar, view_->perspectiveAction()),
                view_->perspectiveAction()->iconText());
    auto* overlays = new QMenu(tr("Overlays"), this);
    overlays->setIcon(icon("trails"));
    overlays->menuAction()->setToolTip(tr("Choose what is drawn with the scene"));
    overlays->addActions(view_->overlayActions());
    overlays->addSeparator();
    overlays->addActions(view_->bodyViewActions());
    labelButton(*addMenuButton(*bar, *overlays), tr("Overlays"));

    auto* toolBar = new QToolBar(tr("Tools"), this);
    toolBar->setObjectName("tool-bar");
    tools_->fillStrip(*toolBar, *bar);
    bar->addAction(presenter_->action());
    bar->addActions(tools_->options());
    addToolBar(Qt::LeftToolBarArea, toolBar);

    for (QToolBar* each : {bar, toolBar}) {
        each->setMovable(false);
        each->toggleViewAction()->setVisible(false);
    }
}

} // namespace polhode::ui
