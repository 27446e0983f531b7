#include "ui/document/document.h"
#include "ui/kit/actions.h"
#include "ui/kit/search_button.h"
#include "ui/kit/typing.h"
#include "ui/shell/actions/chart_actions.h"
#include "ui/shell/actions/edit_actions.h"
#include "ui/shell/actions/run_actions.h"
#include "ui/shell/actions/study_actions.h"
#include "ui/shell/appearance/theme_menu.h"
#include "ui/shell/appearance/units_menu.h"
#include "ui/shell/arrange/arrange_menu.h"
#include "ui/shell/battle/arena.h"
#include "ui/shell/battle/workshop_actions.h"
#include "ui/shell/export/export_actions.h"
#include "ui/shell/files/file_actions.h"
#include "ui/shell/files/recent_files.h"
#include "ui/shell/import/data_import.h"
#include "ui/shell/import/model_import.h"
#include "ui/shell/import/video_import.h"
#include "ui/shell/lesson/lesson_dialog.h"
#include "ui/shell/lesson/presenter.h"
#include "ui/shell/lesson/slider_bar.h"
#include "ui/shell/main_window.h"
#include "ui/shell/manual_window.h"
#include "ui/shell/shortcut_sheet.h"
#include "ui/tools/tool_box.h"
#include "ui/view/scene_view.h"

#include <QApplication>
#include <QDockWidget>
#include <QMenuBar>
#include <QMessageBox>
#include <QShortcut>

// The main window's menu bar.

namespace polhode::ui {

namespace {

/// Every command that can be given now, each under the names of the menus that lead to it.
void listCommands(const QList<QAction*>& actions, const QString& path, const QList<QMenu*>& skipped,
                  std::vector<SearchChoice>& choices) {
    for (QAction* action : actions) {
        if (action->isSeparator() || !action->isEnabled() || !action->isVisible() ||
            skipped.contains(action->menu())) {
            continue;
        }
        const QString text = path + QAction(action->text()).iconText(); // without its mnemonic
        if (const QMenu* menu = action->menu()) {
            listCommands(menu->actions(), text + " › ", skipped, choices);
        } else {
            choices.push_back({text, action->shortcut().toString(QKeySequence::NativeText),
                               action->objectName(), action->toolTip(),
                               [action = QPointer(action)] {
                                   if (action) {
                                       action->trigger();
                                   }
                               }});
        }
    }
}

} // namespace

void MainWindow::addMenus() {
    QMenu* file = menuBar()->addMenu(tr("&File"));
    auto* recent = new RecentFiles(document_, settings_, this);
    connect(recent, &RecentFiles::chosen, file_, &FileActions::open);
    file->addActions({file_->newMenu->menuAction(), file_->openAction, recent->menuAction()});
    file->addSeparator();
    file->addActions({galleryAction_, file_->examplesMenu->menuAction()});
    file->addSeparator();
    file->addActions({file_->saveAction, file_->saveAsAction, file_->packAction});
    file->addSeparator();
    file->addActions((new ExportActions(document_, *view_, *charts_, *file_, this))->actions());
    file->addSeparator();
    file->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);

    QMenu* edit = menuBar()->addMenu(tr("&Edit"));
    edit->addActions({edit_->undoAction, edit_->redoAction});
    edit->addSeparator();
    edit->addActions({edit_->cutAction, edit_->copyAction, edit_->pasteAction,
                      edit_->duplicateAction, edit_->deleteAction, edit_->selectAllAction});
    arrange_ = new ArrangeMenu(document_, this);
    edit->addMenu(arrange_);
    edit->addAction(workshop_->refitAction);
    QAction* lesson = makeAction(
        this,
        {.name = "edit-lesson",
         .text = tr("Lesso&n…"),
         .tip =
             tr("Write the notes, choose the sliders and meters, hide values, and lock the rest")});
    connect(lesson, &QAction::triggered, this, [this] {
        commitTyping();
        (new LessonDialog(document_, this))->open();
    });
    edit->addAction(lesson);
    edit->addSeparator();
    for (QAction* tool : tools_->actions()) {
        if (!tools_->addActions().contains(tool)) {
            edit->addAction(tool);
        }
    }

