#include "ui/shell/main_window.h"

#include "ui/charts/chart_panel.h"
#include "ui/document/document.h"
#include "ui/kit/actions.h"
#include "ui/kit/jobs/job_runner.h"
#include "ui/shell/actions/chart_actions.h"
#include "ui/shell/actions/edit_actions.h"
#include "ui/shell/actions/run_actions.h"
#include "ui/shell/actions/study_actions.h"
#include "ui/shell/battle/arena.h"
#include "ui/shell/battle/workshop_actions.h"
#include "ui/shell/files/file_actions.h"
#include "ui/shell/files/recovery.h"
#include "ui/shell/files/recovery_bar.h"
#include "ui/shell/import/data_import.h"
#include "ui/shell/import/model_import.h"
#include "ui/shell/import/video_import.h"
#include "ui/shell/lesson/meter_bar.h"
#include "ui/shell/lesson/presenter.h"
#include "ui/shell/lesson/slider_bar.h"
#include "ui/shell/status_bar.h"
#include "ui/tools/tool_box.h"
#include "ui/view/scene_view.h"

#include <QApplication>
#include <QCloseEvent>
#include <QDockWidget>
#include <QPainter>
#include <QScreen>
#include <QSettings>
#include <QVBoxLayout>

namespace polhode::ui {

namespace {

constexpr QSize standardWindowSize(1280, 720);
/// A saved layout of another version gives way to the standard one.
constexpr int layoutVersion = 1;

} // namespace

MainWindow::MainWindow(Document& document, QSettings* settings)
    : document_(document), settings_(settings), view_(new SceneView(document, this)),
      tools_(new ToolBox(document, *view_, this)), charts_(new ChartPanel(document, this)),
      file_(new FileActions(document, *view_, this)), edit_(new EditActions(document, this)),
      run_(new RunActions(document, settings, this)),
      import_(new ModelImport(document, *view_, *this)),
      data_(new DataImport(document, *view_, *this)),
      video_(new VideoImport(document, *view_, *this)),
      workshop_(new WorkshopActions(document, *this)),
      galleryAction_(makeAction(this, {"show-gallery",
                                       tr("Example &Gallery"),
                                       "examples",
                                       {},
                                       tr("Choose an example from its picture")})) {
    resize(standardWindowSize);
    if (settings_) {
        restorePlace();
    }
    chartActions_ = new ChartActions(*charts_, *file_, *data_->action, *this);
    studies_ = new StudyActions(document, *file_, *this);
    arena_ = new Arena(document, *studies_->tournamentAction(), *this);
    setCentralWidget(new QWidget);
    auto* middle = new QVBoxLayout(centralWidget());
    middle->setContentsMargins({});
    middle->setSpacing(0);
    middle->addWidget(arena_->underScoreboard(*view_), 1);
    middle->addWidget(new MeterBar(document));
    middle->addWidget(sliders_ = new SliderBar(document));
    addPanels();
    presenter_ =
        new Presenter(*this, *view_, *panel("charts"),
                      {run_->resetAction, run_->playAction, run_->stepBackAction, run_->stepAction},
                      {run_->slowerAction, run_->fasterAction, run_->keepAction,
                       run_->clearKeptAction, edit_->undoAction, edit_->redoAction});
    connect(presenter_, &Presenter::aboutToSwitch, this, [this] { charts_->enlarge(nullptr); });
    addToolBars();
    addMenus();
    if (settings_) {
        restoreState(settings_->value("window/layout").toByteArray(), layoutVersion);
        showNotesIfAny();
        panel("examples")->hide();
        chartActions_->closePanel();
        studies_->closePanels();
        video_->showIfAny();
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
    // Qt deletes children in the order that they were made, but the tools must go before the view.
    delete tools_;
    // The docks hide as they are destroyed, and these would then call into a half-destroyed window.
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

void MainWindow::present() {
    presenter_->action()->setChecked(true);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    presenter_->action()->setChecked(false);
    const bool studying = std::ranges::any_of(findChildren<JobRunner*>(), &JobRunner::isRunning);
    event->setAccepted((!studying || confirm(this, tr("A Study Is Running"),
                                             tr("Quit, and lose the study that is running?"))) &&
                       file_->mayDiscard());
    if (event->isAccepted() && settings_) {
        charts_->enlarge(nullptr);
        settings_->setValue("window/geometry", saveGeometry());
        settings_->setValue("window/layout", saveState(layoutVersion));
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

void MainWindow::showTitle() {
    // Qt reads "[*]" as the place of the modified mark, and a doubled one as text.
    setWindowTitle(file_->displayName().replace("[*]", "[*][*]") + "[*]");
    setWindowModified(document_.isModified());
}

} // namespace polhode::ui
