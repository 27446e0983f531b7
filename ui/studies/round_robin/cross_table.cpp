#include "ui/studies/round_robin/cross_table.h"

#include "ui/document/colors.h"
#include "ui/kit/shown_text.h"
#include "ui/studies/study_table.h"

#include <QHeaderView>
#include <QScrollBar>
#include <QShortcut>

namespace polhode::ui {
namespace {

/// The columns before those of the rivals.
enum CrossColumn { CrossName, CrossRate, FirstRival };

/// Of the shading of a cell in which every bout was won.
constexpr double fullestShade = 0.45;

QString crossRateText(const WinRate& rate) {
    return CrossTable::tr("%1%").arg(100 * rate.share, 0, 'f', 0);
}

QString crossIntervalText(const TopRecord& record) {
    const WinRate rate = record.rate();
    return CrossTable::tr("%1 of %2: %3% to %4%, at 95% confidence")
        .arg(record.wins())
        .arg(record.bouts)
        .arg(100 * rate.low, 0, 'f', 0)
        .arg(100 * rate.high, 0, 'f', 0);
}

} // namespace

CrossTable::CrossTable() {
    setObjectName("round-robin-table");
    setAccessibleName(tr("Wins of each top against each other"));
    setToolTip(tr("Each cell has the wins of its row's top, and then those of its column's.\n"
                  "Click one to watch those two."));
    styleStudyTable(*this);
    setSelectionMode(SingleSelection);
    horizontalHeader()->setSectionsClickable(false);
    horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    connect(this, &QTableWidget::cellClicked, this, &CrossTable::choose);
    new QShortcut(
        Qt::Key_Return, this, this, [this] { choose(currentRow(), currentColumn()); },
        Qt::WidgetShortcut);
}

void CrossTable::choose(int row, int column) {
    if (const int rival = column - FirstRival; row >= 0 && rival >= 0 && rival != row) {
        Q_EMIT chosen(ranking_.at(row), ranking_.at(rival));
    }
}

void CrossTable::display(const RoundRobinStudy& study) {
    const Scene roster{.tops = study.plan.entrants};
    ranking_ = study.table.ranking();
    const auto count = static_cast<int>(ranking_.size());
    setRowCount(count);
    setColumnCount(FirstRival + count);
    setHorizontalHeaderLabels({tr("Top"), tr("Rate")});
    setFixedHeight(horizontalHeader()->sizeHint().height() +
                   count * verticalHeader()->defaultSectionSize() +
                   horizontalScrollBar()->sizeHint().height());
    const auto fill = [this](int row, int column, const QString& text, const QString& tip) {
        auto* cell = new QTableWidgetItem(text);
        cell->setTextAlignment(column == CrossName ? Qt::AlignVCenter : Qt::AlignCenter);
        cell->setToolTip(plainToolTip(tip));
        setItem(row, column, cell);
        return cell;
    };
    for (int row = 0; row < count; ++row) {
        const std::size_t own = ranking_[row];
        const QString name = QString::fromStdString(roster.tops[own].name);
        const QIcon dot = colorDot(colorOf(roster, roster.tops[own].id));
        const TopRecord& overall = study.table.overall.tops[own];
        auto* heading = new QTableWidgetItem(QString::number(row + 1));
        heading->setToolTip(plainToolTip(name));
        setHorizontalHeaderItem(FirstRival + row, heading);
        fill(row, CrossName, QString::number(row + 1) + ". " + name, name)->setIcon(dot);
        fill(row, CrossRate, crossRateText(overall.rate()), crossIntervalText(overall));
        for (int column = 0; column < count; ++column) {
            const std::size_t rival = ranking_[column];
            const TopRecord& record = study.table.against[own][rival];
            if (record.bouts == 0) {
                delete takeItem(row, FirstRival + column);
                continue;
            }
            fill(row, FirstRival + column,
                 tr("%1–%2").arg(record.wins()).arg(study.table.against[rival][own].wins()),
                 tr("%1 against %2\n%3\nClick to watch them.")
                     .arg(name, QString::fromStdString(roster.tops[rival].name),
                          crossIntervalText(record)))
                ->setBackground(withOpacity(palette().color(QPalette::Active, QPalette::Highlight),
                                            fullestShade * record.rate().share));
        }
    }
}

} // namespace polhode::ui
