#pragma once

#include "ui/charts/plot/drawing.h"

#include <QList>
#include <QPen>
#include <QString>

namespace polhode::ui {

class Run;

struct ReadoutRow {
    QPen pen; ///< `Qt::NoPen` for a row that is not a curve's
    QString label;
    QString value;
    QString slope;
};

/// The time, any channel in its place, then each curve that has a value then.
QList<ReadoutRow> valuesAt(const Run& run, const Drawing& drawing, double time);

/// The same rows with the change from the first time to the last, and each curve's mean slope.
QList<ReadoutRow> changesOver(const Run& run, const Drawing& drawing, const Interval& times);

} // namespace polhode::ui
