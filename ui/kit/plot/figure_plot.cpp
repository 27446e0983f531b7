#include "ui/kit/plot/figure_plot.h"

#include "physics/core/math.h"
#include "ui/kit/plot/heading.h"
#include "ui/kit/presentation.h"
#include "ui/kit/shown_text.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include <algorithm>
#include <cmath>
#include <utility>

namespace polhode::ui {

namespace {

constexpr int figureSteps = 5;
constexpr double figurePickPixels = 10;

QString figureNumberText(double value) {
    constexpr int digits = 7; // `valueScale` never spreads less than 1e-5 of the value
    return QString::number(value, 'g', digits);
}

/// `valueScale` takes tiny values for noise, which a swept property never is, so it is given them
/// in units of their own decade.
Scale figureAbscissa(double low, double high) {
    const double size = std::max(std::abs(low), std::abs(high));
    const double decade = size > 0 ? std::pow(10.0, std::floor(std::log10(size))) : 1;
    const Scale scale = valueScale(low / decade, high / decade, figureSteps);
    return {scale.low * decade, scale.high * decade, scale.step * decade};
}

void paintTraceMark(QPainter& painter, const PlotTrace& trace, const QPointF& at) {
    constexpr double runRadius = 3.5;
    using enum PlotTrace::Style;
    if (trace.style == Runs || trace.style == Points) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(trace.color);
        painter.drawEllipse(at, runRadius, runRadius);
    } else if (trace.style != Line) {
        paintMarker(painter, QPen(trace.color, 1.3),
                    trace.style == Crosses ? Swatch::Cross : Swatch::Dot, at);
    }
}

} // namespace

FigurePlot::FigurePlot() {
    setMouseTracking(true);
    setMinimumHeight(12 * fontMetrics().height());
}

void FigurePlot::display(PlotFigure figure) {
    figure_ = std::move(figure);
    QPointF least(infinity, infinity);
    QPointF most = -least;
    for (const PlotTrace& trace : figure_.traces) {
        // A wild glitch would flatten the curve, so crosses do not set the scale. They stop at its
        // edge.
        if (trace.style == PlotTrace::Style::Crosses) {
            continue;
        }
        for (const QPointF& point : trace.points) {
            least = {std::fmin(least.x(), point.x()), std::fmin(least.y(), point.y())};
            most = {std::fmax(most.x(), point.x()), std::fmax(most.y(), point.y())};
        }
        for (const auto& [low, high] : trace.intervals) {
            least.setY(std::fmin(least.y(), low));
            most.setY(std::fmax(most.y(), high));
        }
    }
    empty_ = !std::isfinite(most.y() - least.y());
    x_ = empty_ ? Scale{} : figureAbscissa(least.x(), most.x());
    y_ = empty_ ? Scale{} : valueScale(least.y(), most.y(), figureSteps);
    layOut();
    update();
}

void FigurePlot::mark(std::optional<std::size_t> run) {
    marked_ = run;
    update();
}

QPointF FigurePlot::toScreen(const QPointF& point) const {
    const auto share = [](double value, const Scale& scale) {
        return std::clamp((value - scale.low) / (scale.high - scale.low), 0.0, 1.0);
    };
    return {area_.left() + share(point.x(), x_) * area_.width(),
            area_.bottom() - share(point.y(), y_) * area_.height()};
}

bool FigurePlot::event(QEvent* event) {
    if (event->type() == QEvent::Resize) {
        layOut();
    } else if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        if (const std::optional<Spot> spot = runNear(help->pos())) {
            const QPointF& point = spot->trace->points[spot->index];
            QStringList lines{tr("%1: %2").arg(figure_.xTitle, figureNumberText(point.x())),
                              tr("%1: %2").arg(figure_.yTitle, figureNumberText(point.y()))};
            if (!spot->trace->name.isEmpty()) {
                lines.insert(1, tr("%1: %2").arg(figure_.legendTitle, spot->trace->name));
            }
            QToolTip::showText(help->globalPos(), plainToolTip(lines.join('\n')), this);
            return true;
        }
    }
    return QWidget::event(event);
}

void FigurePlot::mouseMoveEvent(QMouseEvent* event) {
    setCursor(runNear(event->position()) ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

void FigurePlot::mouseReleaseEvent(QMouseEvent* event) {
    const std::optional<Spot> spot = runNear(event->position());
    if (spot && event->button() == Qt::LeftButton) {
        Q_EMIT chosen(spot->trace->runs[spot->index]);
    }
}

void FigurePlot::layOut() {
    const double line = fontMetrics().height();
    int widest = 0;
    for (const double tick : ticksOf(y_)) {
        widest = std::max(widest, fontMetrics().horizontalAdvance(figureNumberText(tick)));
    }
    area_ = QRectF(rect()).adjusted(widest + line, (hasLegend() ? 3.1 : 2) * line, -1.2 * line,
                                    -2.5 * line);
}

bool FigurePlot::hasLegend() const {
    return std::ranges::count_if(figure_.traces,
                                 [](const PlotTrace& trace) { return !trace.name.isEmpty(); }) > 1;
}

std::optional<FigurePlot::Spot> FigurePlot::runNear(const QPointF& position) const {
    std::optional<Spot> nearest;
    double least = figurePickPixels;
    for (const PlotTrace& trace : figure_.traces) {
        for (std::size_t i = 0; i < trace.runs.size(); ++i) {
            if (const double gap = QLineF(toScreen(trace.points[i]), position).length();
                gap < least) {
                least = gap;
                nearest = {&trace, i};
            }
        }
    }
    return nearest;
}

void FigurePlot::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    if (empty_) {
        painter.setPen(mutedColor(*this));
        painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap, figure_.whenEmpty);
        return;
    }
    painter.setRenderHint(QPainter::Antialiasing);
    paintAxes(painter);
    if (hasLegend()) {
        paintLegend(painter);
    }
    for (const PlotTrace& trace : figure_.traces) {
        if (trace.style == PlotTrace::Style::Line || trace.style == PlotTrace::Style::Runs) {
            paintLine(painter, trace);
        }
        paintIntervals(painter, trace);
        paintPoints(painter, trace);
    }
}

