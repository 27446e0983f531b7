#include "ui/shell/main_window.h"

#include "ui/charts/chart_panel.h"
#include "ui/document/document.h"
#include "ui/inspector/inspector.h"
#include "ui/inspector/outline/outline.h"
#include "ui/kit/actions.h"
#include "ui/kit/jobs/job_runner.h"
#include "ui/shell/actions/chart_actions.h"
#include "ui/shell/actions/edit_actions.h"
#include "ui/shell/actions/run_actions.h"
#include "ui/shell/actions/study_actions.h"
#include "ui/shell/battle/arena.h"
#include "ui/shell/battle/workshop_actions.h"
#include "ui/shell/files/file_actions.h"
#include "ui/shell/files/gallery.h"
#include "ui/shell/files/recovery.h"
#include "ui/shell/files/recovery_bar.h"
#include "ui/shell/import/data_import.h"
#include "ui/shell/import/model_import.h"
#include "ui/shell/notes_panel.h"
#include "ui/shell/status_bar.h"
#include "ui/timeline/timeline.h"
#include "ui/tools/tool_box.h"
#include "ui/view/scene_view.h"

#include <QApplication>
#include <QCloseEvent>
#include <QDockWidget>
#include <QPainter>
#include <QScreen>
#include <QSettings>

namespace polhode::ui {

namespace {

constexpr QSize standardWindowSize(1280, 720);

} // namespace

MainWindow::MainWindow(Document& document, QSettings* settings)
    : document_(document), settings_(settings), view_(new SceneView(document, this)),
      tools_(new ToolBox(document, *view_, this)), charts_(new ChartPanel(document, this)),
      file_(new FileActions(document, *view_, this)), edit_(new EditActions(document, this)),
      run_(new RunActions(document, settings, this)),
      import_(new ModelImport(document, *view_, *this)),
      data_(new DataImport(document, *view_, *this)),
      workshop_(new WorkshopActions(document, *this)),
      galleryAction_(makeAction(this, {"show-gallery",
                                       tr("Example &Gallery"),
                                       "examples",
                                       {},
                                       tr("Choose an example from its picture")})) {
    resize(standardWindowSize);
    if (settings_) {
        restorePlace();
        document.units().setSpin(
            settings_->value("units/spin") == "rad/s" ? SpinUnit::RadiansPerSecond : SpinUnit::Rpm);
    }
    chartActions_ = new ChartActions(*charts_, *file_, *data_->action, *this);
    studies_ = new StudyActions(document, *file_, *this);
    arena_ = new Arena(document, *studies_->tournamentAction(), *this);
    setCentralWidget(arena_->underScoreboard(*view_));
    addPanels();
    addToolBars();
    addMenus();
    if (settings_) {
        restoreState(settings_->value("window/layout").toByteArray());
        panel("examples")->hide();
        chartActions_->closePanel();
        studies_->closePanels();
    }

    auto* status = new StatusBar(document, this);
    setStatusBar(status);
    status->setHint(tools_->hint());
    connect(tools_, &ToolBox::hintChanged, status, &StatusBar::setHint);
    connect(file_, &FileActions::reported, status, &StatusBar::announce);
    connect(import_, &ModelImport::reported, status, &StatusBar::announce);
    connect(data_, &DataImport::reported, status, &StatusBar::announce);
    connect(import_, &ModelImport::sceneDropped, file_, &FileActions::open);
    connect(&document, &Document::fileStateChanged, this, &MainWindow::showTitle);
    connect(&document, &Document::refused, this,
            [this](const QString& failure, const QString& reason) {
                showError(this, failure, reason);
            });
    showTitle();
    view_->setFocus();
}

MainWindow::~MainWindow() {
    // Children go in order of birth, but the tools need the view to the last.
    delete tools_;
    // These would hear the docks hide, when this is no longer a main window.
    panel("examples")->toggleViewAction()->disconnect(this);
    delete studies_;
    delete chartActions_;
}

void MainWindow::load(const QString& source) {
    file_->load(source);
}

void MainWindow::offerExamples() {
    if (settings_ == nullptr || settings_->value("window/gallery", true).toBool()) {
        showGallery();
    }
}

void MainWindow::offerRecovery(Recovery& recovery) {
    auto* bar = new RecoveryBar(recovery, *file_, this);
    addToolBar(Qt::BottomToolBarArea, bar);
    bar->offerNext();
    connect(&recovery, &Recovery::failed, file_, &FileActions::reported);
}

QImage MainWindow::screenshot() {
    charts_->catchUp();
    // Qt Charts lays out its axes through posted events.
    QCoreApplication::sendPostedEvents();
    QImage image = grab().toImage();
    if (const QImage scene = view_->grabFramebuffer(); !scene.isNull()) {
        QPainter(&image).drawImage(QRect(view_->mapTo(this, QPoint()), view_->size()), scene);
    }
    return image;
}

void MainWindow::closeEvent(QCloseEvent* event) {
    const bool studying = std::ranges::any_of(findChildren<JobRunner*>(), &JobRunner::isRunning);
    event->setAccepted((!studying || confirm(this, tr("A Study Is Running"),
                                             tr("Quit, and lose the study that is running?"))) &&
                       file_->mayDiscard());
    if (event->isAccepted() && settings_) {
        charts_->enlarge(nullptr);
        settings_->setValue("window/geometry", saveGeometry());
        settings_->setValue("window/layout", saveState());
        settings_->setValue("units/spin",
                            document_.units().spin() == SpinUnit::Rpm ? "rpm" : "rad/s");
    }
}

void MainWindow::restorePlace() {
    const QSize room = screen()->availableSize();
    resize(size().boundedTo(room));
    // The title bar's height is not known yet; on a small screen it would push the status bar off.
    constexpr int titleBarAllowance = 40;
    if (!restoreGeometry(settings_->value("window/geometry").toByteArray()) &&
        height() + titleBarAllowance > room.height()) {
        setWindowState(Qt::WindowMaximized);
    }
}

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
    const QDockWidget* examples = makeDock(this, "examples", tr("Examples"), gallery);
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
    QDockWidget* outline = put("outline", Qt::LeftDockWidgetArea);
    QDockWidget* notes = put("notes", Qt::LeftDockWidgetArea);
    QDockWidget* inspector = put("inspector", Qt::RightDockWidgetArea);
    QDockWidget* charts = put("charts", Qt::BottomDockWidgetArea);
    tabifyDockWidget(inspector, put("examples", Qt::RightDockWidgetArea));
    panel("examples")->hide();
    chartActions_->dockBeside(*inspector);
    studies_->dockBeside(*inspector);

