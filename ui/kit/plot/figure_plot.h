#pragma once

#include "ui/kit/plot/scale.h"

#include <QWidget>

#include <optional>
#include <vector>

namespace polhode::ui {

struct PlotTrace {
    /// `Runs` are joined by a line, and `Points` are the same runs with none.
    enum class Style { Dots, Crosses, Line, Runs, Points };

    QString name; ///< for the legend, which leaves out a trace with none; users' text
    QColor color;
    Style style = Style::Line;
    std::vector<QPointF> points;   ///< in the units shown; a NaN breaks a line
    std::vector<std::size_t> runs; ///< for `Runs`, the one behind each point
    /// If there are any, the low and the high end of each point's interval.
    std::vector<std::pair<double, double>> intervals;
};

struct PlotFigure {
    QString xTitle;
    QString yTitle;
    std::vector<PlotTrace> traces;
    QString legendTitle;
    QString whenEmpty; ///< stands in for the curves if no point has a value
};

/// A small chart of points that are all at hand, as of a study or a table. The points of runs can
/// be hovered and clicked.
class FigurePlot : public QWidget {
    Q_OBJECT

public:
    FigurePlot();

    void display(PlotFigure figure);
    /// Rings the point of this run.
    void mark(std::optional<std::size_t> run);

    const PlotFigure& figure() const { return figure_; }
    QPointF toScreen(const QPointF& point) const;

Q_SIGNALS:
    void chosen(std::size_t run);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    struct Spot {
        const PlotTrace* trace;
        std::size_t index;
    };

    void layOut();
    bool hasLegend() const;
    std::optional<Spot> runNear(const QPointF& position) const;
    void paintAxes(QPainter& painter) const;
    void paintLegend(QPainter& painter) const;
    void paintLine(QPainter& painter, const PlotTrace& trace) const;
    void paintIntervals(QPainter& painter, const PlotTrace& trace) const;
    void paintPoints(QPainter& painter, const PlotTrace& trace) const;

    PlotFigure figure_;
    std::optional<std::size_t> marked_;
    bool empty_ = true;
    Scale x_;
    Scale y_;
    QRectF area_;
};

} // namespace polhode::ui
