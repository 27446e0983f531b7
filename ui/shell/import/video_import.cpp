#include "ui/shell/import/video_import.h"

#include "ui/document/document.h"
#include "ui/kit/actions.h"
#include "ui/kit/file_drop.h"
#include "ui/kit/jobs/job_runner.h"
#include "ui/shell/import/import_dialogs.h"
#include "ui/video/model/video_session.h"
#include "ui/video/video_panel.h"
#include "ui/view/scene_view.h"

#include <QDockWidget>
#include <QFileInfo>
#include <QMainWindow>
#include <QMenu>
#include <QWindow>

namespace polhode::ui {

VideoImport::VideoImport(Document& document, SceneView& view, QMainWindow& window)
    : QObject(&window), document_(document), window_(window), panel_(new VideoPanel(document)),
      dock_(makeDock(&window, "video", tr("Video"), panel_)),
      action_(makeAction(this, {.name = "open-video",
                                .text = tr("Open &Video…"),
                                .tip = tr("Measure a spin or a path in a video")})) {
    connect(action_, &QAction::triggered, this, &VideoImport::choose);
    const auto suits = [](const QString& file) { return isVideoFile(file.toStdString()); };
    connect(new FileDrop(suits, {&window, view.surface()}, this), &FileDrop::dropped, this,
            [this](const QStringList& files) {
                openAfterDialogs(*this, [this, file = files.first()] { open(file); });
            });
    connect(&panel_->session(), &VideoSession::videoChanged, this, &VideoImport::showIfAny);
    JobRunner& opening = panel_->session().opening();
    connect(&opening, &JobRunner::progressed, this, [this, &opening] {
        if (!opening.isRunning() && std::exchange(asked_, false) &&
            opening.state() == JobRunner::State::Failed) {
            showIfAny();
            showError(&window_, tr("The video could not be opened."), opening.failure());
        }
    });
}

void VideoImport::dock() {
    window_.removeDockWidget(dock_);
    window_.addDockWidget(Qt::LeftDockWidgetArea, dock_);
    showIfAny();
}

void VideoImport::showIfAny() {
    const bool wasHidden = dock_->isHidden();
    dock_->setVisible(asked_ || panel_->session().work() != nullptr);
    if (wasHidden && !dock_->isHidden()) {
        constexpr double shareOfWindow = 0.4;
        window_.resizeDocks({dock_}, {static_cast<int>(shareOfWindow * window_.width())},
                            Qt::Horizontal);
    }
}

void VideoImport::fillMenu(QMenu& menu) const {
    menu.addAction(action_);
    menu.addMenu(tr("Vi&deo"))->addActions(panel_->commands());
}

void VideoImport::choose() {
    const VideoWork* work = panel_->session().work();
    QString folder = work != nullptr ? QFileInfo(work->file).path() : QString();
    const QString file = askWhatToImport(
        window_, document_, tr("Open a Video"),
        tr("Videos (*.mp4 *.mov *.m4v *.3gp *.mkv *.webm *.avi *.gif);;All files (*)"), folder);
    if (!file.isEmpty()) {
        open(file);
    }
}

void VideoImport::open(const QString& file) {
    panel_->session().open(file);
    asked_ = true;
    showIfAny();
    dock_->raise();
}

} // namespace polhode::ui
