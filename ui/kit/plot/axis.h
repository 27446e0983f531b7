#pragma once

#include "ui/kit/plot/interval.h"
#include "ui/kit/plot/scale.h"

#include <QList>
#include <QStringList>

namespace polhode::ui {

/// What an axis spans, and how it is marked. A logarithmic one spans exponents of ten.
struct Axis {
    Interval range{0, 1};
    QList<double> ticks;
    QStringList labels;
    bool operator==(const Axis&) const = default;
};

Axis linearAxis(const Scale& scale, const QString& unit);

/// Exactly over `range`, with about `steps` steps or fewer.
Axis linearAxisOver(const Interval& range, int steps, const QString& unit);

/// The whole decades that hold these exponents, less those so far down that they are round-off.
Interval decadesHolding(const Interval& exponents);

Axis logarithmicAxisOver(const Interval& exponents, int steps, const QString& unit);

} // namespace polhode::ui
