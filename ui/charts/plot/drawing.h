#pragma once

#include "ui/charts/plot/curve.h"
#include "ui/kit/plot/axis.h"

#include <QSize>

#include <optional>
#include <vector>

namespace polhode::ui {

/// The ranges that the user chose, in the axes' own numbers. An absent one holds everything.
struct Zoom {
    std::optional<Interval> across;
    std::optional<Interval> up; ///< only against a channel; against time, values always fit
    bool operator==(const Zoom&) const = default;
};

/// What a plot is to show.
struct Drawing {
    QString title;
    std::vector<const Curve*> curves;
    Interval reach; ///< held by the horizontal axis whatever the curves span
    Unit acrossUnit = siUnit(Dimension::Time);
    QString acrossLabel; ///< of the channel that takes the place of time; empty if none does
    bool logarithmic = false;
    bool stacked = false;
    Zoom zoom;
    AxisLimits vertical;
    AxisLimits horizontal;

    bool isAgainstTime() const { return acrossLabel.isEmpty(); }
};

/// A drawing reduced to what a plot of some size can show.
struct PlotLayout {
    Axis across;
    Axis up;
    Interval wholeAcross; ///< with no zoom
    Interval wholeUp;
    QStringList units;
    bool hidesSign = false; ///< a logarithmic axis shows the size of a negative value
    /// For each curve, its envelope in the axes' numbers and within the horizontal range.
    std::vector<QList<QPointF>> lines;
    /// For each curve, whether those are all its points in sight, to be marked one by one.
    std::vector<bool> marked;

    /// Whether a line goes above or below the vertical axis, as it may once that is limited.
    bool leavesAxis(const QList<QPointF>& line) const;
};

/// For a widget of `size` whose lines of text are `lineHeight` apart.
PlotLayout layOut(const Drawing& drawing, QSize size, int lineHeight);

} // namespace polhode::ui
