#include "physics/analysis/sweep_rows.h"

#include "physics/analysis/scene_number.h"
#include "physics/scene/things.h"

namespace polhode {

void writeSweepHeadings(const Scene& scene, const SweepPlan& plan, CsvWriter& csv) {
    for (const SweepAxis& axis : plan.axes) {
        csv.heading(axis.path, siSymbol(findNumber(scene, axis.path).dimension));
    }
    for (const Measure& measure : plan.measures) {
        csv.heading(nameOf(scene, measure), siSymbol(dimensionOf(scene, measure)));
    }
    csv.endRow();
}

void writeSweepRow(const SweepRow& row, CsvWriter& csv) {
    for (const double value : row.values) {
        csv.number(value);
    }
    for (const double value : row.measures) {
        csv.number(value);
    }
    csv.endRow();
}

} // namespace polhode
