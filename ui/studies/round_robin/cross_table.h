#pragma once

#include "ui/studies/round_robin/round_robin_study.h"

#include <QTableWidget>

namespace polhode::ui {

/// A round robin's tops, the best first, each with its wins against every other.
class CrossTable : public QTableWidget {
    Q_OBJECT

public:
    CrossTable();

    void display(const RoundRobinStudy& study);

Q_SIGNALS:
    /// The user picked the cell of these two entrants.
    void chosen(std::size_t own, std::size_t rival);

private:
    void choose(int row, int column);

    std::vector<std::size_t> ranking_;
};

} // namespace polhode::ui
