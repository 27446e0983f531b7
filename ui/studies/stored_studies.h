#pragma once

// Converts studies' results to and from the JSON of a saved experiment. The readers throw on bad
// input.

#include "ui/document/experiment/stored.h"
#include "ui/studies/calibration/calibration_view.h"
#include "ui/studies/round_robin/round_robin_study.h"
#include "ui/studies/sweep/sweep_model.h"
#include "ui/studies/tournament/rounds_model.h"

namespace polhode::ui {

Json storedProperty(const Scene& scene, const LabelledNumber& number);
LabelledNumber propertyIn(const Scene& scene, const Json& json);

Json storedMeasure(const Scene& scene, Statistic statistic, const Channel& channel,
                   std::optional<double> threshold);
Measure measureIn(const Scene& scene, const Json& json);

Json storedColumns(const std::vector<Calculation>& columns);
/// Those under the key "columns", if there is one.
std::vector<Calculation> columnsIn(const Json& owner);

Json storedSweep(const Document& document, const SweepModel& sweep, const QString& file);
void restoreSweep(Document& document, const Json& json, SweepModel& sweep);

Json storedCalibration(const Document& document, const CalibrationStudy& study,
                       const QString& file);
CalibrationStudy calibrationIn(Document& document, const Json& json);

Json storedRounds(const Document& document, const RoundsModel& rounds, const QString& file);
void restoreRounds(Document& document, const Json& json, RoundsModel& rounds);

Json storedRoundRobin(const Document& document, const RoundRobinStudy& study, const QString& file);
RoundRobinStudy roundRobinIn(Document& document, const Json& json);

} // namespace polhode::ui
