#include "ui/studies/study_table.h"

#include <QHeaderView>
#include <QPainter>
#include <QShortcut>
#include <QSortFilterProxyModel>
#include <QTableView>

namespace polhode::ui {

void styleStudyTable(QTableView& table) {
    table.setEditTriggers(QAbstractItemView::NoEditTriggers);
    table.setFrameShape(QFrame::NoFrame);
    table.setShowGrid(false);
    table.setWordWrap(false);
    table.setTabKeyNavigation(false);
    table.horizontalHeader()->setHighlightSections(false);
    table.verticalHeader()->hide();
    table.verticalHeader()->setMinimumSectionSize(1);
    table.verticalHeader()->setDefaultSectionSize(table.fontMetrics().height() + 6);
}

QSortFilterProxyModel* showRunsIn(QTableView& table, QAbstractItemModel& model, int sortRole,
                                  const std::function<void(int)>& choose) {
    auto* sorted = new QSortFilterProxyModel(&table);
    sorted->setSourceModel(&model);
    sorted->setSortRole(sortRole);
    table.setModel(sorted);
    styleStudyTable(table);
    table.setSelectionBehavior(QAbstractItemView::SelectRows);
    table.setSelectionMode(QAbstractItemView::SingleSelection);
    table.setSortingEnabled(true);
    table.viewport()->setCursor(Qt::PointingHandCursor);
    const auto take = [sorted, choose](const QModelIndex& index) {
        if (index.isValid()) {
            choose(sorted->mapToSource(index).row());
        }
    };
    QObject::connect(&table, &QTableView::clicked, &table, take);
    new QShortcut(
        Qt::Key_Return, &table, &table, [&table, take] { take(table.currentIndex()); },
        Qt::WidgetShortcut);
    return sorted;
}

QIcon colorDot(const QColor& color) {
    constexpr int side = 32;
    QPixmap picture(side, side);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawEllipse(picture.rect().adjusted(6, 6, -6, -6));
    painter.end();
    return {picture};
}

} // namespace polhode::ui
