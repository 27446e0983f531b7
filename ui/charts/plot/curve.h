#pragma once

#include "physics/core/units.h"
#include "ui/charts/plot/envelope.h"
#include "ui/charts/plot/path.h"
#include "ui/document/experiment/measurements.h"
#include "ui/document/kept_runs.h"

#include <QPen>
#include <QString>

#include <optional>
#include <span>
#include <vector>

namespace polhode {
class Recording;
struct Frame;
} // namespace polhode

namespace polhode::ui {

class Document;

enum class CurveKind { Live, Kept, Measured, Fitted, Glitches };

/// Where a curve's points come from. Two curves of one source hold the same points.
struct CurveSource {
    CurveKind kind = CurveKind::Live;
    Channel channel; ///< of a live or a kept run
    std::optional<Channel> against;
    std::vector<Channel> beneath; ///< what it is stacked on
    SharedMeasurement measurement;
    std::shared_ptr<const Scene> meters; ///< the present scene, if it reads a meter of that
    int keptRun = 0;                     ///< its number
    /// Of `meters`, only what can change a reading counts, so a new title leaves a source the same.
    bool operator==(const CurveSource& other) const;

    double read(const Frame& sample, const Channel& which) const;
};

/// A line or a set of points as a chart shows it. Its points are in SI units.
struct Curve : CurveSource {
    QString label;
    QPen pen;
    Unit unit;
    Envelope envelope;            ///< against time
    Path path;                    ///< against a channel
    QString runName;              ///< of a kept run
    double readUntil = -infinity; ///< the time of the last sample that was read

    /// Of a total energy: the most that it or its kinetic part has been (J). A conserved total is
    /// judged against this, since its own zero is arbitrary.
    double energyScale = 0;

    const CurveSource& source() const { return *this; }
    /// Reads a bounded number of new samples, and says whether it has them all.
    bool catchUp(const Recording& recording);
    void forget();
};

/// The channel that takes the place of time on this chart, if any does.
std::optional<Channel> abscissaOf(const Document& document, const ChartSettings& chart);

/// Empty curves for a chart, each in its body's colour and labelled by what sets it apart.
std::vector<Curve> curvesOf(const Document& document, const ChartSettings& chart);

/// The same empty curves for each kept run, dashed. Those of one thing take their run's colour.
/// Those of several things keep their things' colours, and each run has its own length of dash.
std::vector<Curve> keptTwinsOf(const std::vector<Curve>& curves, std::span<const KeptRun> runs);
/// With its envelope still empty.
Curve curveOf(const Document& document, const SharedMeasurement& measurement);

} // namespace polhode::ui
