#include "ui/shell/export/studio.h"

#include "physics/core/error.h"
#include "physics/property/property.h"
#include "physics/run/sample_count.h"
#include "ui/charts/chart.h"
#include "ui/charts/chart_panel.h"
#include "ui/document/document.h"
#include "ui/document/run.h"
#include "ui/video_files/movie_writer.h"
#include "ui/view/scene_view.h"

#include <QCoreApplication>
#include <QPainter>
#include <fmt/format.h>

#include <cmath>

namespace polhode::ui {

namespace {

constexpr double picturedChartsShare = 0.36;
constexpr double mostPicturedChartsShare = 0.6;
constexpr int mostChartsInLane = 3;

/// The charts are laid out as in a window of this height, so their type reads in a small movie too.
constexpr double picturedChartsHeight = 540;

constexpr double oneTick = 1 / Simulation::ticksPerSecond;

void checkPictureSize(const QSize& size) {
    if (std::min(size.width(), size.height()) < leastPictureSide ||
        std::max(size.width(), size.height()) > mostPictureSide) {
        throw InputError("", fmt::format("each side of the picture must be from {} to {} pixels",
                                         leastPictureSide, mostPictureSide));
    }
}

} // namespace

std::int64_t MoviePlan::frameCount() const {
    return sampleCount(until - from, framesPerSecond * slowMotion);
}

double MoviePlan::timeOf(std::int64_t frame) const {
    return from + static_cast<double>(frame) / (framesPerSecond * slowMotion);
}

void MoviePlan::check() const {
    checkPictureSize(picture.size);
    if (!Range{leastMovieRate, mostMovieRate}.contains(framesPerSecond)) {
        throw InputError("", fmt::format("a movie has from {} to {} frames a second",
                                         leastMovieRate, mostMovieRate));
    }
    if (slowMotion <= 0 || !std::isfinite(slowMotion)) {
        throw InputError("", "the slow motion must be above 0");
    }
    if (from < 0 || !Range{from, mostRunSeconds}.contains(until)) {
        throw InputError(
            "", fmt::format("the movie must end after it starts, and lie within 0 and {} s",
                            mostRunSeconds));
    }
    if ((until - from) * framesPerSecond * slowMotion >= mostMovieFrames) {
        throw InputError("", fmt::format("a movie has {} frames at most", mostMovieFrames));
    }
}

Studio::Studio(Document& document, SceneView& view, ChartPanel& charts, const PicturePlan& plan)
    : document_(document), view_(view), charts_(charts), size_(plan.size), viewSize_(plan.size) {
    checkPictureSize(size_);
    const auto count = static_cast<int>(plan.withCharts ? charts.charts().size() : 0);
    if (count == 0) {
        return;
    }
    // They go beside the view or under it, whichever leaves the scene larger.
    const int lanes = (count + mostChartsInLane - 1) / mostChartsInLane;
    const int inLane = (count + lanes - 1) / lanes;
    const double rest = 1 - std::min(lanes * picturedChartsShare, mostPicturedChartsShare);
    const QSize narrow(qRound(rest * size_.width()), size_.height());
    const QSize low(size_.width(), qRound(rest * size_.height()));
    const auto sceneWidthIn = [&](const QSize& room) {
        return view.size().scaled(room, Qt::KeepAspectRatio).width();
    };
    const bool beside = sceneWidthIn(narrow) > sceneWidthIn(low);
    viewSize_ = beside ? narrow : low;
    const QPoint corner = beside ? QPoint(narrow.width(), 0) : QPoint(0, low.height());
    const int columns = beside ? lanes : inLane;
    const int rows = beside ? inLane : lanes;
    const QSize cell((size_.width() - corner.x()) / columns, (size_.height() - corner.y()) / rows);
    for (int i = 0; i < count; ++i) {
        chartPictures_.emplace_back(
            ChartPicture(*charts.charts()[i], cell * (picturedChartsHeight / size_.height())),
            QRect(corner + QPoint(i % columns * cell.width(), i / columns * cell.height()), cell));
    }
}

QImage Studio::picture() {
    QImage scene = view_.picture(viewSize_);
    if (scene.isNull()) {
        throw std::runtime_error("OpenGL cannot draw the view at this size here");
    }
    if (chartPictures_.empty()) {
        return scene;
    }
    charts_.catchUp();
    QImage whole(size_, QImage::Format_RGB32);
    whole.fill(charts_.palette().base().color());
    QPainter painter(&whole);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.drawImage(0, 0, scene);
    for (const auto& [chart, place] : chartPictures_) {
        chart.paint(painter, place);
    }
    return whole;
}

/// Handles events until the run is idle. False if it was cancelled.
bool Studio::await(const std::function<bool()>& goesOn) {
    Run& run = document_.run();
    std::string failure;
    const QObject listener;
    QObject::connect(&run, &Run::failed, &listener,
                     [&](const QString& reason) { failure = reason.toStdString(); });
    bool wanted = true;
    while (wanted && !run.isIdle()) {
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        wanted = goesOn();
    }
    if (!failure.empty()) {
        throw std::runtime_error(failure);
    }
    if (!wanted) {
        run.pause();
    }
    return wanted;
}

/// Stops before `seenUntil` are ignored, since the user has already played past them.
bool Studio::goTo(double time, double seenUntil, const std::function<bool()>& goesOn) {
    Run& run = document_.run();
    if (run.frame()->time > time || run.frame()->isStop) {
        // A seek lands on a tick, so it goes to one before, and the rest is run.
        run.seek(std::min(time, run.frame()->time) - 2 * oneTick);
        if (!await(goesOn)) {
            return false;
        }
    }
    if (time > seenUntil && seenUntil > run.frame()->time) {
        run.runTo(seenUntil, Stops::Ignore);
        if (!await(goesOn)) {
            return false;
        }
    }
    run.runTo(time, time > seenUntil ? Stops::Heed : Stops::Ignore);
    return await(goesOn);
}

std::int64_t Studio::film(const MoviePlan& plan, const Progress& progress) {
    plan.check();
    Run& run = document_.run();
    if (plan.from < run.reach().earliest) {
        throw InputError(
            "", fmt::format("the run's history now starts at {:g} s", run.reach().earliest));
    }
    MovieWriter movie(plan.file.toStdString(),
                      {size_.width(), size_.height(), plan.framesPerSecond});
    const std::int64_t count = plan.frameCount();
    std::int64_t done = 0;
    const auto goesOn = [&] {
        return progress(static_cast<double>(done) / static_cast<double>(count));
    };

    run.pause();
    if (!await(goesOn)) {
        return 0;
    }
    const double seenUntil = run.reach().end - oneTick;
    // The charts' axes hold still only if they have the whole run from the first frame on.
    if (!chartPictures_.empty() && !goTo(plan.until, seenUntil, goesOn)) {
        return 0;
    }
    for (bool hasStopped = false; done < count && !hasStopped; ++done) {
        if (!goTo(plan.timeOf(done), seenUntil, goesOn)) {
            return 0;
        }
        hasStopped = run.frame()->isStop;
        const QImage frame = picture().convertToFormat(QImage::Format_RGBX8888);
        movie.add(frame.constBits(), frame.bytesPerLine());
    }
    movie.finish();
    return done;
}

} // namespace polhode::ui
