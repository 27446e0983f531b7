#include "ui/charts/chart_plan.h"

#include "physics/run/channels.h"
#include "ui/document/document.h"

#include <QCoreApplication>

#include <algorithm>

namespace polhode::ui {

namespace {

/// Puts it on every plain chart against time that has a channel which `suits`; false if none has.
template <class Suits>
bool placeMeasurement(std::vector<ChartPlan>& plans, const SharedMeasurement& measurement,
                      Suits suits) {
    bool placed = false;
    for (ChartPlan& plan : plans) {
        const ChartSettings& chart = plan.settings;
        if (chart.against.empty() && !chart.stacked && std::ranges::any_of(chart.channels, suits)) {
            plan.measured.push_back(measurement);
            placed = true;
        }
    }
    return placed;
}

} // namespace

std::vector<ChartPlan> planCharts(const Document& document) {
    std::vector<ChartPlan> plans;
    for (const ChartSettings& settings : chartsOf(document.scene(), document.selection().ids())) {
        plans.push_back({settings});
    }
    for (const SharedMeasurement& measurement : document.measurements().all()) {
        const auto isItsChannel = [&](const Channel& channel) {
            return channel == measurement->channel;
        };
        const auto hasItsDimension = [&](const Channel& channel) {
            const Quantity* quantity = quantityOf(document.scene(), channel);
            return quantity != nullptr && quantity->dimension == measurement->dimension;
        };
        if (!placeMeasurement(plans, measurement, isItsChannel) &&
            !placeMeasurement(plans, measurement, hasItsDimension)) {
            plans.push_back({{measurement->name.toStdString()}, {measurement}, false});
        }
    }
    return plans;
}

ChartSettings energyLedger(const Scene& scene) {
    ChartSettings ledger{.title = QCoreApplication::translate("Chart", "Ledger").toStdString(),
                         .stacked = true};
    // Potential energy goes at the bottom, as it alone may be negative.
    for (const std::string entry : {"potential", "kinetic", "elastic", "lost.friction",
                                    "lost.impact", "lost.air", "lost.damping"}) {
        ledger.channels.push_back({Id::World, "energy." + entry});
    }
    if (!scene.fluids.empty()) {
        ledger.channels.push_back({Id::World, "energy.lost.fluid"});
    }
    return ledger;
}

} // namespace polhode::ui
