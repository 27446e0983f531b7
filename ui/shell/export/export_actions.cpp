#include "ui/shell/export/export_actions.h"

#include "ui/document/document.h"
#include "ui/document/run.h"
#include "ui/kit/actions.h"
#include "ui/kit/typing.h"
#include "ui/shell/export/export_dialog.h"
#include "ui/shell/files/file_actions.h"
#include "ui/view/scene_view.h"

#include <QAction>
#include <QApplication>
#include <QBuffer>
#include <QClipboard>
#include <QProgressDialog>

#include <cmath>

namespace polhode::ui {

namespace {

/// Of a run that has not been played yet.
constexpr double usualMovieSeconds = 5;
constexpr int movieProgressSteps = 1000;

} // namespace

ExportActions::ExportActions(Document& document, SceneView& view, ChartPanel& charts,
                             FileActions& files, QWidget* window)
    : QObject(window), document_(document), view_(view), charts_(charts), files_(files),
      window_(window) {
    const auto offer = [this](const ActionDescription& description, void (ExportActions::*work)()) {
        QAction* action = actions_.emplace_back(makeAction(this, description));
        action->setEnabled(view_.surface() != nullptr);
        connect(action, &QAction::triggered, this, [this, work] {
            commitTyping();
            try {
                (this->*work)();
            } catch (const std::exception& error) {
                showError(window_, tr("Nothing was exported."), error.what());
            }
        });
    };
    offer({"copy-picture",
           tr("&Copy Picture"),
           {},
           Qt::CTRL | Qt::SHIFT | Qt::Key_C,
           tr("Put the view on the clipboard, at the size that was last exported")},
          &ExportActions::copyPicture);
    offer({"export-picture",
           tr("Export P&icture…"),
           {},
           {},
           tr("Save the view as a PNG of any size")},
          &ExportActions::exportPicture);
    offer({"export-movie",
           tr("Export &Movie…"),
           {},
           {},
           tr("Save a span of the run as an MP4 or a GIF")},
          &ExportActions::exportMovie);
}

void ExportActions::copyPicture() {
    QApplication::clipboard()->setImage(Studio(document_, view_, charts_, picture_).picture());
    Q_EMIT files_.reported(tr("Copied a picture of %1 × %2 pixels")
                               .arg(picture_.size.width())
                               .arg(picture_.size.height()));
}

void ExportActions::exportPicture() {
    document_.run().pause();
    ExportDialog dialog(ExportDialog::Kind::Picture, {.picture = picture_}, window_);
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    picture_ = dialog.plan().picture;
    files_.exportFile(tr("view"), tr("Pictures"), dialog.suffix(), [this](std::ostream& out) {
        QBuffer png;
        Studio(document_, view_, charts_, picture_).picture().save(&png, "PNG");
        out.write(png.data().constData(), png.size());
    });
}

void ExportActions::exportMovie() {
    Run& run = document_.run();
    run.pause();
    movie_.from = run.reach().earliest;
    movie_.until = run.reach().end > 0 ? run.reach().end : usualMovieSeconds;
    if (run.frame()->isStop) { // so that the last frame is the stop itself
        movie_.until = std::ceil(movie_.until * 10) / 10;
    }
    ExportDialog dialog(ExportDialog::Kind::Movie, movie_, window_);
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    movie_ = dialog.plan();
    movie_.file = files_.askWhereToExport(tr("movie"), tr("Movies"), dialog.suffix());
    if (movie_.file.isEmpty()) {
        return;
    }

    // It is modal from the start, since an edit meanwhile would get into the movie.
    QProgressDialog progress(tr("Filming…"), tr("Cancel"), 0, movieProgressSteps, window_);
    progress.setWindowTitle(tr("Export a Movie"));
    progress.setWindowModality(Qt::ApplicationModal);
    progress.setAutoReset(false);
    progress.show();
    const std::int64_t frames =
        Studio(document_, view_, charts_, movie_.picture).film(movie_, [&](double share) {
            progress.setValue(static_cast<int>(share * movieProgressSteps));
            return !progress.wasCanceled();
        });
    Q_EMIT files_.reported(frames > 0 ? tr("Exported %1 frames to %2").arg(frames).arg(movie_.file)
                                      : tr("The movie was cancelled"));
}

} // namespace polhode::ui
