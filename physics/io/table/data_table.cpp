#include "physics/io/table/data_table.h"

#include "physics/core/error.h"
#include "physics/core/text.h"
#include "physics/io/table/dialects.h"
#include "physics/io/table/header.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace polhode {

/// Sorts the records into those above the rows, the rows, and those below.
class DataTable::Reader {
public:
    explicit Reader(DataTable& table) : table_(table), layout_(table.layout_) {}

    void read() {
        RecordReader records(*table_.text_);
        while (const auto record = records.next()) {
            if (record->isEmpty() || declaredSeparator(*record)) {
                continue;
            }
            layout_.split(record->text, cells_);
            if (table_.columns_.empty()) {
                readAbove(*record);
            } else {
                readAmongRows(*record);
            }
        }
        if (table_.rows_.empty()) {
            throw InputError("", "there is no complete row of numbers");
        }
        titles_.addNote("above the table", table_.notes_);
        comments_.addNote("of comment among the rows", table_.notes_);
        below_.addNote("below the table", table_.notes_);
        if (broken_) {
            table_.notes_.push_back(broken_->place() +
                                    ": a quoted cell runs on into the next line");
        }
    }

private:
    static constexpr std::size_t mostTitleLines = 100'000;

    bool isFull() const { return cells_.size() >= layout_.width(); }

    /// Whether the cells start with a number, or have a gap there and a number further on.
    bool startsRow(bool (*isNumber)(std::string_view)) const {
        const std::string_view key = layout_.keyCell(cells_);
        return isNumber(key) || (isMissingValue(key) && layout_.hasNumber(cells_));
    }

    bool isUnderHeader() const {
        Cells upper;
        if (!above_.empty() && !above_.back().isComment()) {
            splitCells(above_.back().text, layout_.separator, upper);
        }
        return usedCells(upper) >= std::max<std::size_t>(2, layout_.width()) &&
               !layout_.hasNumber(upper);
    }

    /// A title may start with a number too, and spaces cut it into cells.
    bool isFirstRow() const {
        if (!startsRow(isValue)) {
            return false;
        }
        const bool endsInUnit = cells_.size() == layout_.width() + 1 && recordedUnit(cells_.back());
        const bool prose = layout_.separator == blankSeparator &&
                           cells_.size() != layout_.width() && !endsInUnit &&
                           !std::ranges::all_of(cells_, isValue);
        return !prose && (usedCells(cells_) >= 2 || isUnderHeader());
    }

    /// Throws if the last line above the rows is a corrupt row under the real header. It would
    /// otherwise be taken for the header, and the units would be lost.
    void requireHeaderLast() {
        if (above_.size() < 2 || above_.back().isComment()) {
            return;
        }
        const TableRecord last = above_.back();
        Cells cells;
        splitCells(last.text, layout_.separator, cells);
        above_.pop_back();
        if (cells.size() == layout_.width() && layout_.hasNumber(cells) && isUnderHeader()) {
            below_.add(last);
            refuseInterruption();
        }
        above_.push_back(last);
    }

    void readAbove(const TableRecord& record) {
        if (record.isComment() || !isFirstRow()) {
            if (above_.size() == mostTitleLines) {
                throw InputError(record.place(), "no row of numbers has come yet");
            }
            above_.push_back(record);
            return;
        }
        requireHeaderLast();
        std::vector<Heading> headings = headingsOfLabels(record, layout_);
        if (headings.empty()) {
            headings = takeHeader(above_, layout_);
        } else {
            labels_ = headings;
        }
        table_.columns_.resize(std::max({headings.size(), layout_.width(), usedCells(cells_)}));
        for (std::size_t i = 0; i < table_.columns_.size(); ++i) {
            table_.columns_[i] = {i < headings.size() ? headings[i] : Heading(),
                                  i < layout_.width() && layout_.numeric[i]};
        }
        table_.titles_ = above_;
        named_ = std::max(headings.size(), layout_.width());
        for (const TableRecord& title : above_) {
            titles_.add(title);
        }
        if (const auto numeral = std::ranges::find_if(headings, isNumeral, &Heading::text);
            numeral != headings.end()) {
            table_.notes_.push_back(fmt::format("the line with {} above {} is taken as the header",
                                                cellExcerpt(numeral->text), record.place()));
        }
        readAmongRows(record);
    }

    void readAmongRows(const TableRecord& record) {
        if (record.isComment()) {
            comments_.add(record);
        } else if (isFull() &&
                   (startsRow(startsAsNumeral) || std::ranges::all_of(cells_, isMissingValue))) {
            addRow(record);
        } else if (below_.count > 0 && startsRow(isValue)) {
            refuseInterruption();
        } else {
            below_.add(record);
        }
    }

    [[noreturn]] void refuseRagged(const TableRecord& record, std::size_t cells) const {
        throw InputError(
            record.place(),
            fmt::format("{} has {} {} where the other rows have {}{}", cellExcerpt(record.text),
                        cells, cells == 1 ? "cell" : "cells", layout_.width(),
                        layout_.separator == ',' ? "; are there commas inside numbers?" : ""));
    }

