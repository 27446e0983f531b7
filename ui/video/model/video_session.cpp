#include "ui/video/model/video_session.h"

#include "physics/scene/rigid_thing.h"
#include "ui/document/document.h"
#include "ui/document/experiment/experiment.h"
#include "ui/kit/jobs/job_runner.h"
#include "ui/video/model/stored_video.h"
#include "ui/video_analysis/point/point_tracker.h"
#include "ui/video_analysis/spin/spin_meter.h"

#include <QFileInfo>

namespace polhode::ui {
namespace {

constexpr const char* videoSource = "video";

/// Counts each new frame as a run of the job.
vision::FrameProgress progressOf(const JobOptions& options, const JobRunner::Deliver& deliver,
                                 int first) {
    return [&, counted = first - 1](int frame) mutable {
        deliver([] {}, frame - std::exchange(counted, frame));
        return !options.stop.stop_requested();
    };
}

QString fileOf(const VideoReader& video) {
    return QFileInfo(video.file()).filePath();
}

bool isVideoOf(const VideoWork& work, const VideoReader& video) {
    return work.frameCount == video.frameCount() &&
           work.size == Vec2(video.width(), video.height());
}

VideoWork freshWork(const VideoReader& video) {
    return {.frameCount = video.frameCount(),
            .size = Vec2(video.width(), video.height()),
            .trueRate = vision::isSlowedDown(video) ? video.captureRate() : 0,
            .trim = {0, video.frameCount() - 1},
            .origin = Vec2(0, video.height())};
}

} // namespace

VideoSession::VideoSession(Document& document, QObject* parent)
    : QObject(parent), document_(document), opening_(new JobRunner(this)),
      measuring_(new JobRunner(this)) {
    connect(measuring_, &JobRunner::progressed, this, [this] {
        if (measuring_->state() == JobRunner::State::Cancelled) {
            waiting_.clear();
        }
    });
    connect(measuring_, &JobRunner::progressed, this, &VideoSession::startNext,
            Qt::QueuedConnection);
    connect(&document, &Document::loaded, this, &VideoSession::forget);
    connect(&document.measurements(), &Measurements::sourceShifted, this,
            [this](const std::string& source, double seconds) {
                if (source == videoSource && work_) {
                    work_->start += seconds;
                    recompute();
                    Q_EMIT changed();
                }
            });
    document.experiment().addPart(
        *this, "video",
        [this](const QString& file) {
            return work_ ? storedVideo(*work_, document_.scene(), file) : Json();
        },
        [this](const Json& json) {
            work_ = videoIn(json, document_.scene(), document_.path());
            open(work_->file);
            Q_EMIT videoChanged();
        });
}

VideoSession::~VideoSession() {
    abandoned_.request_stop();
}

void VideoSession::enqueue(Task task) {
    waiting_.push_back(std::move(task));
    startNext();
}

void VideoSession::startNext() {
    if (!measuring_->isRunning() && !waiting_.empty()) {
        const Task task = std::move(waiting_.front());
        waiting_.pop_front();
        running_ = task.point;
        task.start();
    }
}

void VideoSession::abandon(const std::optional<QString>& point) {
    std::erase_if(waiting_, [&](const Task& task) { return !point || task.point == *point; });
    if (!point || running_ == *point) {
        std::exchange(abandoned_, {}).request_stop();
        measuring_->clear();
    }
}

void VideoSession::open(const QString& file) {
    const std::string path = QFileInfo(file).absoluteFilePath().toStdString();
    opening_->start(JobRunner::openEnded,
                    [this, path](const JobOptions&, const JobRunner::Deliver& deliver) {
                        // A copy holds no decoder.
                        const VideoReader opened(path);
                        const auto video = std::make_shared<const VideoReader>(opened);
                        deliver([this, video] { offer(video); });
                    });
}

bool VideoSession::continuesWork(const VideoReader& video) const {
    return work_ && isVideoOf(*work_, video) && (!video_ || work_->file == fileOf(video));
}

void VideoSession::offer(std::shared_ptr<const VideoReader> video) {
    if (work_ && work_->hasMarks() && !continuesWork(*video)) {
        offered_ = std::move(video);
        Q_EMIT replacementOffered();
    } else {
        adopt(std::move(video));
    }
}

void VideoSession::answerOffer(bool replaces) {
    if (auto video = std::exchange(offered_, nullptr); video && replaces) {
        adopt(std::move(video));
    }
}

void VideoSession::adopt(std::shared_ptr<const VideoReader> video) {
    const QString file = fileOf(*video);
    const bool goesOn = continuesWork(*video);
    abandon();
    if (!goesOn) {
        document_.measurements().disown(videoSource);
        work_ = freshWork(*video);
        pickBody(*work_);
    }
    if (work_->file != file) {
        work_->file = file;
        document_.experiment().setModified();
    }
    video_ = std::move(video);
    recompute();
    Q_EMIT videoChanged();
    Q_EMIT changed();
}

void VideoSession::close() {
    document_.measurements().disown(videoSource);
    document_.experiment().setModified();
    forget();
}

void VideoSession::forget() {
    work_.reset();
    video_.reset();
    offered_.reset();
    recompute();
    opening_->clear();
    abandon();
    Q_EMIT videoChanged();
    Q_EMIT changed();
}

void VideoSession::recompute() {
    times_.clear();
    spins_.clear();
    if (!video_) {
        return;
    }
    times_ = vision::frameTimes(*video_, work_->trueRate);
    const double first = times_[work_->trim.first];
    for (double& time : times_) {
        time = time - first + work_->start;
    }
    if (work_->spin) {
        spins_ = spinOf(*work_->spin, times_);
    }
}

void VideoSession::pickBody(VideoWork& work) const {
    const auto moves = [&](Id id) {
        const std::optional<RigidThing> thing = findRigidThing(document_.scene(), id);
        return thing && thing->hasMotion;
    };
    std::vector<Id> ids{work.body};
    std::ranges::copy(document_.selection().ids(), std::back_inserter(ids));
    std::ranges::transform(document_.scene().tops, std::back_inserter(ids), &Top::id);
    std::ranges::transform(document_.scene().bodies, std::back_inserter(ids), &Body::id);
    const auto found = std::ranges::find_if(ids, moves);
    work.body = found != ids.end() ? *found : Id::World;
}

void VideoSession::edit(const std::function<void(VideoWork&)>& change) {
    if (!video_) {
        return;
    }
    change(*work_);
    pickBody(*work_);
    recompute();
    document_.measurements().setFrom(videoSource,
                                     measurementsOf(*work_, times_, spins_, document_.scene()));
    document_.experiment().setModified();
    Q_EMIT changed();
}

void VideoSession::measureSpin(int frame, const vision::Disc& disc) {
    abandon(QString());
    enqueue({{}, [this, frame, disc] { readSpin(frame, disc); }});
}

void VideoSession::readSpin(int frame, const vision::Disc& disc) {
    const vision::SpinRequest request{
        {frame, std::max(frame, work_->trim.last)}, disc, abandoned_.get_token()};
    const auto take = [this](const vision::SpinReading& reading) {
        edit([&](VideoWork& work) {
            work.spin = reading;
            // A top's face is seen from above. In a planar world, things turn about the y axis.
            if (work.points.empty() && !document_.scene().world.planar) {
                work.side = CameraSide::Above;
            }
        });
    };
    measuring_->start(request.frames.count(), [request, take, shared = video_,
                                               times = times_](const JobOptions& options,
                                                               const JobRunner::Deliver& deliver) {
        VideoReader video(*shared);
        const vision::SpinReading reading = vision::measureSpin(
            video, request, times, progressOf(options, deliver, request.frames.first));
        deliver([take, reading] { take(reading); }, 0);
    });
}

void VideoSession::addPoint(int frame, const Vec2& place, double size) {
    QString name;
    for (int number = 1;
         name.isEmpty() || std::ranges::count(work_->points, name, &TrackedPoint::name) > 0;
         ++number) {
        name = tr("point %1").arg(number);
    }
    work_->points.push_back({name, size});
    placeMark(work_->points.size() - 1, frame, place);
}

void VideoSession::placeMark(std::size_t point, int frame, const Vec2& place) {
    edit([&](VideoWork& work) {
        TrackedPoint& moved = work.points[point];
        moved.marks[frame] = {place, true};
        moved.followedTo = std::max(moved.followedTo, frame);
    });
    const QString name = work_->points[point].name;
    enqueue({name, [this, name, frame] { follow(name, frame); }});
}

void VideoSession::follow(const QString& point, int frame) {
    const TrackedPoint& tracked = *std::ranges::find(work_->points, point, &TrackedPoint::name);
    const auto next = std::find_if(tracked.marks.upper_bound(frame), tracked.marks.end(),
                                   [](const auto& mark) { return mark.second.byHand; });
    const int last = next != tracked.marks.end() ? next->first - 1 : work_->trim.last;
    const vision::TrackRequest request{
        {frame, std::max(frame, last)}, tracked.marks.at(frame).place, tracked.size};
    const auto take = [this, point, frame](const vision::PointTrack& track) {
        edit([&](VideoWork& work) {
            TrackedPoint& followed = *std::ranges::find(work.points, point, &TrackedPoint::name);
            for (int k = 1; k < std::ssize(track); ++k) {
                // A mark may have been placed by hand in the meantime.
                if (const auto old = followed.marks.find(frame + k);
                    old != followed.marks.end() && old->second.byHand) {
                    break;
                }
                if (track[k]) {
                    followed.marks[frame + k] = {*track[k]};
                } else {
                    followed.marks.erase(frame + k);
                }
                followed.followedTo = std::max(followed.followedTo, frame + k);
            }
        });
    };
    measuring_->start(request.frames.count(), [request, take,
                                               shared = video_](const JobOptions& options,
                                                                const JobRunner::Deliver& deliver) {
        VideoReader video(*shared);
        const vision::PointTrack track =
            trackPoint(video, request, progressOf(options, deliver, request.frames.first));
        deliver([take, track] { take(track); }, 0);
    });
}

void VideoSession::removePoint(std::size_t point) {
    abandon(work_->points[point].name);
    edit([&](VideoWork& work) {
        work.points.erase(work.points.begin() + static_cast<std::ptrdiff_t>(point));
    });
}

} // namespace polhode::ui
