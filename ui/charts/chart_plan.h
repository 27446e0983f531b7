#pragma once

#include "ui/document/experiment/measurements.h"

#include <vector>

namespace polhode::ui {

class Document;

struct ChartPlan {
    ChartSettings settings;
    std::vector<SharedMeasurement> measured;
    bool ofScene = true; ///< or else it is there for its one measurement
};

/// The scene's charts, each with the measurements that belong on it, then one for each other.
std::vector<ChartPlan> planCharts(const Document& document);

/// Where the world's energy is and where it went, stacked. The top stays level unless work is done.
ChartSettings energyLedger(const Scene& scene);

} // namespace polhode::ui
