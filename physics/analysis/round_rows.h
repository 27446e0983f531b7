#pragma once

#include "physics/analysis/round_robin.h"
#include "physics/io/csv_writer.h"

// The tables of a tournament and of a round robin, as the command line and the window both write
// them. A row is a bout.
namespace polhode {

void writeBoutHeadings(const Scene& scene, CsvWriter& csv);
void writeBout(const Scene& scene, Bout bout, CsvWriter& csv);

void writeFixtureHeadings(const RoundRobin& plan, CsvWriter& csv);
void writeFixture(const RoundRobin& plan, const Fixture& fixture, Bout bout, CsvWriter& csv);

} // namespace polhode
