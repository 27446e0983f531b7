#include "ui/measure/rows_preview.h"

#include <QHeaderView>

#include <algorithm>

namespace polhode::ui {
namespace {

constexpr std::size_t previewedRows = 50;
constexpr std::size_t previewedColumns = 200;
constexpr int widestColumnInLetters = 32;

} // namespace

RowsPreview::RowsPreview(const DataTable& table, QWidget* parent)
    : QTableWidget(static_cast<int>(std::min(table.rows().size(), previewedRows)),
                   static_cast<int>(std::min(table.columns().size(), previewedColumns)), parent) {
    setEditTriggers(NoEditTriggers);
    setSelectionMode(NoSelection);
    setTabKeyNavigation(false);
    setWordWrap(false);
    QStringList headings;
    for (int column = 0; column < columnCount(); ++column) {
        const std::string& unit = table.columns()[column].unit();
        headings << columnName(table, column) + '\n' +
                        (unit.empty() ? tr("no unit") : QString::fromStdString(unit));
    }
    setHorizontalHeaderLabels(headings);

    QStringList lines;
    Cells cells;
    for (int row = 0; row < rowCount(); ++row) {
        lines << QString::number(table.rows()[row].line);
        table.split(table.rows()[row], cells);
        cells.resize(columnCount());
        for (int column = 0; column < columnCount(); ++column) {
            auto* cell = new QTableWidgetItem(QString::fromStdString(cellText(cells[column])));
            cell->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
            setItem(row, column, cell);
        }
    }
    setVerticalHeaderLabels(lines);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() * 3 / 2);
    const int letter = fontMetrics().averageCharWidth();
    horizontalHeader()->setMinimumSectionSize(widestColumnInLetters / 2 * letter);
    horizontalHeader()->setMaximumSectionSize(widestColumnInLetters * letter);
    resizeColumnsToContents();
}

QString RowsPreview::columnName(const DataTable& table, std::size_t column) {
    const std::string& name = table.columns()[column].heading.name;
    return name.empty() ? tr("Column %1").arg(column + 1) : QString::fromStdString(name);
}

void RowsPreview::markColumns(int time, int value) {
    for (int column = 0; column < columnCount(); ++column) {
        const bool chosen = column == time || column == value;
        const QBrush ink =
            palette().brush(chosen ? QPalette::Active : QPalette::Disabled, QPalette::Text);
        for (int row = 0; row < rowCount(); ++row) {
            item(row, column)->setForeground(ink);
        }
    }
}

} // namespace polhode::ui
