#pragma once

#include "physics/analysis/calculation.h"

#include <QWidget>

#include <functional>
#include <vector>

namespace polhode::ui {

class Entry;
class ReasonLabel;

/// The calculated columns of a sweep, one in a box, with an empty box for the next.
class ColumnList : public QWidget {
    Q_OBJECT
public:
    /// `take` is given the whole new list, and refuses it by throwing `InputError`.
    ColumnList(ReasonLabel& reason, std::function<void(const std::vector<Calculation>&)> take);

    const std::vector<Calculation>& columns() const { return columns_; }
    void setColumns(std::vector<Calculation> columns);

private:
    bool commit(std::size_t index, const QString& text);
    void showColumns();

    ReasonLabel& reason_;
    std::function<void(const std::vector<Calculation>&)> take_;
    std::vector<Calculation> columns_;
    std::vector<Entry*> boxes_;
};

} // namespace polhode::ui
