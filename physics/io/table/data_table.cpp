#include "physics/io/table/data_table.h"

#include "physics/core/error.h"
#include "physics/core/text.h"
#include "physics/io/table/header.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace polhode {

/// Sorts the records into those above the rows, the rows, and those below.
class DataTable::Reader {
public:
    explicit Reader(DataTable& table) : table_(table), layout_(findLayout(*table.text_)) {
        table_.separator_ = layout_.separator;
    }

    void read() {
        RecordReader records(*table_.text_);
        while (const auto record = records.next()) {
            if (record->isEmpty() || declaredSeparator(*record)) {
                continue;
            }
            splitCells(record->text, layout_.separator, cells_);
            if (table_.columns_.empty()) {
                readAbove(*record);
            } else {
                readAmongRows(*record);
            }
        }
        if (table_.rows_.empty()) {
            throw InputError("", "there is no complete row of numbers");
        }
        titles_.tell("above the table", table_.notes_);
        comments_.tell("of comment among the rows", table_.notes_);
        below_.tell("below the table", table_.notes_);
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
        if (!startsRow(isNumeral)) {
            return false;
        }
        const bool prose = layout_.separator == blankSeparator &&
                           cells_.size() != layout_.width() &&
                           !std::ranges::all_of(cells_, isNumeral);
        return !prose && (usedCells(cells_) >= 2 || isUnderHeader());
    }

    /// A spoilt first row must not take the place of the header over it, and of its units.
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
        const std::vector<Heading> headings = takeHeader(above_, layout_);
        table_.columns_.resize(std::max({headings.size(), layout_.width(), usedCells(cells_)}));
        for (std::size_t i = 0; i < table_.columns_.size(); ++i) {
            table_.columns_[i] = {i < headings.size() ? headings[i] : Heading(),
                                  i < layout_.width() && layout_.numeric[i]};
        }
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
        } else if (below_.count > 0 && startsRow(isNumeral)) {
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

    /// What seemed to end the table did not.
    [[noreturn]] void refuseInterruption() {
        splitCells(below_.first.text, layout_.separator, cells_);
        if (startsRow(isNumeral)) {
            refuseRagged(below_.first, cells_.size());
        }
        throw InputError(below_.first.place(),
                         fmt::format("text in the middle of the numbers: {}; remove it, or start "
                                     "the line with #",
                                     cellExcerpt(below_.first.text)));
    }

    void addRow(const TableRecord& record) {
        if (below_.count > 0) {
            refuseInterruption();
        }
        if (table_.rows_.size() == mostTableRows) {
            throw InputError(record.place(),
                             fmt::format("a table may have {} rows", mostTableRows));
        }
        for (std::size_t i = 0; i < cells_.size(); ++i) {
            if (!isNumeral(cells_[i])) {
                continue;
            }
            if (i >= named_) {
                refuseRagged(record, usedCells(cells_));
            }
            table_.columns_[i].marks.add(cells_[i]);
        }
        if (!broken_ && (record.text.find('\n') != std::string_view::npos ||
                         record.text.find('\r') != std::string_view::npos)) {
            broken_ = record;
        }
        table_.rows_.push_back(record);
    }

    DataTable& table_;
    TableLayout layout_;
    Cells cells_;
    std::size_t named_ = 0; ///< a number past this many cells belongs to no column
    std::vector<TableRecord> above_;
    SkippedLines titles_;
    SkippedLines comments_;
    SkippedLines below_;
    std::optional<TableRecord> broken_;
};

DataTable::DataTable(std::string text)
    : text_(std::make_shared<const std::string>(std::move(text))) {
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
                                     columns_.size(), isCount ? "" : didYouMean(wanted, known)));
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

void SkippedLines::tell(std::string_view reason, std::vector<std::string>& notes) const {
    if (count > 0) {
        notes.push_back(
            fmt::format("skipped {} {} {}, {} {}: {}", count, count == 1 ? "line" : "lines", reason,
                        count == 1 ? "at" : "from", first.place(), cellExcerpt(first.text)));
    }
}

} // namespace polhode
