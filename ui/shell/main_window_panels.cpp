// The main window's panels, and where they go.

#include "ui/charts/chart_panel.h"
#include "ui/document/document.h"
#include "ui/inspector/inspector.h"
#include "ui/inspector/outline/outline.h"
#include "ui/kit/actions.h"
#include "ui/shell/actions/chart_actions.h"
#include "ui/shell/actions/study_actions.h"
#include "ui/shell/dock_layout.h"
#include "ui/shell/files/file_actions.h"
#include "ui/shell/files/gallery.h"
#include "ui/shell/import/video_import.h"
#include "ui/shell/lesson/notes_panel.h"
#include "ui/shell/lesson/presenter.h"
#include "ui/shell/main_window.h"
#include "ui/timeline/timeline.h"
#include "ui/view/scene_view.h"

#include <QAction>
#include <QChildEvent>
#include <QDockWidget>
#include <QSettings>
#include <QTabBar>
#include <QTimer>

namespace polhode::ui {

namespace {

/// The share of the side column that the outline or the notes take.
constexpr double outlineShare = 0.28;
constexpr double lessonShare = 0.72;

} // namespace

void MainWindow::addPanels() {
    auto* outline = new Outline(document_);
    connect(outline, &QWidget::customContextMenuRequested, this,
            [this, outline](const QPoint& position) {
                showSelectionMenu(outline->viewport()->mapToGlobal(position));
            });
    connect(view_, &SceneView::menuRequested, this, &MainWindow::showMenuInView);
    connect(charts_, &ChartPanel::enlargedChanged, this, &MainWindow::fillWithCharts);
    makeDock(this, "outline", tr("Outline"), outline);
    makeDock(this, "notes", tr("Notes"), new NotesPanel(document_));
    makeDock(this, "inspector", tr("Inspector"), new Inspector(document_));
    makeDock(this, "charts", tr("Charts"), charts_)->setTitleBarWidget(new Timeline(document_));
    auto* gallery = new Gallery;
    const QDockWidget* examples =
        makeDock(this, "examples", tr("Examples"), gallery->underSearchBox());
    // Only the user's own opening and closing is remembered, and not the window's.
    connect(examples->toggleViewAction(), &QAction::toggled, this, [this](bool open) {
        if (settings_ != nullptr && isVisible()) {
            settings_->setValue("window/gallery", open);
        }
    });
    connect(gallery, &Gallery::chosen, file_, &FileActions::open);
    connect(galleryAction_, &QAction::triggered, this, &MainWindow::showGallery);
    // Whoever selects something wants to see it in the inspector, and not the gallery over that.
    connect(&document_.selection(), &Selection::changed, this, [this] {
        if (!document_.selection().ids().empty()) {
            panel("inspector")->raise();
        }
    });
    connect(&document_, &Document::loaded, this, [this] {
        presenter_->action()->setChecked(false);
        showNotesIfAny();
        // A lesson's notes need the room, and give it back to the next plain scene.
        if (const bool isLesson = document_.scene().view.lesson.has_value();
            std::exchange(showsLesson_, isLesson) != isLesson) {
            QTimer::singleShot(0, this, [this] { shareColumn(usualUpperShare()); });
        }
    });
    connect(&document_, &Document::sceneChanged, this, [this] {
        if (hasNotes_ == document_.scene().notes.empty()) {
            showNotesIfAny();
        }
    });
    // A study needs the whole height, so the outline gives way while one is open.
    connect(studies_, &StudyActions::openChanged, this,
            [this](bool open) { shareColumn(open ? 0 : usualUpperShare()); });
    arrangePanels();
}

void MainWindow::arrangePanels() {
    const auto put = [this](const char* name, Qt::DockWidgetArea area) {
        QDockWidget* dock = panel(name);
        removeDockWidget(dock);
        addDockWidget(area, dock);
        dock->show();
        return dock;
    };
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    QDockWidget* outline = put("outline", Qt::RightDockWidgetArea);
    QDockWidget* inspector = put("inspector", Qt::RightDockWidgetArea);
    QDockWidget* charts = put("charts", Qt::BottomDockWidgetArea);
    tabifyDockWidget(outline, put("notes", Qt::RightDockWidgetArea));
    tabifyDockWidget(inspector, put("examples", Qt::RightDockWidgetArea));
    panel("examples")->hide();
    chartActions_->dockBeside(*inspector);
    studies_->dockBeside(*inspector);
    video_->dock();
    showNotesIfAny();
    resizeDocks({inspector}, {inspector->sizeHint().width()}, Qt::Horizontal);
    resizeDocks({charts}, {std::max(charts->sizeHint().height(), height() / 4)}, Qt::Vertical);
    shareColumn(usualUpperShare());
}

double MainWindow::usualUpperShare() const {
    return document_.scene().view.lesson ? lessonShare : outlineShare;
}

void MainWindow::shareColumn(double outline) {
    const int column = height() - 5 * fontMetrics().height(); // less the menus and the bars
    const int upper = std::max(1, static_cast<int>(outline * column));
    resizeDocks({panel("outline"), panel("inspector")}, {upper, column - upper}, Qt::Vertical);
}

void MainWindow::showNotesIfAny() {
    hasNotes_ = !document_.scene().notes.empty();
    panel("notes")->setVisible(hasNotes_);
    // Its tab bar does not exist until the window has been laid out.
    QTimer::singleShot(0, this, [this] { panel(hasNotes_ ? "notes" : "outline")->raise(); });
}

// Qt makes the panels' tab bars as it needs them, and would cut their titles short.
void MainWindow::childEvent(QChildEvent* event) {
    if (auto* tabs = event->polished() ? qobject_cast<QTabBar*>(event->child()) : nullptr) {
        tabs->setElideMode(Qt::ElideNone);
        tabs->setUsesScrollButtons(true);
    }
    QMainWindow::childEvent(event);
}

void MainWindow::fillWithCharts(bool fill) {
    if (fill) {
        usualLayout_ = setDocksAside(*this, *panel("charts"));
        panel("charts")->show();
        centralWidget()->hide();
    } else {
        centralWidget()->show();
        bringDocksBack(*this, usualLayout_);
    }
}

QDockWidget* MainWindow::panel(const QString& name) const {
    return findChild<QDockWidget*>(name + "-panel");
}

void MainWindow::showGallery() {
    bringForward(*panel("examples"));
    if (std::exchange(showsLesson_, false)) {
        shareColumn(outlineShare);
    }
}

} // namespace polhode::ui
