#pragma once

#include "physics/analysis/sweep.h"
#include "physics/io/csv_writer.h"

namespace polhode {

/// The table of a sweep, for the command line and the window: the varied values, then the measures.
void writeSweepHeadings(const Scene& scene, const SweepPlan& plan, CsvWriter& csv);
void writeSweepRow(const SweepRow& row, CsvWriter& csv);

} // namespace polhode