void FigurePlot::paintAxes(QPainter& painter) const {
    const double line = fontMetrics().height();
    QColor grid = palette().text().color();
    grid.setAlphaF(0.12F);
    painter.setPen(mutedColor(*this));
    for (const double tick : ticksOf(x_)) {
        const double across = std::round(toScreen({tick, 0}).x());
        painter.fillRect(QRectF(across, area_.top(), 1, area_.height()), grid);
        painter.drawText(QRectF(across - 3 * line, area_.bottom() + 3, 6 * line, line),
                         Qt::AlignCenter, figureNumberText(tick));
    }
    for (const double tick : ticksOf(y_)) {
        const double up = std::round(toScreen({0, tick}).y());
        painter.fillRect(QRectF(area_.left(), up, area_.width(), 1), grid);
        painter.drawText(QRectF(0, up - line / 2, area_.left() - line / 2, line),
                         Qt::AlignRight | Qt::AlignVCenter, figureNumberText(tick));
    }
    const auto title = [&](const QString& text, double top, int alignment) {
        const QRectF place(line / 2, top, width() - line, line);
        painter.drawText(place, alignment | Qt::TextSingleLine,
                         painter.fontMetrics().elidedText(text, Qt::ElideMiddle,
                                                          static_cast<int>(place.width())));
    };
    title(figure_.xTitle, height() - 1.25 * line, Qt::AlignHCenter);
    QFont bold = font();
    bold.setBold(true);
    painter.setFont(bold);
    painter.setPen(palette().text().color());
    title(figure_.yTitle, 0.3 * line, Qt::AlignLeft);
    painter.setFont(font());
}

void FigurePlot::paintLegend(QPainter& painter) const {
    const double line = fontMetrics().height();
    QRectF rest(line / 2, 1.4 * line, width() - line, line);
    const auto write = [&](const QString& text) {
        const QString shown = fontMetrics().elidedText(text, Qt::ElideLeft, width() * 2 / 5);
        painter.setPen(palette().text().color());
        painter.drawText(rest, Qt::TextSingleLine, shown);
        rest.setLeft(rest.left() + fontMetrics().horizontalAdvance(shown) + line / 2);
    };
    if (!figure_.legendTitle.isEmpty()) {
        write(figure_.legendTitle);
    }
    for (const PlotTrace& trace : figure_.traces) {
        if (trace.name.isEmpty()) {
            continue;
        }
        const int needed = std::min(fontMetrics().horizontalAdvance(trace.name), width() * 2 / 5);
        if (needed + line > rest.width()) {
            write("…");
            return;
        }
        const QPointF centre(rest.left() + 5, rest.center().y());
        if (trace.style == PlotTrace::Style::Line) {
            painter.fillRect(QRectF(centre - QPointF(5, 1), QSizeF(10, 2)), trace.color);
        }
        paintTraceMark(painter, trace, centre);
        rest.setLeft(rest.left() + 13);
        write(trace.name);
    }
}

void FigurePlot::paintLine(QPainter& painter, const PlotTrace& trace) const {
    painter.setPen(QPen(trace.color, 1.8, Qt::SolidLine, Qt::RoundCap));
    std::optional<QPointF> last;
    for (const QPointF& point : trace.points) {
        const QPointF at = toScreen(point);
        if (std::isnan(point.x() + point.y())) {
            last.reset();
        } else if (!last) {
            last = at;
        } else if ((at - *last).manhattanLength() >= 1) {
            painter.drawLine(*last, at);
            last = at;
        }
    }
}

void FigurePlot::paintIntervals(QPainter& painter, const PlotTrace& trace) const {
    const QPointF serif(3.5, 0);
    painter.setPen(QPen(trace.color, 1.2));
    for (std::size_t i = 0; i < trace.intervals.size(); ++i) {
        const double x = trace.points[i].x();
        if (!std::isnan(x)) {
            const QPointF low = toScreen({x, trace.intervals[i].first});
            const QPointF high = toScreen({x, trace.intervals[i].second});
            painter.drawLines(QList{QLineF(low, high), QLineF(low - serif, low + serif),
                                    QLineF(high - serif, high + serif)});
        }
    }
}

void FigurePlot::paintPoints(QPainter& painter, const PlotTrace& trace) const {
    // A long recording has many points to a pixel, and one of them is enough.
    const auto columns = static_cast<std::size_t>(width());
    std::vector<bool> inked(columns * static_cast<std::size_t>(height()));
    for (std::size_t i = 0; i < trace.points.size(); ++i) {
        if (std::isnan(trace.points[i].x() + trace.points[i].y())) {
            continue;
        }
        const QPointF at = toScreen(trace.points[i]);
        const std::size_t pixel =
            static_cast<std::size_t>(at.y()) * columns + static_cast<std::size_t>(at.x());
        if (pixel < inked.size() && !inked[pixel]) {
            inked[pixel] = true;
            paintTraceMark(painter, trace, at);
        }
        if (i < trace.runs.size() && trace.runs[i] == marked_) {
            painter.setPen(QPen(palette().text().color(), 1.5));
            painter.setBrush(Qt::NoBrush);
            painter.drawEllipse(at, 6.5, 6.5);
        }
    }
}

} // namespace polhode::ui
