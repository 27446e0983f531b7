#pragma once

#include "ui/charts/plot/plot.h"

#include <optional>
#include <vector>

namespace polhode::ui {

/// A plot under the mouse: the wheel zooms, a drag pans, a double click shows everything, and
/// clicks set two cursors, which can be dragged.
class CursorPlot : public Plot {
    Q_OBJECT

public:
    explicit CursorPlot(QWidget* parent = nullptr);

    const Zoom& zoom() const { return zoom_; }
    void setZoom(const Zoom& zoom);
    /// By `factor` about a point in pixels; more than 1 looks closer.
    void zoomBy(double factor, const QPointF& about);

    /// The times of up to two cursors.
    const std::vector<double>& cursors() const { return cursors_; }
    void setCursors(std::vector<double> times);

Q_SIGNALS:
    /// To fill the window, or to stop doing so.
    void enlargeRequested();
    /// Not while one is being dragged.
    void cursorsChanged();
    void touched();
    /// The mouse has moved over it, or left.
    void pointed();

protected:
    /// The time of the sample nearest to a pixel, if there are samples.
    virtual std::optional<double> timeNear(const QPointF& pixel) const = 0;
    /// Where a cursor at this time stands, if anywhere.
    virtual std::optional<double> xOfTime(double time) const = 0;
    virtual bool zoomsValues() const = 0;

    /// Absent unless it is over the plot, or over the heading, which a read-out may make taller.
    std::optional<QPointF> mouse() const;
    bool isDragging() const { return drag_ && drag_->moved; }

    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    struct Drag {
        QPointF start;
        Zoom zoom;
        std::optional<std::size_t> cursor; ///< absent in a pan
        bool moved = false;
    };

    std::optional<std::size_t> cursorWithin(double pixels, double x) const;
    void dragTo(const QPointF& pixel);
    void placeCursor(const QPointF& pixel);

    Zoom zoom_;
    std::vector<double> cursors_;
    std::vector<double> cursorsBeforeClick_;
    std::optional<QPointF> mouse_;
    std::optional<Drag> drag_;
};

} // namespace polhode::ui
