#include "ui/studies/tournament/win_table.h"

#include "physics/scene/things.h"
#include "ui/document/colors.h"
#include "ui/studies/study_table.h"

#include <QHeaderView>

#include <algorithm>

namespace polhode::ui {

namespace {

constexpr int mostWinRowsInSight = 5;

Qt::Alignment alignmentOfWinColumn(int column) {
    return Qt::AlignVCenter | (column == 0 ? Qt::AlignLeft : Qt::AlignRight);
}

QString winPercent(double share) {
    return QString::number(100 * share, 'f', 1);
}

} // namespace

WinTable::WinTable(QWidget* parent) : QTableWidget(parent) {
    setObjectName("tournament-summary");
    setAccessibleName(tr("Wins of each top"));
    setToolTip(tr("Wins as a share of all rounds or matches, that rate's 95% Wilson interval,\n"
                  "the wins by each kind of finish, and the points that they earn"));
    styleStudyTable(*this);
    setSelectionMode(NoSelection);
    setFocusPolicy(Qt::TabFocus);
    const QStringList headings{tr("Top"),  tr("Wins"), tr("Rate"),  tr("Interval"),
                               tr("Spin"), tr("Over"), tr("Points")};
    setColumnCount(static_cast<int>(headings.size()));
    setHorizontalHeaderLabels(headings);
    for (int column = 0; column < columnCount(); ++column) {
        horizontalHeaderItem(column)->setTextAlignment(alignmentOfWinColumn(column));
    }
    horizontalHeader()->setSectionsClickable(false);
    horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
}

void WinTable::display(const Scene& scene, const TournamentSummary& summary) {
    setRowCount(0);
    for (const TopRecord& record : summary.tops) {
        const int row = rowCount();
        const bool played = record.bouts > 0;
        const WinRate rate = record.rate();
        fillRow(row,
                {QString::fromStdString(nameOf(scene, record.top)), QString::number(record.wins()),
                 played ? tr("%1%").arg(winPercent(rate.share)) : QString(),
                 played ? tr("%1–%2").arg(winPercent(rate.low), winPercent(rate.high)) : QString(),
                 QString::number(record.spinWins), QString::number(record.overWins),
                 QString::number(record.points)});
        item(row, 0)->setIcon(colorDot(colorOf(scene, record.top)));
    }
    if (summary.draws > 0) {
        const double share = static_cast<double>(summary.draws) / summary.bouts;
        fillRow(rowCount(),
                {tr("Draws"), QString::number(summary.draws), tr("%1%").arg(winPercent(share))});
    }
    setFixedHeight(horizontalHeader()->sizeHint().height() +
                   std::min(rowCount(), mostWinRowsInSight) *
                       verticalHeader()->defaultSectionSize());
}

void WinTable::fillRow(int row, const QStringList& cells) {
    insertRow(row);
    for (int column = 0; column < cells.size(); ++column) {
        auto* cell = new QTableWidgetItem(cells[column]);
        cell->setTextAlignment(alignmentOfWinColumn(column));
        setItem(row, column, cell);
    }
}

} // namespace polhode::ui
