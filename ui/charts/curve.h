#pragma once

#include "physics/core/units.h"
#include "physics/run/recording.h"
#include "ui/charts/envelope.h"

#include <QPen>
#include <QString>

#include <vector>

namespace polhode::ui {

class Document;

/// One channel as a chart shows it.
struct Curve {
    Channel channel;
    QString label;
    QPen pen;
    Unit unit;
    Envelope envelope;            ///< in SI units
    double readUntil = -infinity; ///< the time of the last sample in the envelope

    /// Reads a bounded number of new samples, and says whether it has them all.
    bool catchUp(const Recording& recording);
    void forget();
};

/// Empty curves for a chart, each in its body's colour and labelled by what sets it apart.
std::vector<Curve> curvesOf(const Document& document, const ChartSettings& chart);

/// An empty curve of the same channel for the kept run: paler, and dashed.
Curve keptTwinOf(const Curve& curve);

} // namespace polhode::ui
