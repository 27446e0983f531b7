#include "physics/io/csv_writer.h"

#include "physics/core/quantity.h"
#include "physics/core/text.h"

#include <fmt/format.h>

#include <cmath>
#include <ostream>
#include <utility>

namespace polhode {

void CsvWriter::text(std::string_view cell) {
    startCell();
    const bool quoted = cell.find_first_of(",\"\r\n") != std::string_view::npos;
    const bool formula = cell.find_first_of(formulaStarts) == 0;
    row_ += quoted ? "\"" : "";
    row_ += formula ? "'" : "";
    for (const char c : cell) {
        row_.append(c == '"' ? 2 : 1, c);
    }
    row_ += quoted ? "\"" : "";
}

void CsvWriter::heading(std::string_view name, std::string_view unit) {
    text(unit.empty() ? std::string(name) : fmt::format("{} ({})", name, unit));
}

void CsvWriter::number(double value) {
    startCell();
    if (!std::isnan(value)) {
        row_ += formatNumber(value);
    }
}

void CsvWriter::endRow() {
    row_ += '\n';
    *out_ << row_;
    row_.clear();
    rowStarted_ = false;
}

void CsvWriter::startCell() {
    if (std::exchange(rowStarted_, true)) {
        row_ += ',';
    }
}

} // namespace polhode