    const int line = fontMetrics().height();
    resizeDocks({outline, inspector}, {14 * line, inspector->sizeHint().width()}, Qt::Horizontal);
    resizeDocks({outline, notes}, {12 * line, 17 * line}, Qt::Vertical);
    resizeDocks({charts}, {charts->sizeHint().height()}, Qt::Vertical);
}

void MainWindow::fillWithCharts(bool fill) {
    if (fill) {
        usualLayout_ = saveState();
        for (QDockWidget* dock : findChildren<QDockWidget*>()) {
            // Only the user's own closing of a panel is remembered.
            const QSignalBlocker unheard(dock->toggleViewAction());
            dock->setVisible(dock == panel("charts"));
        }
    }
    centralWidget()->setVisible(!fill);
    if (!fill) {
        restoreState(usualLayout_);
    }
}

QDockWidget* MainWindow::panel(const QString& name) const {
    return findChild<QDockWidget*>(name + "-panel");
}

void MainWindow::showGallery() {
    panel("examples")->show();
    panel("examples")->raise();
}

void MainWindow::showTitle() {
    // Qt reads "[*]" as the place of the modified mark, and a doubled one as text.
    setWindowTitle(file_->displayName().replace("[*]", "[*][*]") + "[*]");
    setWindowModified(document_.isModified());
}

} // namespace polhode::ui
