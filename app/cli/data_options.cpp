#include "app/cli/data_options.h"

#include "app/cli/commands.h"
#include "physics/core/error.h"
#include "physics/core/quantity.h"
#include "physics/io/table/column_choice.h"
#include "physics/io/table/table_curve.h"
#include "ui/table_files/table_file.h"

#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include <filesystem>

namespace polhode::cli {
namespace {

double rangeEnd(const std::string& option, const std::string& text, Dimension dimension,
                double otherwise) {
    return text.empty() ? otherwise : optionValue(option, text, dimension);
}

TablePart chosenPart(const DataOptions& options) {
    std::vector<TablePart> parts = readTableFile(options.file, options.encoding);
    if (parts.size() == 1 && options.sheet.empty()) {
        return std::move(parts.front());
    }
    std::string names;
    for (TablePart& part : parts) {
        if (options.sheet == part.name ||
            options.sheet == std::filesystem::path(part.name).stem().string()) {
            return std::move(part);
        }
        names += (names.empty() ? "" : ", ") + cellExcerpt(part.name);
    }
    throw InputError("", "choose with --sheet one of its tables: " + names);
}

std::optional<std::size_t> chosenRun(const std::string& text) {
    if (text.empty()) {
        return std::nullopt;
    }
    return text == "all" ? allRuns : countOf("--run", text, 1, mostTableRows);
}

CurveChoice choiceIn(const DataTable& table, const DataOptions& options,
                     std::optional<Dimension> expected, std::size_t curve) {
    const auto value = options.values.empty()
                           ? std::nullopt
                           : std::optional(table.findColumn(options.values[curve]));
    const std::string& across = options.against.empty() ? options.time : options.against;
    const std::size_t time = across.empty()
                                 ? findTimeColumn(table, value, !options.timeUnit.empty())
                                 : table.findColumn(across);
    CurveChoice choice{time, value ? *value : findValueColumn(table, time, expected),
                       options.timeUnit, options.unit, expected};
    // The value column that was inferred may belong to a different time column.
    if (across.empty() && !value) {
        choice.timeColumn = findTimeColumn(table, choice.valueColumn, !options.timeUnit.empty());
    }
    if (!options.decimal.empty()) {
        choice.decimalMark = options.decimal == "comma" ? DecimalMark::Comma : DecimalMark::Point;
    }
    choice.run = chosenRun(options.run);
    choice.isAgainstTime = options.against.empty();
    return choice;
}

MeasuredData recordingIn(TablePart part, const DataOptions& options,
                         std::optional<Dimension> expected, std::size_t which,
                         std::vector<std::string>& notes) {
    try {
        const DataTable table(std::move(part.text));
        const CurveChoice choice = choiceIn(table, options, expected, which);
        TableCurve curve = readCurve(table, choice);
        const auto used = [&](std::size_t column, const std::string& unit, Dimension dimension) {
            return UsedColumn{column + 1, table.columns()[column].heading.text, unit, dimension};
        };
        notes = curve.notes;
        return {std::move(curve.series),
                used(choice.timeColumn, curve.timeUnit, curve.acrossDimension),
                used(choice.valueColumn, curve.valueUnit, curve.dimension)};
    } catch (const InputError& error) {
        throw error.within(part.name);
    }
}

} // namespace

void MeasuredData::describeIn(nlohmann::ordered_json& result) const {
    for (const auto& [key, column] : {std::pair("time", time), std::pair("value", value)}) {
        result["columns"][key] = {
            {"number", column.number}, {"name", column.name}, {"unit", column.unit}};
    }
}

void addDataOptions(CLI::App& command, DataOptions& options) {
    command.add_option("DATA", options.file, "A table of measurements, such as a CSV file")
        ->required();
    command.add_option("--sheet", options.sheet, "The sheet of a workbook, or the file in a zip")
        ->type_name("NAME");
    command.add_option("--encoding", options.encoding, "Of the text (default UTF-8)")
        ->type_name("NAME");
    command
        .add_option("--time", options.time,
                    "The column of times, by header or number (default: by its name and unit)")
        ->type_name("COL");
    command.add_option("--value", options.values, "The column of values (default: likewise)")
        ->type_name("COL")
        ->allow_extra_args(false);
    command.add_option("--run", options.run, "Which run, where the time starts again")
        ->type_name("N|all");
    command.add_option("--unit", options.unit, "The values' unit (default: the header's, or SI)")
        ->type_name("U");
    command
        .add_option("--time-unit", options.timeUnit,
                    "The times' unit (default: the header's, or s)")
        ->type_name("U");
    command.add_option("--decimal", options.decimal, "The decimal mark, where 1,234 is in doubt")
        ->type_name("point|comma")
        ->check(CLI::IsMember({"point", "comma"}).description(""));
    command.add_option("--from", options.from, "Leave out the rows before this time")
        ->type_name("S");
    command.add_option("--until", options.until, "Leave out the rows after this time")
        ->type_name("S");
    command.add_flag("--keep-all", options.keepAll, "Do not set a sensor's glitches aside");
}

MeasuredData readData(const DataOptions& options, std::optional<Dimension> expected,
                      std::size_t curve) {
    try {
        std::vector<std::string> notes;
        MeasuredData recording = recordingIn(chosenPart(options), options, expected, curve, notes);
        const Dimension across = recording.time.dimension;
        const double from = rangeEnd("--from", options.from, across, -infinity);
        const double until = rangeEnd("--until", options.until, across, infinity);
        Series data = within(recording.series, from, until);
        if (data.empty()) {
            const auto [first, last] = std::ranges::minmax(recording.series.x);
            throw InputError("", fmt::format("no row is in range: the {} go from {} to {}",
                                             options.against.empty() ? "times" : "rows",
                                             formatQuantity(first, across),
                                             formatQuantity(last, across)));
        }
        for (const std::string& note : notes) {
            report(options.file + ": note: " + note);
        }
        recording.series = std::move(data);
        return recording;
    } catch (const InputError& error) {
        throw error.within(options.file);
    }
}

} // namespace polhode::cli
