#include "physics/io/table/table_curve.h"

#include "physics/core/error.h"
#include "physics/core/text.h"

#include <fmt/format.h>

#include <cmath>

namespace polhode {
namespace {

/// The decimal mark of a column, by its own numbers or else by those of the others.
std::optional<DecimalMark> evidentMark(const DataTable& table, std::size_t column) {
    MarkEvidence marks = table.columns()[column].marks;
    if (marks.point || marks.comma) {
        return marks.point ? DecimalMark::Point : DecimalMark::Comma;
    }
    for (const TableColumn& other : table.columns()) {
        marks.point = marks.point || (other.numeric && other.marks.point);
        marks.comma = marks.comma || (other.numeric && other.marks.comma);
    }
    if (marks.point != marks.comma) {
        return marks.point ? DecimalMark::Point : DecimalMark::Comma;
    }
    // Semicolons are the habit of countries where 1.234 is over a thousand.
    const bool doubtful = marks.comma || table.separator() == ';';
    return doubtful ? std::nullopt : std::optional(DecimalMark::Point);
}

/// Turns the cells of one column into SI values.
class ColumnReader {
public:
    ColumnReader(const DataTable& table, std::size_t column, const Unit& unit,
                 std::optional<DecimalMark> givenMark)
        : table_(table), column_(column), markIsGiven_(givenMark.has_value()),
          mark_(givenMark ? givenMark : evidentMark(table, column)),
          factor_(unit.factor * std::pow(10.0, std::max(0, unit.powerOfTen))),
          divisor_(std::pow(10.0, std::max(0, -unit.powerOfTen))) {}

    /// Nothing for an empty cell.
    std::optional<double> read(const TableRecord& row, const Cells& cells) const {
        const std::string_view cell = column_ < cells.size() ? cells[column_] : "";
        if (const std::optional<double> number = numberIn(cell)) {
            // Dividing makes 300 ms the very double 0.3 s, as multiplying would not.
            if (const double value = *number * factor_ / divisor_; std::isfinite(value)) {
                return value;
            }
        }
        if (isMissingValue(cell)) {
            return std::nullopt;
        }
        throw InputError(fmt::format("{}, {}", row.place(), table_.describeColumn(column_)),
                         fmt::format("{} {}", cellExcerpt(cell), faultOf(cell)));
    }

private:
    std::optional<double> numberIn(std::string_view cell) const {
        if (!mark_) {
            const bool whole = cell.find('.') == std::string_view::npos;
            return whole ? readNumeral(cell, DecimalMark::Point) : std::nullopt;
        }
        return markIsGiven_ ? readGroupedNumeral(cell, *mark_) : readNumeral(cell, *mark_);
    }

    std::string_view faultOf(std::string_view cell) const {
        const auto count = [&](auto reader) {
            return (reader(cell, DecimalMark::Point) ? 1 : 0) +
                   (reader(cell, DecimalMark::Comma) ? 1 : 0);
        };
        if (numberIn(cell) || count(readGroupedNumeral) == 0) {
            return isNumeral(cell) ? "is not a usable number" : "is not a number";
        }
        if (count(readNumeral) == 0 && !markIsGiven_) {
            return "has a thousands separator; choose the decimal mark to read it";
        }
        return count(readGroupedNumeral) == 2
                   ? "is ambiguous, as its mark may stand before decimals or between thousands; "
                     "choose the decimal mark"
                   : "has another decimal mark than the rest";
    }

    const DataTable& table_;
    std::size_t column_;
    bool markIsGiven_;
    std::optional<DecimalMark> mark_;
    double factor_;
    double divisor_;
};

/// Only in a column that is known to hold time is "_ms" sure not to mean m/s.
std::string ownUnit(const Heading& heading, std::optional<Dimension> dimension) {
    if (heading.unit.empty() && dimension == Dimension::Time) {
        const std::size_t last = heading.name.find_last_of(" _");
        std::string word = last == std::string::npos ? "" : heading.name.substr(last + 1);
        if (const auto unit = recordedUnit(word);
            unit && unit->dimension == Dimension::Time && word.size() > 1) {
            return word;
        }
    }
    return heading.unit;
}

Unit columnUnit(const DataTable& table, std::size_t column, std::string_view given,
                std::optional<Dimension> dimension, std::vector<std::string>& notes) {
    const std::string own = ownUnit(table.columns().at(column).heading, dimension);
    const std::string place = table.describeColumn(column);
    given = trimmed(given);
    const std::string_view written = given.empty() ? own : given;
    if (written.empty()) {
        return siUnit(dimension.value_or(Dimension::None));
    }
    if (!own.empty() && written != own && recordedUnit(written) != recordedUnit(own)) {
        notes.push_back(fmt::format("{} is read in {}, though its header says {}", place, written,
                                    cellExcerpt(own)));
    }
    try {
        if (dimension) {
            return recordedUnit(written, *dimension);
        }
        if (const std::optional<Unit> unit = recordedUnit(written)) {
            if (given.empty() && inLowerCase(own) == "g") {
                notes.push_back(place +
                                " is read in grams; if it counts gravities, choose the unit 1");
            }
            return *unit;
        }
        if (written != own) {
            return recordedUnit(written, Dimension::None);
        }
    } catch (const InputError& error) {
        throw InputError(place, error.cause() + (given.empty() ? "; choose its unit" : ""));
    }
    notes.push_back(fmt::format("{} is left as it is, since the unit {} is not known", place,
                                cellExcerpt(written)));
    return {};
}

} // namespace

TableCurve readCurve(const DataTable& table, const CurveChoice& choice) {
    if (choice.timeColumn == choice.valueColumn) {
        throw InputError(table.describeColumn(choice.timeColumn),
                         "it is chosen for both the time and the values");
    }
    TableCurve curve{.notes = table.notes()};
    const Unit timeUnit =
        columnUnit(table, choice.timeColumn, choice.timeUnit, Dimension::Time, curve.notes);
    const Unit valueUnit =
        columnUnit(table, choice.valueColumn, choice.valueUnit, choice.dimension, curve.notes);
    curve.dimension = valueUnit.dimension;

    const ColumnReader times(table, choice.timeColumn, timeUnit, choice.decimalMark);
    const ColumnReader values(table, choice.valueColumn, valueUnit, choice.decimalMark);
    SkippedLines gaps;
    Cells cells;
    curve.series.x.reserve(table.rows().size());
    curve.series.y.reserve(table.rows().size());
    for (const TableRecord& row : table.rows()) {
        splitCells(row.text, table.separator(), cells);
        const std::optional<double> time = times.read(row, cells);
        const std::optional<double> value = values.read(row, cells);
        if (time && value) {
            curve.series.add(*time, *value);
        } else {
            gaps.add(row);
        }
    }
    if (curve.series.empty()) {
        throw InputError("", fmt::format("no row has numbers in both {} and {}",
                                         table.describeColumn(choice.timeColumn),
                                         table.describeColumn(choice.valueColumn)));
    }
    gaps.tell("with an empty cell", curve.notes);
    return curve;
}

} // namespace polhode
