#include "app/cli/data_options.h"

#include "app/cli/commands.h"
#include "decoding/table_file.h"
#include "physics/core/error.h"
#include "physics/core/quantity.h"
#include "physics/io/table/table_curve.h"

#include <CLI/CLI.hpp>

namespace polhode::cli {
namespace {

double rangeEnd(const std::string& option, const std::string& text, double otherwise) {
    return text.empty() ? otherwise : optionValue(option, text, Dimension::Time);
}

TableCurve chosenCurve(const DataOptions& options, std::optional<Dimension> expected) {
    const DataTable table = readTableFile(options.file);
    CurveChoice choice{table.findColumn(options.time), table.findColumn(options.value),
                       options.timeUnit, options.unit, expected};
    if (!options.decimal.empty()) {
        choice.decimalMark = options.decimal == "comma" ? DecimalMark::Comma : DecimalMark::Point;
    }
    return readCurve(table, choice);
}

} // namespace

void addDataOptions(CLI::App& command, DataOptions& options) {
    command.add_option("DATA", options.file, "A table of measurements, such as a CSV file")
        ->required();
    command
        .add_option("--time", options.time, "The column of times, by header or number (default 1)")
        ->type_name("COL");
    command.add_option("--value", options.value, "The column of values (default 2)")
        ->type_name("COL");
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

Series readData(const DataOptions& options, std::optional<Dimension> expected) {
    try {
        const double from = rangeEnd("--from", options.from, -infinity);
        const double until = rangeEnd("--until", options.until, infinity);
        const TableCurve curve = chosenCurve(options, expected);
        Series data = within(curve.series, from, until);
        if (data.empty()) {
            const auto [first, last] = std::ranges::minmax(curve.series.x);
            throw InputError("", "no row is in range: the times go from " +
                                     formatQuantity(first, Dimension::Time) + " to " +
                                     formatQuantity(last, Dimension::Time));
        }
        for (const std::string& note : curve.notes) {
            report(options.file + ": note: " + note);
        }
        return data;
    } catch (const InputError& error) {
        throw error.within(options.file);
    }
}

} // namespace polhode::cli
