#pragma once

#include <QTransform>
#include <QWidget>

#include <optional>

namespace polhode::ui {

class VideoPlayer;
class VideoSession;
class VideoTools;

/// The video's picture, with the work drawn over it. The wheel zooms, and the middle or the right
/// button pans.
class VideoCanvas : public QWidget {
    Q_OBJECT

public:
    VideoCanvas(VideoSession& session, VideoPlayer& player, VideoTools& tools);

    /// Takes the picture's pixels to the widget's.
    QTransform toWidget() const;

    void zoomToFit();
    /// Turns each frame back by its measured angle, so that a top that was read rightly stands
    /// still.
    void setHeldStill(bool held);
    void setSimulationShown(bool shown);

    QSize sizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// The frames by which a key steps, or 0.
    int stepOf(const QKeyEvent& key) const;
    QString caption() const;
    QString emptyText() const;

    VideoSession& session_;
    VideoPlayer& player_;
    VideoTools& tools_;
    double zoom_ = 1; ///< 1 fits the widget
    QPointF pan_;     ///< in the widget's pixels
    std::optional<QPointF> panFrom_;
    bool heldStill_ = false;
    bool simulationShown_ = false;
};

} // namespace polhode::ui
