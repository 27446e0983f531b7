#include "ui/charts/instrument/readout.h"

#include "ui/charts/instrument/readings.h"
#include "ui/document/display_units.h"
#include "ui/kit/shown_text.h"

#include <QCoreApplication>

#include <cmath>

namespace polhode::ui {

namespace {

QString withUnit(double value, const QString& unit) {
    return (QString::number(value + 0.0, 'g', 5) + ' ' + unit).trimmed();
}

QString readoutText(double si, const Unit& unit) {
    return withUnit(unit.fromSi(si), unitText(unit));
}

/// In hundredths, as a run is sampled, and finer for a measurement that is.
QString readoutTime(double seconds) {
    QString text = QString::number(seconds, 'f', 6);
    for (int spare = 4; spare > 0 && text.endsWith('0'); --spare) {
        text.chop(1);
    }
    return text + " s";
}

bool hasReadings(const Curve& curve) {
    return curve.kind != CurveKind::Fitted && curve.kind != CurveKind::Glitches;
}

} // namespace

QList<ReadoutRow> valuesAt(const Run& run, const Drawing& drawing, double time) {
    QList<ReadoutRow> rows{
        {QPen(Qt::NoPen), QCoreApplication::translate("Chart", "time"), readoutTime(time)}};
    for (const Curve* curve : drawing.curves) {
        const auto reading = hasReadings(*curve) ? readingAt(run, *curve, time) : std::nullopt;
        if (!reading) {
            continue;
        }
        if (curve->against && rows.size() == 1) {
            rows.push_back({QPen(Qt::NoPen), drawing.acrossLabel,
                            readoutText(reading->across, drawing.acrossUnit)});
        }
        rows.push_back({curve->pen, curve->label, readoutText(reading->value, curve->unit)});
    }
    return rows;
}

QList<ReadoutRow> changesOver(const Run& run, const Drawing& drawing, const Interval& times) {
    QList<ReadoutRow> rows{{QPen(Qt::NoPen), QCoreApplication::translate("Chart", "Δ time"),
                            readoutTime(times.width())}};
    for (const Curve* curve : drawing.curves) {
        if (!hasReadings(*curve)) {
            continue;
        }
        const auto first = readingAt(run, *curve, times.low);
        const auto last = readingAt(run, *curve, times.high);
        if (!first || !last) {
            continue;
        }
        const double way = drawing.acrossUnit.fromSi(last->across - first->across);
        const double rise = curve->unit.fromSi(last->value - first->value);
        const QString acrossUnit = unitText(drawing.acrossUnit);
        const QString unit = unitText(curve->unit);
        if (curve->against && rows.size() == 1) {
            rows.push_back(
                {QPen(Qt::NoPen), "Δ " + drawing.acrossLabel, withUnit(way, acrossUnit)});
        }
        rows.push_back({curve->pen, curve->label, withUnit(rise, unit),
                        way != 0 ? withUnit(rise / way, unitPer(unit, acrossUnit)) : QString()});
    }
    return rows;
}

} // namespace polhode::ui