    QMenu* add = menuBar()->addMenu(tr("&Add"));
    tools_->fillAddMenu(*add);
    add->addSeparator();
    add->addActions(sliders_->commands());
    add->addSeparator();
    add->addAction(workshop_->buildAction);
    add->addAction(import_->action);

    QMenu* run = menuBar()->addMenu(tr("&Run"));
    run->addActions({run_->playAction, run_->stepAction, run_->stepBackAction, run_->resetAction});
    run->addSeparator();
    run->addActions({run_->speedMenu->menuAction(), run_->slowerAction, run_->fasterAction});
    run->addSeparator();
    run->addActions({run_->startHereAction, run_->keepAction, run_->keptRunsAction,
                     run_->clearKeptAction, run_->memoryMenu->menuAction()});
    arena_->fillRunMenu(*run);

    addViewMenu();

    QMenu* analyse = menuBar()->addMenu(tr("A&nalyse"));
    analyse->addAction(data_->action);
    video_->fillMenu(*analyse);
    analyse->addAction(chartActions_->fitAction());
    studies_->fillMenu(*analyse);
    chartActions_->endMenu(*analyse);

    addHelpMenu();
    addCommandSearch();
}

void MainWindow::addCommandSearch() {
    auto* search = new SearchButton([this] {
        std::vector<SearchChoice> choices;
        listCommands(menuBar()->actions(), {}, chartActions_->submenus(), choices);
        return choices;
    });
    search->setObjectName("find-command");
    const QKeySequence keys(Qt::CTRL | Qt::Key_K);
    search->setText(tr("Find a tool… (%1)").arg(keys.toString(QKeySequence::NativeText)));
    search->setAccessibleName(tr("Find a tool or a command"));
    search->setToolTip(search->accessibleName());
    // A button's own shortcut clicks it only after a pause, in which typed keys would choose tools.
    connect(new QShortcut(keys, this), &QShortcut::activated, search, &QPushButton::click);
    search->setFlat(true);
    search->setFocusPolicy(Qt::TabFocus);
    menuBar()->setCornerWidget(search);
}

void MainWindow::addHelpMenu() {
    QMenu* help = menuBar()->addMenu(tr("&Help"));
    help->addAction(tr("&Manual"), Qt::SHIFT | Qt::Key_F1, this,
                    [this] {
                        delete findChild<ManualWindow*>();
                        (new ManualWindow(this))->show();
                    })
        ->setObjectName("manual");
    help->addAction(tr("&Shortcuts"), Qt::Key_F1, this, [this] {
        delete findChild<ShortcutSheet*>();
        (new ShortcutSheet(*menuBar(), this))->show();
    });
    help->addAction(tr("&About Polhode"), this, &MainWindow::showAbout);
}

void MainWindow::addViewMenu() {
    QMenu* view = menuBar()->addMenu(tr("&View"));
    view->addAction(presenter_->action());
    view->addSeparator();
    view->addActions(view_->cameraActions());
    view->addSeparator();
    view->addActions(view_->bodyViewActions());
    view->addSeparator();
    view->addActions(view_->overlayActions());
    view->addSeparator();
    view->addMenu(new UnitsMenu(document_.units(), settings_, this));
    view->addMenu(new ThemeMenu(settings_, this));
    QMenu* panels = view->addMenu(tr("Pa&nels"));
    for (const QDockWidget* dock : findChildren<QDockWidget*>()) {
        panels->addAction(dock->toggleViewAction());
    }
    panels->addSeparator();
    panels->addAction(tr("&Reset Layout"), this, &MainWindow::arrangePanels)
        ->setObjectName("reset-layout");
}

void MainWindow::showAbout() {
    QMessageBox::about(this, tr("About Polhode"),
                       tr("<h3>Polhode %1</h3><p>A desktop physics laboratory.</p>"
                          "<p>Built with Qt %2 and Eigen. The charts use Qt Charts, "
                          "which is under the GNU GPL, version 3.</p>")
                           .arg(QApplication::applicationVersion(), qVersion()));
}

} // namespace polhode::ui