    /// Throws for a line that seemed to end the table, but has more rows after it.
    [[noreturn]] void refuseInterruption() {
        layout_.split(below_.first.text, cells_);
        if (startsRow(isValue)) {
            refuseRagged(below_.first, cells_.size());
        }
        throw InputError(below_.first.place(),
                         fmt::format("text in the middle of the numbers: {}; remove it, or start "
                                     "the line with #",
                                     cellExcerpt(below_.first.text)));
    }

    void noteValue(std::size_t i) {
        TableColumn& column = table_.columns_[i];
        const auto [numeral, unit] = splitUnit(cells_[i]);
        if (column.count++ == 0) {
            column.clock = readClock(cells_[i], DateOrder::DayFirst);
            column.clock =
                column.clock ? column.clock : readClock(cells_[i], DateOrder::MonthFirst);
            const bool mayFollow =
                unit.empty() && i + 1 < std::min(cells_.size(), table_.columns_.size()) &&
                dialects::isAmong(table_.columns_[i + 1].heading.text, dialects::unitColumnNames);
            column.unitFollows =
                mayFollow && !startsAsNumeral(cells_[i + 1]) && recordedUnit(cells_[i + 1]);
            if (!column.clock && isValue(cells_[i])) {
                column.cellUnit = column.unitFollows ? cells_[i + 1] : unit;
            }
        }
        if (!column.clock && (column.numeric || unit.empty())) {
            column.marks.add(numeral);
        }
    }

    void addRow(const TableRecord& record) {
        if (below_.count > 0) {
            refuseInterruption();
        }
        if (table_.rows_.size() == mostTableRows) {
            throw InputError(record.place(),
                             fmt::format("a table may have {} rows", mostTableRows));
        }
        if (!labels_.empty() && !hasLabels(record, layout_, labels_)) {
            throw InputError(record.place(), fmt::format("{} has other labels than the first row",
                                                         cellExcerpt(record.text)));
        }
        for (std::size_t i = 0; i < cells_.size(); ++i) {
            if (i >= named_ && isNumeral(cells_[i])) {
                refuseRagged(record, usedCells(cells_));
            }
            if (i < named_ && startsAsNumeral(cells_[i])) {
                noteValue(i);
            }
        }
        if (!broken_ && (record.text.find('\n') != std::string_view::npos ||
                         record.text.find('\r') != std::string_view::npos)) {
            broken_ = record;
        }
        table_.rows_.push_back(record);
    }

    DataTable& table_;
    const TableLayout& layout_;
    Cells cells_;
    std::size_t named_ = 0;       ///< a number past this many cells belongs to no column
    std::vector<Heading> labels_; ///< empty unless the rows carry their own
    std::vector<TableRecord> above_;
    SkippedLines titles_;
    SkippedLines comments_;
    SkippedLines below_;
    std::optional<TableRecord> broken_;
};

DataTable::DataTable(std::string text) {
    std::ranges::replace(text, '\0', noiseByte);
    text_ = std::make_shared<const std::string>(std::move(text));
    layout_ = findLayout(*text_);
    Reader(*this).read();
}

std::size_t DataTable::findColumn(std::string_view wanted) const {
    wanted = trimmed(wanted);
    std::size_t number = 0;
    const bool isCount =
        std::from_chars(wanted.data(), wanted.data() + wanted.size(), number).ptr ==
        wanted.data() + wanted.size();
    if (isCount && number >= 1 && number <= columns_.size()) {
        return number - 1;
    }
    std::vector<std::string_view> known;
    for (const auto part : {&Heading::text, &Heading::name}) {
        std::vector<std::size_t> found;
        for (std::size_t i = 0; i < columns_.size(); ++i) {
            known.emplace_back(columns_[i].heading.*part);
            if (!wanted.empty() && known.back() == wanted) {
                found.push_back(i);
            }
        }
        if (found.size() > 1) {
            throw InputError("", fmt::format("columns {} and {} are both called {}; give a number",
                                             found[0] + 1, found[1] + 1, cellExcerpt(wanted)));
        }
        if (!found.empty()) {
            return found.front();
        }
    }
    std::erase(known, "");
    throw InputError("", fmt::format("there is no column {} among the {}{}", cellExcerpt(wanted),
                                     columns_.size(),
                                     hasUndecodedText() ? "; " + std::string(encodingAdvice)
                                     : isCount          ? ""
                                                        : didYouMean(wanted, known)));
}

std::string DataTable::describeColumn(std::size_t column) const {
    const std::string& name = columns_.at(column).heading.name;
    return name.empty() ? fmt::format("column {}", column + 1)
                        : fmt::format("column {} ({})", column + 1, cellExcerpt(name));
}

void SkippedLines::add(const TableRecord& record) {
    if (count++ == 0) {
        first = record;
    }
}

void SkippedLines::addNote(std::string_view reason, std::vector<std::string>& notes) const {
    if (count > 0) {
        notes.push_back(
            fmt::format("skipped {} {} {}, {} {}: {}", count, count == 1 ? "line" : "lines", reason,
                        count == 1 ? "at" : "from", first.place(), cellExcerpt(first.text)));
    }
}

} // namespace polhode
