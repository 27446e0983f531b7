#include "ui/charts/chart.h"

#include "physics/run/channels.h"
#include "ui/charts/instrument/annotations.h"
#include "ui/document/display_units.h"
#include "ui/document/document.h"
#include "ui/document/run.h"

#include <QContextMenuEvent>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

namespace polhode::ui {

namespace {

void inheritHistory(std::vector<Curve>& curves, std::vector<Curve> earlier) {
    for (Curve& curve : curves) {
        const auto old = std::ranges::find(earlier, curve.source(), &Curve::source);
        if (old != earlier.end()) {
            curve.envelope = std::move(old->envelope);
            curve.path = std::move(old->path);
            curve.readUntil = old->readUntil;
            curve.energyScale = old->energyScale;
            earlier.erase(old);
        } else if (curve.measurement) {
            curve.envelope = Envelope({curve.measurement, &curve.measurement->data});
        }
    }
}

bool catchAllUp(std::vector<Curve>& curves, const Run& run) {
    bool upToDate = true;
    for (Curve& curve : curves) {
        upToDate = curve.catchUp(recordingBehind(run, curve)) && upToDate;
    }
    return upToDate;
}

} // namespace

Chart::Chart(Document& document, QWidget* parent) : CursorPlot(parent), document_(document) {
    setAccessibleDescription(tr("Point for values, click to set two cursors, turn the wheel to "
                                "zoom and drag to pan. Right-click to fit or export."));
    connect(this, &Plot::outdated, this, [this] { draw(drawing()); });
    for (const auto signal : {&CursorPlot::pointed, &CursorPlot::cursorsChanged}) {
        connect(this, signal, this, &Chart::showReadout);
    }
}

void Chart::configure(const ChartSettings& settings,
                      const std::vector<SharedMeasurement>& measured) {
    const Scene& scene = document_.scene();
    const std::optional<Channel> against = abscissaOf(document_, settings);
    const Unit acrossUnit = document_.units().unitFor(
        against ? quantityOf(scene, *against)->dimension : Dimension::Time);
    const bool otherAxes =
        against != against_ || acrossUnit != acrossUnit_ || settings.title != settings_.title ||
        settings.vertical != settings_.vertical || settings.horizontal != settings_.horizontal ||
        (against && settings.logarithmic != settings_.logarithmic);
    settings_ = settings;
    against_ = against;
    acrossUnit_ = acrossUnit;
    acrossLabel_ = against ? QString::fromStdString(channelName(scene, *against)) : QString();

    const auto upUnit = [this] { return curves_.empty() ? Unit() : curves_.front().unit; };
    const Unit earlierUnit = upUnit();
    inheritHistory(curves_, std::exchange(curves_, curvesOf(document_, settings)));
    inheritHistory(kept_, std::exchange(kept_, keptTwinsOf(curves_, document_.run().kept())));

    std::vector<Curve> before = std::exchange(measured_, {});
    for (const SharedMeasurement& measurement : measured) {
        measured_.push_back(curveOf(document_, measurement));
    }
    inheritHistory(measured_, std::move(before));

    setAccessibleName(tr("%1 chart").arg(title()));
    Q_EMIT curvesChanged();
    if (otherAxes || (against && upUnit() != earlierUnit)) {
        setZoom({});
    }
}

void Chart::forgetHistory() {
    std::ranges::for_each(curves_, &Curve::forget);
}

void Chart::followKept() {
    kept_ = keptTwinsOf(curves_, document_.run().kept());
    Q_EMIT curvesChanged();
}

bool Chart::refresh() {
    const bool live = catchAllUp(curves_, document_.run());
    const bool kept = catchAllUp(kept_, document_.run());
    draw(drawing());
    showReadout();
    return live && kept;
}

void Chart::showFit(std::vector<Curve> curves) {
    fit_ = std::move(curves);
    draw(drawing());
}

QString Chart::title() const {
    return settings_.title.empty() ? tr("Chart") : QString::fromStdString(settings_.title);
}

Drawing Chart::drawing() const {
    Drawing drawing{.title = title(),
                    .curves = sampledCurves(),
                    .acrossUnit = acrossUnit_,
                    .acrossLabel = acrossLabel_,
                    .logarithmic = settings_.logarithmic,
                    .stacked = settings_.stacked && !against_,
                    .zoom = zoom(),
                    .vertical = settings_.vertical,
                    .horizontal = settings_.horizontal};
    for (const Curve& curve : fit_) {
        drawing.curves.push_back(&curve);
    }
    if (!against_ && !curves_.empty()) {
        const Run& run = document_.run();
        drawing.reach = {0, std::max(run.frame()->time, run.reach().end)};
    }
    return drawing;
}

ChartRange Chart::range() const {
    ChartRange range;
    auto& horizontal = against_ ? range.across : range.times;
    if (cursors().size() == 2) {
        range.times = {std::ranges::min(cursors()), std::ranges::max(cursors())};
    } else if (const std::optional<Interval>& shown = zoom().across) {
        horizontal = {acrossUnit_.toSi(shown->low), acrossUnit_.toSi(shown->high)};
    } else {
        horizontal = {settings_.horizontal.from.value_or(-infinity),
                      settings_.horizontal.to.value_or(infinity)};
    }
    return range;
}

std::optional<double> Chart::cursorX() const {
    const Run& run = document_.run();
    const double x = xOf(run.frame()->time);
    const bool marked = run.isInThePast() && !against_ && !curves_.empty() && x <= area().right();
    return marked ? std::optional(std::max(x, area().left())) : std::nullopt;
}

std::vector<double> Chart::hitMarks() const {
    std::vector<double> marks;
    if (against_ || curves_.empty()) {
        return marks;
    }
    const Interval inSight{area().left(), area().right()};
    for (const Hit& hit : document_.run().hits()) {
        if (const double x = xOf(hit.time);
            inSight.contains(x) && (marks.empty() || x >= marks.back() + 1)) {
            marks.push_back(x);
        }
    }
    return marks;
}

QList<ReadoutRow> Chart::readout() const {
    const Run& run = document_.run();
    if (const std::optional<double> time = hoveredTime()) {
        return valuesAt(run, drawing(), *time);
    }
    if (cursors().size() == 2) {
        return changesOver(run, drawing(), range().times);
    }
    return cursors().empty() ? QList<ReadoutRow>() : valuesAt(run, drawing(), cursors().front());
}

QSize Chart::sizeHint() const {
    return QSize(26, 12) * fontMetrics().height();
}

QSize Chart::minimumSizeHint() const {
    return QSize(10, 8) * fontMetrics().height();
}

std::optional<double> Chart::timeNear(const QPointF& pixel) const {
    std::optional<double> nearest;
    double least = infinity;
    const auto consider = [&](double time, double distance) {
        if (distance < least) {
            least = distance;
            nearest = time;
        }
    };
    for (const Curve* curve : sampledCurves()) {
        if (against_) {
            const Path::ToPixel toPixel = projectionOf(*curve);
            for (const Path::Point& point : curve->path.points()) {
                consider(point.time, (toPixel(point.at) - pixel).manhattanLength());
            }
        } else if (const auto reading =
                       nearestReading(document_.run(), *curve, acrossAt(pixel.x()))) {
            consider(reading->time, std::abs(xOf(reading->time) - pixel.x()));
        }
    }
    return nearest;
}

std::optional<double> Chart::xOfTime(double time) const {
    if (!against_) {
        return xOf(time);
    }
    for (const Curve* curve : sampledCurves()) {
        if (const auto reading = readingAt(document_.run(), *curve, time)) {
            return xOf(reading->across);
        }
    }
    return std::nullopt;
}

void Chart::paintEvent(QPaintEvent* event) {
    Plot::paintEvent(event);
    QPainter painter(viewport());
    if (hasFocus()) {
        painter.setPen(palette().highlight().color());
        painter.drawRect(viewport()->rect().adjusted(0, 0, -1, -1));
    }
    painter.setRenderHint(QPainter::Antialiasing);
    if (curves_.empty() && measured_.empty()) {
        painter.fillRect(rect().adjusted(0, heading().height() - 8, 0, 0), palette().base());
        painter.setPen(palette().placeholderText().color());
        painter.drawText(rect(), Qt::AlignCenter,
                         document_.scene().view.charts.empty()
                             ? tr("Nothing moves in this scene yet")
                             : tr("Right-click to choose a curve"));
        return;
    }
    const QRectF plot = area();
    paintHitMarks(painter, plot, hitMarks());
    if (const auto x = cursorX()) {
        paintPlayhead(painter, palette(), plot, *x);
    } else if (against_) {
        ringReadings(painter, document_.run().frame()->time);
    }
    paintCursors(painter, palette(), plot, cursorXs());
    for (const double time : cursors()) {
        ringReadings(painter, time);
    }
    if (const std::optional<double> time = hoveredTime()) {
        const double x = std::clamp(xOfTime(*time).value_or(0), plot.left(), plot.right());
        painter.setPen(palette().placeholderText().color());
        painter.drawLine(QPointF(x, plot.top()), QPointF(x, plot.bottom()));
        ringReadings(painter, *time);
    }
}

void Chart::showReadout() {
    QList<LegendEntry> entries;
    for (const ReadoutRow& row : readout()) {
        entries.push_back(
            {.pen = row.pen,
             .label = row.label,
             .value = row.slope.isEmpty() ? row.value : row.value + ", " + row.slope});
    }
    setReadout(std::move(entries));
}

void Chart::contextMenuEvent(QContextMenuEvent* event) {
    Q_EMIT menuRequested(event->globalPos());
}

std::vector<const Curve*> Chart::sampledCurves() const {
    std::vector<const Curve*> all;
    for (const std::vector<Curve>* group : {&curves_, &kept_, &measured_}) {
        for (const Curve& curve : *group) {
            all.push_back(&curve);
        }
    }
    return all;
}

std::vector<double> Chart::cursorXs() const {
    std::vector<double> xs;
    for (const double time : cursors()) {
        if (const std::optional<double> x = xOfTime(time)) {
            xs.push_back(*x);
        }
    }
    return xs;
}

/// Absent while the mouse is on or between two cursors, so that their difference is shown.
std::optional<double> Chart::hoveredTime() const {
    constexpr double margin = 6;
    const std::vector<double> xs = cursorXs();
    if (!mouse() || isDragging() ||
        (xs.size() == 2 &&
         Interval{std::ranges::min(xs) - margin, std::ranges::max(xs) + margin}.contains(
             mouse()->x()))) {
        return std::nullopt;
    }
    return timeNear(*mouse());
}

void Chart::ringReadings(QPainter& painter, double time) const {
    for (const Curve* curve : sampledCurves()) {
        const auto reading = readingAt(document_.run(), *curve, time);
        if (reading && curve->beneath.empty()) {
            const QPointF at = projectionOf(*curve)({reading->across, reading->value});
            if (area().adjusted(-1, -1, 1, 1).contains(at)) {
                paintRing(painter, palette(), curve->pen.color(), at);
            }
        }
    }
}

} // namespace polhode::ui
