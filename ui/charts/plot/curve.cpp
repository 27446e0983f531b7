#include "ui/charts/plot/curve.h"

#include "physics/run/channels.h"
#include "physics/run/replay/recording.h"
#include "physics/scene/things.h"
#include "ui/document/colors.h"
#include "ui/document/display_units.h"
#include "ui/document/document.h"

#include <QCoreApplication>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace polhode::ui {

namespace {

/// A few milliseconds of work, so that charting a long history never freezes the window.
constexpr std::size_t readingsPerCatchUp = 10'000;

constexpr double curveWidth = 1.8;
constexpr double keptWidth = 1.5;

/// `rank` counts the chart's earlier curves of the same subject.
QPen curvePen(const Scene& scene, Id subject, std::size_t rank) {
    if (subject == Id::World) {
        return {paletteColor(rank), curveWidth, Qt::SolidLine, Qt::RoundCap};
    }
    if (const auto meter = std::ranges::find(scene.meters, subject, &Meter::id);
        meter != scene.meters.end()) {
        return curvePen(scene, Id::World, static_cast<std::size_t>(meter - scene.meters.begin()));
    }
    if (const auto instrument = std::ranges::find(scene.instruments, subject, &Instrument::id);
        instrument != scene.instruments.end()) {
        return curvePen(scene, Id::World,
                        scene.meters.size() +
                            static_cast<std::size_t>(instrument - scene.instruments.begin()) +
                            rank);
    }
    if (const std::vector<Id> held = referencesOf(scene, subject); !held.empty()) {
        subject = held.front();
    }
    // Qt::DashLine is left out, since dashes mark a kept run.
    constexpr std::array styles{Qt::SolidLine, Qt::DotLine, Qt::DashDotLine, Qt::DashDotDotLine};
    return {colorOf(scene, subject), curveWidth, styles[rank % styles.size()], Qt::RoundCap};
}

std::string curveLabel(const Scene& scene, const ChartSettings& chart, const Channel& channel) {
    for (const CurveLabel& label : chart.labels) {
        if (label.channel == std::vector{channel} && !label.text.empty()) {
            return label.text;
        }
    }
    const auto allShare = [&](auto member) {
        return std::ranges::all_of(
            chart.channels, [&](const Channel& other) { return other.*member == channel.*member; });
    };
    if (allShare(&Channel::quantity) && channel.subject != Id::World) {
        return nameOf(scene, channel.subject);
    }
    // Quantities of one family are told apart by what follows its name.
    std::string_view quantity = channel.quantity;
    const std::string_view family = quantity.substr(0, quantity.find('.') + 1);
    if (!allShare(&Channel::quantity) &&
        std::ranges::all_of(chart.channels, [&](const Channel& other) {
            return other.quantity.starts_with(family);
        })) {
        constexpr std::string_view loss = "energy.lost.";
        quantity.remove_prefix(quantity.starts_with(loss) ? loss.size() : family.size());
    }
    return allShare(&Channel::subject)
               ? std::string(quantity)
               : nameOf(scene, channel.subject) + ' ' + std::string(quantity);
}

/// Whether meters read the same under both. Either may be null.
bool readMetersAlike(const Scene* first, const Scene* second) {
    if (first == second || first == nullptr || second == nullptr) {
        return first == second;
    }
    return first->formulas == second->formulas && first->instruments == second->instruments;
}

} // namespace

bool CurveSource::operator==(const CurveSource& other) const {
    return kind == other.kind && channel == other.channel && against == other.against &&
           beneath == other.beneath && measurement == other.measurement &&
           keptRun == other.keptRun && readMetersAlike(meters.get(), other.meters.get());
}

double CurveSource::read(const Frame& sample, const Channel& which) const {
    return meters ? readChannel(sample, which, *meters) : readChannel(sample, which);
}

