#include "ui/video/model/video_player.h"

#include "ui/document/document.h"
#include "ui/document/run.h"
#include "ui/video/model/video_session.h"

namespace polhode::ui {
namespace {

/// The frames that are kept for stepping back have this many pixels, which is about 50 MB.
constexpr double keptPixels = 32e6;
constexpr double mostKeptFrames = 64;

/// A step back has to decode from the last key frame, so it keeps the frames that it passes.
class FrameCache {
public:
    explicit FrameCache(const VideoReader& video)
        : reader_(video), room_(static_cast<int>(std::clamp(
                              keptPixels / video.width() / video.height(), 1.0, mostKeptFrames))) {}

    QImage pictureOf(int number) {
        std::erase_if(frames_, [&](const auto& kept) {
            return kept.first > number || kept.first <= number - room_;
        });
        if (!frames_.contains(number)) {
            const int first = std::max({reader_.keyFrameBefore(number), number - room_ + 1, 0});
            for (int k = number < last_ ? first : number; k <= number; ++k) {
                frames_[k] = reader_.frame(k);
            }
            last_ = number;
        }
        QImage picture(reader_.width(), reader_.height(), QImage::Format_RGBX8888);
        frames_[number].toRgbx(picture.bits(), picture.bytesPerLine(), picture.width(),
                               picture.height());
        return std::move(picture).convertToFormat(QImage::Format_RGB32);
    }

private:
    VideoReader reader_;
    int room_;
    int last_ = 0;
    std::map<int, VideoFrame> frames_;
};

} // namespace

VideoPlayer::VideoPlayer(VideoSession& session, QObject* parent)
    : QObject(parent), session_(session) {
    connect(&session, &VideoSession::videoChanged, this, [this] {
        picture_ = {};
        failure_.clear();
        request(shownFrame_ = session_.video() ? session_.work()->trim.first : 0);
        Q_EMIT pictureChanged();
    });
    Run& run = session.document().run();
    connect(&run, &Run::frameChanged, this, &VideoPlayer::followRun);
    connect(&run, &Run::becameIdle, this, [this] { leading_ = false; });
    connect(&run, &Run::restarted, this, [this] { leading_ = false; });
}

void VideoPlayer::goTo(int frame) {
    const std::vector<double>& times = session_.times();
    if (times.empty()) {
        return;
    }
    request(std::clamp(frame, 0, static_cast<int>(times.size()) - 1));
    Run& run = session_.document().run();
    const double time = std::max(times[frame_], 0.0);
    if ((locked_ || !run.isAtStart()) && !run.hasStopped() && time != run.frame()->time) {
        leading_ = true;
        if (time <= run.reach().end) {
            run.seek(time);
        } else {
            run.runTo(time);
        }
    }
}

void VideoPlayer::setLocked(bool locked) {
    locked_ = locked;
    if (locked && !session_.document().run().isPlaying()) {
        goTo(frame_);
    }
}

void VideoPlayer::followRun() {
    const Run& run = session_.document().run();
    const double time = run.frame()->time;
    const std::vector<double>& times = session_.times();
    leading_ = leading_ && !run.isPlaying();
    if (std::exchange(runTime_, time) == time || leading_ || times.empty()) {
        return;
    }
    auto nearest = std::min(std::ranges::lower_bound(times, time), times.end() - 1);
    if (nearest != times.begin() && time - nearest[-1] < *nearest - time) {
        --nearest;
    }
    request(static_cast<int>(nearest - times.begin()));
}

void VideoPlayer::request(int frame) {
    if (frame == frame_ && !picture_.isNull()) {
        return;
    }
    frame_ = frame;
    {
        const std::scoped_lock lock(mutex_);
        request_ = {session_.video(), frame};
    }
    asked_.notify_one();
    if (!thread_.joinable() && session_.video()) {
        thread_ = std::jthread([this](const std::stop_token& stop) { decode(stop); });
    }
    Q_EMIT frameChanged();
}

void VideoPlayer::decode(const std::stop_token& stop) {
    std::shared_ptr<const VideoReader> video;
    std::optional<FrameCache> cache;
    for (;;) {
        std::unique_lock lock(mutex_);
        if (!asked_.wait(lock, stop, [this] { return request_.has_value(); })) {
            return;
        }
        const Request asked = *std::exchange(request_, std::nullopt);
        lock.unlock();
        if (std::exchange(video, asked.video) != asked.video) {
            cache.reset();
        }
        if (!video) {
            continue;
        }
        QImage picture;
        QString failure;
        try {
            picture = (cache ? *cache : cache.emplace(*video)).pictureOf(asked.frame);
        } catch (const std::exception& error) {
            failure = error.what();
        }
        QMetaObject::invokeMethod(this, [this, asked, picture, failure] {
            if (asked.video == session_.video()) {
                shownFrame_ = asked.frame;
                picture_ = picture;
                failure_ = failure;
                Q_EMIT pictureChanged();
            }
        });
    }
}

} // namespace polhode::ui
