#pragma once

#include <iosfwd>
#include <string>
#include <string_view>

namespace polhode {

/// Writes comma-separated rows that read back exactly, in any locale.
class CsvWriter {
public:
    explicit CsvWriter(std::ostream& out) : out_(&out) {}

    /// Quoted where needed, and with an apostrophe in front if a spreadsheet would run it.
    void text(std::string_view cell);
    /// "top.spin (rad/s)", or the name alone if `unit` is empty.
    void heading(std::string_view name, std::string_view unit);
    /// Written at full precision. NaN means no value, and gives an empty cell.
    void number(double value);
    void endRow();

private:
    void startCell();

    std::ostream* out_;
    std::string row_;
    bool rowStarted_ = false;
};

} // namespace polhode
