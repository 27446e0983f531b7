#pragma once

#include "ui/video/model/video_work.h"

#include <deque>
#include <stop_token>

namespace polhode::ui {

class Document;
class JobRunner;

/// The open video and the work on it, which is part of the experiment. It keeps the work's curves
/// among the document's measurements, where they stay when the video is closed or cannot be found.
class VideoSession : public QObject {
    Q_OBJECT

public:
    VideoSession(Document& document, QObject* parent);
    ~VideoSession() override;

    Document& document() const { return document_; }
    /// Null while no video is open.
    const VideoWork* work() const { return work_ ? &*work_ : nullptr; }
    /// Null also while the work's file has not been read.
    const std::shared_ptr<const VideoReader>& video() const { return video_; }
    /// Each frame's time on the run's clock. Empty without a video.
    const std::vector<double>& times() const { return times_; }
    /// Of each frame of the work's reading, and NaN in a gap.
    const std::vector<double>& spins() const { return spins_; }

    /// What opens the video, and what measures it.
    JobRunner& opening() const { return *opening_; }
    JobRunner& measuring() const { return *measuring_; }

    /// Does not wait. If the file is the work's own video, also under another name, the work goes
    /// on with it. Any other video that would replace marks waits, and `replacementOffered` says
    /// so.
    void open(const QString& file);
    /// Opens the video that waits, or else lets it go.
    void answerOffer(bool replaces);
    void close();

    /// Does nothing without a video.
    void edit(const std::function<void(VideoWork&)>& change);

    // Each of these works in the background, from a frame to the end of the trim. They wait their
    // turn, but a new spin takes the place of an earlier one.

    void measureSpin(int frame, const vision::Disc& disc);
    void addPoint(int frame, const Vec2& place, double size);
    /// Sets a mark by hand, and follows the point from there to its next such mark.
    void placeMark(std::size_t point, int frame, const Vec2& place);
    void removePoint(std::size_t point);

Q_SIGNALS:
    /// `video` is another, or none.
    void videoChanged();
    void replacementOffered();
    void changed();

private:
    struct Task {
        QString point; ///< empty for the spin
        std::function<void()> start;
    };

    void enqueue(Task task);
    void startNext();
    /// Drops the tasks of this point, or with none, all tasks.
    void abandon(const std::optional<QString>& point = {});
    bool continuesWork(const VideoReader& video) const;
    void offer(std::shared_ptr<const VideoReader> video);
    void adopt(std::shared_ptr<const VideoReader> video);
    void forget();
    void recompute();
    void readSpin(int frame, const vision::Disc& disc);
    void follow(const QString& point, int frame);
    /// Chooses a body for the work if it has none.
    void pickBody(VideoWork& work) const;

    Document& document_;
    JobRunner* opening_;
    JobRunner* measuring_;
    std::deque<Task> waiting_;
    QString running_; ///< the `point` of the task at work
    std::stop_source abandoned_;
    std::optional<VideoWork> work_;
    std::shared_ptr<const VideoReader> video_;
    std::shared_ptr<const VideoReader> offered_;
    std::vector<double> times_;
    std::vector<double> spins_;
};

} // namespace polhode::ui
