#include "physics/io/table/column_reader.h"

#include "physics/core/elementary.h"
#include "physics/core/error.h"
#include "physics/core/text.h"
#include "physics/io/table/dialects.h"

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
    // Semicolons are usual in locales where "1.234" means 1234.
    const bool doubtful =
        marks.comma || table.separator() == ';' || (marks.hundreds && table.separator() != ',');
    return doubtful ? std::nullopt : std::optional(DecimalMark::Point);
}

/// Only in a column that is known to hold time is "_ms" sure not to mean m/s.
std::string ownUnit(const TableColumn& column, std::optional<Dimension> dimension) {
    if (dimension == Dimension::Time && !recordedUnit(column.unit())) {
        for (const std::string& word :
             wordsOf(column.unit().empty() ? column.heading.name : column.unit())) {
            if (const auto unit = recordedUnit(word);
                unit && unit->dimension == Dimension::Time && word.size() > 1 &&
                column.unit().find_first_of("/0123456789") == std::string::npos) {
                return word;
            }
        }
    }
    return column.unit();
}

void refuseDoubtfulUnit(const DataTable& table, std::size_t number,
                        std::optional<Dimension> dimension) {
    const TableColumn& column = table.columns()[number];
    const std::string& text = column.heading.text;
    // An undecodable character at the start of a word may be a unit's degree or micro sign.
    const std::size_t lost = text.rfind(undecodedLetter);
    if (lost != std::string::npos && (lost == 0 || !isAsciiLetter(text[lost - 1])) &&
        !recordedUnit(column.unit())) {
        throw InputError(table.describeColumn(number), std::string(encodingAdvice));
    }
    for (const TableRecord& title : table.titles()) {
        if (ownUnit(column, dimension).empty() &&
            std::ranges::any_of(wordsOf(title.text), [](const std::string& word) {
                return dialects::isAmong(word, dialects::unitColumnNames);
            })) {
            throw InputError(table.describeColumn(number),
                             fmt::format("its unit may be the one at {}, {}; choose its unit",
                                         title.place(), cellExcerpt(title.text)));
        }
    }
    if (dimension && column.unit().empty() &&
        dialects::isAmong(column.heading.name, dialects::anglesWithNoUnit)) {
        throw InputError(table.describeColumn(number),
                         "it has no unit, and may count degrees or radians; choose its unit");
    }
}

Unit columnUnit(const DataTable& table, std::size_t column, std::string_view given,
                std::optional<Dimension> dimension, std::vector<std::string>& notes) {
    const std::string own = ownUnit(table.columns().at(column), dimension);
    const std::string place = table.describeColumn(column);
    given = trimmed(given);
    const std::string_view written = given.empty() ? own : given;
    if (given.empty()) {
        refuseDoubtfulUnit(table, column, dimension);
    }
    if (written.empty()) {
        return siUnit(dimension.value_or(Dimension::None));
    }
    if (!own.empty() && written != own && recordedUnit(written) != recordedUnit(own)) {
        notes.push_back(fmt::format("{} is read in {}, though the table says {}", place, written,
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

/// Divides for negative powers of ten, so that 300 ms gives exactly the double 0.3. Multiplying by
/// an inexact 0.001 cannot promise that.
double inSiUnits(double number, const Unit& unit) {
    const double power = unit.powerOfTen == 0 ? 1 : math::pow(10.0, std::abs(unit.powerOfTen));
    return unit.powerOfTen < 0 ? number * unit.factor / power : number * unit.factor * power;
}

} // namespace

ColumnReader::ColumnReader(const DataTable& table, const ColumnRequest& request,
                           std::vector<std::string>& notes)
    : table_(table), column_(request.column), unitIsGiven_(!trimmed(request.unit).empty()),
      hasUnit_(unitIsGiven_ || !ownUnit(table.columns().at(column_), request.dimension).empty()),
      mark_(request.decimalMark ? request.decimalMark : evidentMark(table, column_)),
      markIsSure_(request.decimalMark ||
                  table.columns()[column_].marks.point != table.columns()[column_].marks.comma),
      unit_(columnUnit(table, column_, request.unit, request.dimension, notes)) {}

std::optional<double> ColumnReader::read(const TableRecord& row, const Cells& cells) {
    const auto cellAt = [&](std::size_t i) { return i < cells.size() ? cells[i] : ""; };
    const std::string_view cell = cellAt(column_);
    auto [numeral, written] = splitUnit(cell);
    if (written.empty() && table_.columns()[column_].unitFollows) {
        written = cellAt(column_ + 1);
    }
    const std::optional<double> number = numberIn(numeral);
    const Unit* unit = number ? unitOfRow(written) : nullptr;
    if (const double value = unit != nullptr ? inSiUnits(*number, *unit) : 0;
        unit != nullptr && std::isfinite(value)) {
        return value;
    }
    if (isMissingValue(cell)) {
        return std::nullopt;
    }
    const std::string fault =
        number && unit == nullptr
            ? fmt::format("is not a number in {}", unit_.symbol.empty()
                                                       ? "the column's unit"
                                                       : "a unit like " + unit_.symbol)
            : std::string(faultOf(numeral));
    throw InputError(fmt::format("{}, {}", row.place(), table_.describeColumn(column_)),
                     fmt::format("{} {}", cellExcerpt(cell), fault));
}

std::optional<double> ColumnReader::numberIn(std::string_view numeral) const {
    const DecimalMark mark = mark_.value_or(DecimalMark::Point);
    const std::optional<double> number = readNumeral(numeral, mark);
    const char other = mark == DecimalMark::Point ? ',' : '.';
    // Other columns can reveal the decimal mark, but not that this one has thousands separators.
    const bool doubtful = !markIsSure_ && (numeral.find(other) != std::string_view::npos ||
                                           (!mark_ && numeral.find('.') != std::string_view::npos));
    return doubtful ? std::nullopt : number;
}

const Unit* ColumnReader::unitOfRow(std::string_view written) {
    if (written.empty() || written == table_.columns()[column_].cellUnit) {
        return &unit_;
    }
    if (written != lastWritten_) {
        const std::optional<Unit> unit = recordedUnit(written);
        if (!unit || unit->dimension != unit_.dimension || unitIsGiven_) {
            return unit == unit_ ? &unit_ : nullptr;
        }
        lastWritten_ = written;
        lastUnit_ = *unit;
    }
    return &lastUnit_;
}

std::string_view ColumnReader::faultOf(std::string_view numeral) const {
    const int readings = (readNumeral(numeral, DecimalMark::Point) ? 1 : 0) +
                         (readNumeral(numeral, DecimalMark::Comma) ? 1 : 0);
    if (numberIn(numeral) || readings == 0) {
        return isNumeral(numeral) ? "is not a usable number" : "is not a number";
    }
    return readings == 2 ? "is ambiguous, as its mark may stand before decimals or between "
                           "thousands; choose the decimal mark"
                         : "has another decimal mark than the rest";
}

} // namespace polhode
