#pragma once

#include <QImage>
#include <QObject>

#include <condition_variable>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>

namespace polhode {
class VideoReader;
} // namespace polhode

namespace polhode::ui {

class VideoSession;

/// Which frame is on show, and its picture, which is decoded in the background. It follows the
/// run's clock. Stepping the video moves the run too, once that has begun or while it is `locked`.
class VideoPlayer : public QObject {
    Q_OBJECT

public:
    VideoPlayer(VideoSession& session, QObject* parent);

    /// The frame that was asked for.
    int frame() const { return frame_; }
    /// The frame that `picture` is of, which may lag.
    int shownFrame() const { return shownFrame_; }
    /// Null if there is none, and then `failure` may say why.
    const QImage& picture() const { return picture_; }
    const QString& failure() const { return failure_; }

    void goTo(int frame);
    void setLocked(bool locked);

Q_SIGNALS:
    void frameChanged();
    void pictureChanged();

private:
    struct Request {
        std::shared_ptr<const VideoReader> video;
        int frame = 0;
    };

    void request(int frame);
    void followRun();
    void decode(const std::stop_token& stop);

    VideoSession& session_;
    int frame_ = 0;
    int shownFrame_ = 0;
    QImage picture_;
    QString failure_;
    bool locked_ = false;
    bool leading_ = false; ///< the run is on its way to the frame's time
    double runTime_ = 0;

    std::mutex mutex_;
    std::condition_variable_any asked_;
    std::optional<Request> request_;
    std::jthread thread_; ///< last, so that it ends before the rest is destroyed
};

} // namespace polhode::ui
