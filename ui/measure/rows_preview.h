#pragma once

#include "physics/io/table/data_table.h"

#include <QTableWidget>

namespace polhode::ui {

/// The first rows of a table, split into cells, with column names, units and line numbers.
class RowsPreview : public QTableWidget {
    Q_OBJECT

public:
    explicit RowsPreview(const DataTable& table, QWidget* parent = nullptr);

    /// The heading's name, or else "Column 2".
    static QString columnName(const DataTable& table, std::size_t column);

    /// Dims all other columns.
    void markColumns(int time, int value);
};

} // namespace polhode::ui
