#pragma once

#include "ui/video_analysis/clip.h"

#include <QWidget>

#include <optional>

namespace polhode::ui {

class VideoPlayer;
class VideoSession;

/// All of a video's frames in a row: a knob to drag, the two ends of the trim, and the gaps.
class FrameStrip : public QWidget {
    Q_OBJECT

public:
    FrameStrip(VideoSession& session, VideoPlayer& player);

    double xOf(double frame) const;
    QSize sizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    enum class Grip { Knob, First, Last };
    struct Gap {
        vision::FrameRange frames;
        QString reason;
    };

    void listGaps();
    int frameAt(double x) const;

    VideoSession& session_;
    VideoPlayer& player_;
    std::vector<Gap> gaps_;
    Grip grip_ = Grip::Knob;
    std::optional<vision::FrameRange> trim_; ///< while it is dragged
};

} // namespace polhode::ui