bool Curve::catchUp(const Recording& recording) {
    const auto& samples = recording.samples();
    const std::size_t begin = recording.indexAfter(readUntil);
    const std::size_t end =
        std::min(samples.size(), begin + 1 + readingsPerCatchUp / (1 + beneath.size()));
    for (std::size_t index = begin; index < end; ++index) {
        const Frame& sample = samples[index];
        readUntil = sample.time;
        double value = read(sample, channel);
        if (channel.quantity == "energy.total") {
            // fmax passes over NaN, which is the reading of a subject that is missing.
            const double kinetic = readChannel(sample, {channel.subject, "energy.kinetic"});
            energyScale = std::fmax(energyScale, std::fmax(std::abs(value), kinetic));
        }
        for (const Channel& lower : beneath) {
            const double thickness = read(sample, lower);
            value += std::isnan(thickness) ? 0 : thickness;
        }
        if (against) {
            path.add(readUntil, read(sample, *against), value);
        } else {
            envelope.add(readUntil, value);
        }
    }
    return end == samples.size();
}

void Curve::forget() {
    envelope = {};
    path = {};
    readUntil = -infinity;
    energyScale = 0;
}

std::optional<Channel> abscissaOf(const Document& document, const ChartSettings& chart) {
    if (chart.against.empty() || quantityOf(document.scene(), chart.against.front()) == nullptr) {
        return std::nullopt;
    }
    return chart.against.front();
}

std::vector<Curve> curvesOf(const Document& document, const ChartSettings& chart) {
    const Scene& scene = document.scene();
    const std::optional<Channel> against = abscissaOf(document, chart);
    const bool stacked = chart.stacked && !against;
    std::vector<Curve> curves;
    const auto isMeter = [&](const Channel& each) {
        return findById(scene.meters, each.subject) != nullptr;
    };
    const bool hasMeter =
        std::ranges::any_of(chart.channels, isMeter) || (against && isMeter(*against));
    std::vector<Channel> beneath;
    std::map<Id, std::size_t> ranks;
    for (const Channel& channel : chart.channels) {
        const Quantity* quantity = quantityOf(scene, channel);
        if (quantity == nullptr) {
            continue;
        }
        // Bands are told apart by colour alone.
        const bool ownColor = stacked && ranks.contains(channel.subject);
        const std::size_t rank = ranks[channel.subject]++;
        curves.push_back({{.channel = channel,
                           .against = against,
                           .beneath = beneath,
                           .meters = hasMeter ? document.snapshot() : nullptr},
                          QString::fromStdString(curveLabel(scene, chart, channel)),
                          ownColor ? curvePen(scene, Id::World, curves.size())
                                   : curvePen(scene, channel.subject, rank),
                          document.units().unitFor(quantity->dimension)});
        if (stacked) {
            curves.back().pen.setWidthF(1);
            beneath.push_back(channel);
        }
    }
    return curves;
}

std::vector<Curve> keptTwinsOf(const std::vector<Curve>& curves, std::span<const KeptRun> runs) {
    const bool ofOneThing = std::ranges::all_of(curves, [&](const Curve& curve) {
        return curve.channel.subject == curves.front().channel.subject && curve.beneath.empty();
    });
    std::vector<Curve> twins;
    for (const KeptRun& run : runs) {
        for (const Curve& curve : curves) {
            QPen pen(ofOneThing ? run.color : withOpacity(curve.pen.color(), 0.65), keptWidth,
                     curve.pen.style(), Qt::FlatCap);
            if (pen.style() == Qt::SolidLine) {
                pen.setDashPattern({ofOneThing ? 4.0 : 1.0 + 3 * run.number, 2});
            }
            Curve& twin = twins.emplace_back(
                Curve{curve.source(), curve.label + ", " + run.name, pen, curve.unit});
            twin.runName = run.name;
            twin.kind = CurveKind::Kept;
            twin.keptRun = run.number;
        }
    }
    return twins;
}

Curve curveOf(const Document& document, const SharedMeasurement& measurement) {
    const auto& all = document.measurements().all();
    const auto rank = static_cast<std::size_t>(std::ranges::find(all, measurement) - all.begin());
    // These colours are the last that bodies take. A noisy curve is slow to paint with any pen
    // wider than one pixel.
    constexpr std::array<std::size_t, 4> colors{7, 4, 6, 5};
    return {{.kind = CurveKind::Measured, .measurement = measurement},
            measurement->name,
            QPen(paletteColor(colors[rank % colors.size()]), 1),
            document.units().unitFor(measurement->dimension)};
}

} // namespace polhode::ui
