#include "ui/charts/curve.h"

#include "physics/run/channels.h"
#include "ui/document/colors.h"
#include "ui/document/document.h"

#include <QCoreApplication>

#include <algorithm>
#include <array>
#include <map>

namespace polhode::ui {

namespace {

/// A few milliseconds of work, so that charting a long history never freezes the window.
constexpr std::size_t samplesPerCatchUp = 10'000;

constexpr double curveWidth = 1.8;
constexpr double keptWidth = 1.5;

/// `rank` counts the chart's earlier curves of the same subject.
QPen curvePen(const Scene& scene, Id subject, std::size_t rank) {
    if (subject == Id::World) {
        return {paletteColor(rank), curveWidth, Qt::SolidLine, Qt::RoundCap};
    }
    if (const Joint* joint = findById(scene.joints, subject)) {
        subject = joint->a;
    }
    // Plain dashes are the kept run's.
    constexpr std::array styles{Qt::SolidLine, Qt::DotLine, Qt::DashDotLine, Qt::DashDotDotLine};
    return {colorOf(scene, subject), curveWidth, styles[rank % styles.size()], Qt::RoundCap};
}

std::string curveLabel(const Scene& scene, const ChartSettings& chart, const Channel& channel) {
    const auto allShare = [&](auto member) {
        return std::ranges::all_of(
            chart.channels, [&](const Channel& other) { return other.*member == channel.*member; });
    };
    if (allShare(&Channel::quantity) && channel.subject != Id::World) {
        return nameOf(scene, channel.subject);
    }
    if (!allShare(&Channel::subject)) {
        return channelName(scene, channel);
    }
    // The energies of one thing are told apart by what follows "energy.".
    constexpr std::string_view energy = "energy.";
    const bool energies = std::ranges::all_of(
        chart.channels, [&](const Channel& other) { return other.quantity.starts_with(energy); });
    return channel.quantity.substr(energies && chart.channels.size() > 1 ? energy.size() : 0);
}

Unit chartUnit(Dimension dimension, SpinUnit spinUnit) {
    if (dimension == Dimension::AngularSpeed && spinUnit == SpinUnit::Rpm) {
        return parseUnit("rpm", dimension);
    }
    return dimension == Dimension::Angle ? parseUnit("deg", dimension) : siUnit(dimension);
}

} // namespace

bool Curve::catchUp(const Recording& recording) {
    const auto& samples = recording.samples();
    const std::size_t begin = recording.indexAfter(readUntil);
    const std::size_t end = std::min(samples.size(), begin + samplesPerCatchUp);
    for (std::size_t index = begin; index < end; ++index) {
        readUntil = samples[index].time;
        envelope.add(readUntil, readChannel(samples[index], channel));
    }
    return end == samples.size();
}

void Curve::forget() {
    envelope = {};
    readUntil = -infinity;
}

std::vector<Curve> curvesOf(const Document& document, const ChartSettings& chart) {
    const Scene& scene = document.scene();
    std::vector<Curve> curves;
    std::map<Id, std::size_t> ranks;
    for (const Channel& channel : chart.channels) {
        if (const Quantity* quantity = quantityOf(scene, channel)) {
            curves.push_back({.channel = channel,
                              .label = QString::fromStdString(curveLabel(scene, chart, channel)),
                              .pen = curvePen(scene, channel.subject, ranks[channel.subject]++),
                              .unit = chartUnit(quantity->dimension, document.spinUnit())});
        }
    }
    return curves;
}

Curve keptTwinOf(const Curve& curve) {
    QColor color = curve.pen.color();
    color.setAlphaF(0.65F);
    return {.channel = curve.channel,
            .label = QCoreApplication::translate("Chart", "%1, kept").arg(curve.label),
            .pen = {color, keptWidth, Qt::DashLine, Qt::FlatCap},
            .unit = curve.unit};
}

} // namespace polhode::ui
