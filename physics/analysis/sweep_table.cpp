#include "physics/analysis/sweep_table.h"

#include "physics/analysis/scene_number.h"
#include "physics/core/error.h"
#include "physics/io/csv_writer.h"
#include "physics/scene/things.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace polhode {

SweepTable::SweepTable(Scene scene, SweepPlan plan)
    : scene_(std::move(scene)), plan_(std::move(plan)) {
    for (const SweepAxis& axis : plan_.axes) {
        const SceneNumber number = findNumber(scene_, axis.path);
        const bool isParameter =
            findById(scene_.parameters, number.thing) != nullptr && number.keys == "value";
        columns_.push_back(
            {axis.path, number.dimension, isParameter ? nameOf(scene_, number.thing) : ""});
    }
    std::map<Statistic, int> counts;
    for (const Measure& measure : plan_.measures) {
        std::string name(keyOf(measure.statistic));
        std::ranges::replace(name, '-', '_');
        const int count = ++counts[measure.statistic];
        name += count > 1 ? std::to_string(count) : "";
        const std::string heading = nameOf(scene_, measure);
        columns_.push_back({heading, dimensionOf(scene_, measure), name, measure.isWinRate()});
        if (measure.isWinRate()) {
            for (const char* end : {"low", "high"}) {
                columns_.push_back({heading + "." + end, Dimension::None, name + "_" + end});
            }
        }
    }
    for (const Calculation& column : plan_.columns) {
        const std::vector<NamedValue> given = named(std::vector(columns_.size(), 1.0));
        if (column.name != column.formula &&
            std::ranges::count(given, column.name, &NamedValue::name) > 0) {
            throw InputError(column.name,
                             fmt::format("another column is named \"{}\"", column.name));
        }
        try {
            columns_.push_back(
                {column.name, evaluateFormula(column.formula, given, scene_).dimension});
        } catch (const InputError& error) {
            throw error.within("column " + column.name);
        }
        try {
            evaluateFormula(column.formula, given);
        } catch (const InputError&) {
            namesScene_ = true;
        }
    }
}

std::vector<NamedValue> SweepTable::named(std::span<const double> cells) const {
    std::vector<NamedValue> values;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        for (const std::string& name : {columns_[i].heading, columns_[i].shortName}) {
            if (!name.empty()) {
                values.push_back({name, cells[i], columns_[i].dimension});
            }
        }
    }
    return values;
}

std::vector<double> SweepTable::cellsOf(const SweepRow& row) const {
    std::vector<double> cells = row.values;
    cells.insert(cells.end(), row.measures.begin(), row.measures.end());
    const Scene scene = namesScene_ ? sceneOfRun(scene_, plan_, row.index) : Scene();
    for (const Calculation& column : plan_.columns) {
        double value = 0;
        try {
            value = evaluateFormula(column.formula, named(cells), scene).value;
        } catch (const InputError&) {
            value = infinity; // such as a power that suits the units only in some rows
        }
        cells.push_back(std::isfinite(value) ? value : std::nan(""));
    }
    return cells;
}

void SweepTable::writeHeadings(CsvWriter& csv) const {
    for (const Column& column : columns_) {
        csv.heading(column.heading, siSymbol(column.dimension));
    }
    csv.endRow();
}

void SweepTable::writeRow(const SweepRow& row, CsvWriter& csv) const {
    for (const double cell : cellsOf(row)) {
        csv.number(cell);
    }
    csv.endRow();
}

} // namespace polhode
