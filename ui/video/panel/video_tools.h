#pragma once

#include "ui/video/model/video_session.h"

namespace polhode::ui {

class VideoOverlay;

enum class VideoTool { Spin, Point, Scale, Axes };

/// What the left mouse button does in a video. Places are in the picture's pixels.
class VideoTools : public QObject {
    Q_OBJECT

public:
    VideoTools(VideoSession& session, QObject* parent);

    VideoTool tool() const { return tool_; }
    void setTool(VideoTool tool);
    /// One sentence on how to use it in this frame.
    QString hint(int frame) const;

    /// The point that a click goes on with, where it has no mark.
    std::optional<std::size_t> chosenPoint() const;
    void choosePoint(std::optional<std::size_t> point);

    /// `reach` is how near counts as on a mark, or as no drag at all.
    void press(int frame, const Vec2& place, double reach);
    void moveTo(const Vec2& place);
    void release();
    void cancel() { drag_.reset(); }
    bool isDragging() const { return drag_.has_value(); }

    /// Draws the work in this frame, and any drag.
    void paint(const VideoOverlay& overlay, int frame) const;

Q_SIGNALS:
    void changed();
    void stickDrawn();

private:
    struct Drag {
        int frame;
        Vec2 from;
        Vec2 to;
        double reach;
        std::optional<std::size_t> point; ///< whose mark is moved
        Vec2 grip = Vec2::Zero();         ///< from the pointer to that mark

        double length() const { return (to - from).norm(); }
        bool isClick() const { return length() < reach / 2; }
    };

    void grip(Drag& drag);
    double boxOf(const Drag& drag) const;
    double turnOf(const Drag& drag) const;
    void paintDrag(const VideoOverlay& overlay) const;

    VideoSession& session_;
    VideoTool tool_ = VideoTool::Spin;
    std::optional<std::size_t> chosen_;
    std::optional<Drag> drag_;
};

} // namespace polhode::ui
