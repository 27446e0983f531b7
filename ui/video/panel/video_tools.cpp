#include "ui/video/panel/video_tools.h"

#include "ui/document/colors.h"
#include "ui/video/panel/video_overlay.h"
#include "ui/video_analysis/point/point_tracker.h"

namespace polhode::ui {
namespace {

/// A click follows a box of this share of the picture's shorter side, and of these pixels at least.
constexpr double clickedBoxShare = 0.045;
constexpr double leastClickedBox = 15;

QColor pointColor(std::size_t index) {
    return index == 0 ? measuredColor : paletteColor(index).lighter(140);
}

} // namespace

VideoTools::VideoTools(VideoSession& session, QObject* parent)
    : QObject(parent), session_(session) {
    connect(&session, &VideoSession::videoChanged, this, [this] {
        drag_.reset();
        choosePoint(0);
    });
}

void VideoTools::setTool(VideoTool tool) {
    tool_ = tool;
    drag_.reset();
    Q_EMIT changed();
}

std::optional<std::size_t> VideoTools::chosenPoint() const {
    const VideoWork* work = session_.work();
    return work != nullptr && chosen_ && *chosen_ < work->points.size() ? chosen_ : std::nullopt;
}

void VideoTools::choosePoint(std::optional<std::size_t> point) {
    chosen_ = point;
    Q_EMIT changed();
}

QString VideoTools::hint(int frame) const {
    switch (tool_) {
    case VideoTool::Spin:
        return tr("Drag from the middle of the top to its rim.");
    case VideoTool::Scale:
        return tr("Drag along something whose length you know, and type that length.");
    case VideoTool::Axes:
        return tr("Click where the origin is, or drag from it along the x axis.");
    case VideoTool::Point:
        break;
    }
    if (!chosenPoint()) {
        return tr("Click a thing to follow it, or drag from its middle to its edge.");
    }
    return session_.work()->points[*chosen_].marks.contains(frame)
               ? tr("Drag a mark to mend it, or click another thing to follow that too.")
               : tr("It has no mark in this frame. Click where it is, to go on from here.");
}

void VideoTools::press(int frame, const Vec2& place, double reach) {
    if (session_.video()) {
        grip(drag_.emplace(Drag{frame, place, place, reach}));
    }
}

void VideoTools::grip(Drag& drag) {
    const VideoWork& work = *session_.work();
    if (tool_ == VideoTool::Scale && work.stick) {
        for (const std::size_t end : {0, 1}) {
            if ((work.stick->ends[end] - drag.to).norm() < drag.reach) {
                drag.from = work.stick->ends[1 - end];
            }
        }
    }
    if (tool_ != VideoTool::Point) {
        return;
    }
    for (std::size_t i = 0; const TrackedPoint& point : work.points) {
        const auto mark = point.marks.find(drag.frame);
        if (mark != point.marks.end() && (mark->second.place - drag.to).cwiseAbs().maxCoeff() <
                                             std::max(drag.reach, point.size / 2)) {
            drag.point = i;
            drag.grip = mark->second.place - drag.to;
        }
        ++i;
    }
    if (drag.point) {
        choosePoint(drag.point);
    } else if (chosenPoint() && !work.points[*chosen_].marks.contains(drag.frame)) {
        drag.point = chosen_;
    }
}

void VideoTools::moveTo(const Vec2& place) {
    if (drag_) {
        drag_->to = place;
    }
}

double VideoTools::boxOf(const Drag& drag) const {
    const double shorter = session_.work()->size.minCoeff();
    const double side = drag.isClick() ? std::max(clickedBoxShare * shorter, leastClickedBox)
                                       : 2 * (drag.to - drag.from).cwiseAbs().maxCoeff();
    return std::min(std::max(side, vision::leastTrackSize), shorter);
}

double VideoTools::turnOf(const Drag& drag) const {
    const Vec2 along = drag.to - drag.from;
    return drag.isClick() ? session_.work()->turn : std::atan2(-along.y(), along.x());
}

void VideoTools::release() {
    if (!drag_) {
        return;
    }
    const Drag drag = *std::exchange(drag_, std::nullopt);
    const Eigen::AlignedBox2d picture(Vec2::Zero(), session_.work()->size);
    if (tool_ == VideoTool::Axes) {
        session_.edit([&](VideoWork& work) {
            work.turn = turnOf(drag);
            work.origin = drag.from;
        });
    } else if (drag.point) {
        const bool marked = session_.work()->points[*drag.point].marks.contains(drag.frame);
        if ((!marked || drag.length() > 0) && picture.contains(drag.to + drag.grip)) {
            session_.placeMark(*drag.point, drag.frame, drag.to + drag.grip);
        }
    } else if (tool_ == VideoTool::Point && picture.contains(drag.from)) {
        session_.addPoint(drag.frame, drag.from, boxOf(drag));
        choosePoint(session_.work()->points.size() - 1);
    } else if (tool_ == VideoTool::Spin && !drag.isClick()) {
        session_.measureSpin(drag.frame, {drag.from, drag.length()});
    } else if (tool_ == VideoTool::Scale && !drag.isClick()) {
        session_.edit([&](VideoWork& work) {
            work.stick = {{drag.from, drag.to}, work.stick ? work.stick->length : std::nullopt};
        });
        Q_EMIT stickDrawn();
    }
}

void VideoTools::paint(const VideoOverlay& overlay, int frame) const {
    const VideoWork& work = *session_.work();
    const auto isRedrawn = [&](VideoTool tool) { return drag_ && tool_ == tool; };
    if (work.stick && !isRedrawn(VideoTool::Scale)) {
        overlay.stick(*work.stick);
    }
    if ((tool_ == VideoTool::Axes || !work.points.empty()) && !isRedrawn(VideoTool::Axes)) {
        overlay.axes(work.origin, work.turn, work.side);
    }
    if (const vision::SpinFrame* spin = work.spinAt(frame)) {
        const bool read = spin->gap == vision::SpinGap::None;
        if (spin->gap != vision::SpinGap::Hidden) {
            overlay.disc(spin->disc, read ? measuredColor : gapColor);
        }
        if (read) {
            overlay.spoke(spin->disc, spin->angle, measuredColor);
        }
    }
    for (std::size_t i = 0; i < work.points.size(); ++i) {
        overlay.point(work.points[i], frame, pointColor(i), chosen_ == i);
    }
    if (drag_) {
        paintDrag(overlay);
    }
}

void VideoTools::paintDrag(const VideoOverlay& overlay) const {
    const VideoWork& work = *session_.work();
    switch (tool_) {
    case VideoTool::Spin:
        overlay.disc({drag_->from, drag_->length()}, Qt::white);
        break;
    case VideoTool::Point:
        overlay.box(drag_->point ? Vec2(drag_->to + drag_->grip) : drag_->from,
                    drag_->point ? work.points[*drag_->point].size : boxOf(*drag_), Qt::white);
        break;
    case VideoTool::Scale:
        overlay.stick({{drag_->from, drag_->to}, work.stick ? work.stick->length : std::nullopt});
        break;
    case VideoTool::Axes:
        overlay.axes(drag_->from, turnOf(*drag_), work.side);
        break;
    }
}

} // namespace polhode::ui
