#pragma once

#include "physics/analysis/tournament.h"
#include "physics/io/csv_writer.h"

// A tournament's table, as the command line and the window both write it.
namespace polhode {

void writeRoundHeadings(CsvWriter& csv);
void writeRound(const Scene& scene, const RoundResult& result, CsvWriter& csv);

} // namespace polhode
