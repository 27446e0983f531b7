#include "ui/studies/study_plot.h"

#include "physics/core/math.h"
#include "ui/document/shown_text.h"
#include "ui/inspector/presentation.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include <algorithm>
#include <cmath>
#include <utility>

namespace polhode::ui {

namespace {

constexpr int studyPlotSteps = 5;
constexpr double studyPickPixels = 10;

std::vector<double> studyTicks(const Scale& scale) {
    constexpr double slack = 1e-9;
    const auto first = std::llround(std::ceil(scale.low / scale.step - slack));
    const auto last = std::llround(std::floor(scale.high / scale.step + slack));
    std::vector<double> ticks;
    for (auto tick = first; tick <= last; ++tick) {
        ticks.push_back(static_cast<double>(tick) * scale.step);
    }
    return ticks;
}

QString studyTickText(double value) {
    constexpr int digits = 7; // `valueScale` never spreads less than 1e-5 of the value
    return QString::number(value, 'g', digits);
}

/// A swept property may be tiny in its unit, and is still no noise; so it is scaled by its size.
Scale studyAbscissa(double low, double high) {
    const double size = std::max(std::abs(low), std::abs(high));
    const double decade = size > 0 ? std::pow(10.0, std::floor(std::log10(size))) : 1;
    const Scale scale = valueScale(low / decade, high / decade, studyPlotSteps);
    return {scale.low * decade, scale.high * decade, scale.step * decade};
}

void paintStudyMark(QPainter& painter, const StudyTrace& trace, const QPointF& at) {
    using enum StudyTrace::Style;
    if (trace.style == Crosses) {
        painter.setPen(QPen(trace.color, 1.3));
        painter.drawLine(at + QPointF(-3, -3), at + QPointF(3, 3));
        painter.drawLine(at + QPointF(-3, 3), at + QPointF(3, -3));
    } else if (trace.style != Line) {
        const double radius = trace.style == Runs ? 3.5 : 1.6;
        painter.setPen(Qt::NoPen);
        painter.setBrush(trace.color);
        painter.drawEllipse(at, radius, radius);
    }
}

} // namespace

StudyPlot::StudyPlot() {
    setMouseTracking(true);
    setMinimumHeight(12 * fontMetrics().height());
}

void StudyPlot::display(StudyFigure figure) {
    figure_ = std::move(figure);
    QPointF least(infinity, infinity);
    QPointF most = -least;
    for (const StudyTrace& trace : figure_.traces) {
        // A wild glitch would flatten the curve, so crosses wait at the edge.
        if (trace.style == StudyTrace::Style::Crosses) {
            continue;
        }
        for (const QPointF& point : trace.points) {
            least = {std::fmin(least.x(), point.x()), std::fmin(least.y(), point.y())};
            most = {std::fmax(most.x(), point.x()), std::fmax(most.y(), point.y())};
        }
    }
    empty_ = !std::isfinite(most.y() - least.y());
    x_ = empty_ ? Scale{} : studyAbscissa(least.x(), most.x());
    y_ = empty_ ? Scale{} : valueScale(least.y(), most.y(), studyPlotSteps);
    layOut();
    update();
}

void StudyPlot::mark(std::optional<std::size_t> run) {
    marked_ = run;
    update();
}

QPointF StudyPlot::toScreen(const QPointF& point) const {
    const auto share = [](double value, const Scale& scale) {
        return std::clamp((value - scale.low) / (scale.high - scale.low), 0.0, 1.0);
    };
    return {area_.left() + share(point.x(), x_) * area_.width(),
            area_.bottom() - share(point.y(), y_) * area_.height()};
}

bool StudyPlot::event(QEvent* event) {
    if (event->type() == QEvent::Resize) {
        layOut();
    } else if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        if (const std::optional<Spot> spot = runNear(help->pos())) {
            const QPointF& point = spot->trace->points[spot->index];
            QStringList lines{tr("%1: %2").arg(figure_.xTitle, studyTickText(point.x())),
                              tr("%1: %2").arg(figure_.yTitle, studyTickText(point.y()))};
            if (!spot->trace->name.isEmpty()) {
                lines.insert(1, tr("%1: %2").arg(figure_.legendTitle, spot->trace->name));
            }
            QToolTip::showText(help->globalPos(), plainToolTip(lines.join('\n')), this);
            return true;
        }
    }
    return QWidget::event(event);
}

