#pragma once

#include "physics/analysis/sweep.h"
#include "physics/scene/formula/formulas.h"

#include <string>
#include <vector>

namespace polhode {

class CsvWriter;

/// The table of a sweep, for the command line and the window: the varied values, the measures, and
/// then the calculated columns.
///
/// A column's formula names an earlier column by its heading. A measure also goes by its statistic,
/// such as `period`, and a second of that statistic by `period2`. Any other name is a parameter or
/// a property of that run's scene.
class SweepTable {
public:
    struct Column {
        std::string heading;
        Dimension dimension = Dimension::None;
        std::string shortName;    ///< may be empty
        bool hasInterval = false; ///< the next two columns are the ends of its interval
    };

    SweepTable() = default;
    /// Throws `InputError` for a formula that is wrong.
    SweepTable(Scene scene, SweepPlan plan);

    const std::vector<Column>& columns() const { return columns_; }

    /// One for each column. A formula that has no finite value gives NaN.
    std::vector<double> cellsOf(const SweepRow& row) const;

    void writeHeadings(CsvWriter& csv) const;
    void writeRow(const SweepRow& row, CsvWriter& csv) const;

private:
    std::vector<NamedValue> named(std::span<const double> cells) const;

    Scene scene_;
    SweepPlan plan_;
    std::vector<Column> columns_;
    bool namesScene_ = false; ///< so each row needs its own scene, which is slow to make
};

} // namespace polhode
