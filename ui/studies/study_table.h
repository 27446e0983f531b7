#pragma once

#include <QIcon>

#include <functional>

class QAbstractItemModel;
class QSortFilterProxyModel;
class QTableView;

namespace polhode::ui {

/// The look of a study's tables: read only, with close rows and no grid.
void styleStudyTable(QTableView& table);

/// Shows a model's runs in a table that sorts by `sortRole`. A click or Return calls `choose`
/// with the row's index in the unsorted model.
QSortFilterProxyModel* showRunsIn(QTableView& table, QAbstractItemModel& model, int sortRole,
                                  const std::function<void(int row)>& choose);

/// A dot of a top's colour, to stand before its name in a table.
QIcon colorDot(const QColor& color);

} // namespace polhode::ui