void StudyPlot::mouseMoveEvent(QMouseEvent* event) {
    setCursor(runNear(event->position()) ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

void StudyPlot::mouseReleaseEvent(QMouseEvent* event) {
    const std::optional<Spot> spot = runNear(event->position());
    if (spot && event->button() == Qt::LeftButton) {
        Q_EMIT chosen(spot->trace->runs[spot->index]);
    }
}

void StudyPlot::layOut() {
    const double line = fontMetrics().height();
    int widest = 0;
    for (const double tick : studyTicks(y_)) {
        widest = std::max(widest, fontMetrics().horizontalAdvance(studyTickText(tick)));
    }
    area_ = QRectF(rect()).adjusted(widest + line, (hasLegend() ? 3.1 : 2) * line, -1.2 * line,
                                    -2.5 * line);
}

bool StudyPlot::hasLegend() const {
    return figure_.traces.size() > 1;
}

std::optional<StudyPlot::Spot> StudyPlot::runNear(const QPointF& position) const {
    std::optional<Spot> nearest;
    double least = studyPickPixels;
    for (const StudyTrace& trace : figure_.traces) {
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

void StudyPlot::paintEvent(QPaintEvent* /*event*/) {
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
    for (const StudyTrace& trace : figure_.traces) {
        if (trace.style == StudyTrace::Style::Line || trace.style == StudyTrace::Style::Runs) {
            paintLine(painter, trace);
        }
        paintPoints(painter, trace);
    }
}

void StudyPlot::paintAxes(QPainter& painter) const {
    const double line = fontMetrics().height();
    QColor grid = palette().text().color();
    grid.setAlphaF(0.12F);
    painter.setPen(mutedColor(*this));
    for (const double tick : studyTicks(x_)) {
        const double across = std::round(toScreen({tick, 0}).x());
        painter.fillRect(QRectF(across, area_.top(), 1, area_.height()), grid);
        painter.drawText(QRectF(across - 3 * line, area_.bottom() + 3, 6 * line, line),
                         Qt::AlignCenter, studyTickText(tick));
    }
    for (const double tick : studyTicks(y_)) {
        const double up = std::round(toScreen({0, tick}).y());
        painter.fillRect(QRectF(area_.left(), up, area_.width(), 1), grid);
        painter.drawText(QRectF(0, up - line / 2, area_.left() - line / 2, line),
                         Qt::AlignRight | Qt::AlignVCenter, studyTickText(tick));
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

void StudyPlot::paintLegend(QPainter& painter) const {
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
    for (const StudyTrace& trace : figure_.traces) {
        const int needed = std::min(fontMetrics().horizontalAdvance(trace.name), width() * 2 / 5);
        if (needed + line > rest.width()) {
            write("…");
            return;
        }
        const QPointF centre(rest.left() + 5, rest.center().y());
        if (trace.style == StudyTrace::Style::Line) {
            painter.fillRect(QRectF(centre - QPointF(5, 1), QSizeF(10, 2)), trace.color);
        }
        paintStudyMark(painter, trace, centre);
        rest.setLeft(rest.left() + 13);
        write(trace.name);
    }
}

void StudyPlot::paintLine(QPainter& painter, const StudyTrace& trace) const {
    painter.setPen(QPen(trace.color, 1.8, Qt::SolidLine, Qt::RoundCap));
    std::optional<QPointF> last;
    for (const QPointF& point : trace.points) {
        const QPointF at = toScreen(point);
        if (std::isnan(point.y())) {
            last.reset();
        } else if (!last) {
            last = at;
        } else if ((at - *last).manhattanLength() >= 1) {
            painter.drawLine(*last, at);
            last = at;
        }
    }
}

void StudyPlot::paintPoints(QPainter& painter, const StudyTrace& trace) const {
    // A long recording has many points to a pixel, and one of them is enough.
    const auto columns = static_cast<std::size_t>(width());
    std::vector<bool> inked(columns * static_cast<std::size_t>(height()));
    for (std::size_t i = 0; i < trace.points.size(); ++i) {
        if (std::isnan(trace.points[i].y())) {
            continue;
        }
        const QPointF at = toScreen(trace.points[i]);
        const std::size_t pixel =
            static_cast<std::size_t>(at.y()) * columns + static_cast<std::size_t>(at.x());
        if (pixel < inked.size() && !inked[pixel]) {
            inked[pixel] = true;
            paintStudyMark(painter, trace, at);
        }
        if (i < trace.runs.size() && trace.runs[i] == marked_) {
            painter.setPen(QPen(palette().text().color(), 1.5));
            painter.setBrush(Qt::NoBrush);
            painter.drawEllipse(at, 6.5, 6.5);
        }
    }
}

} // namespace polhode::ui
