#include "ui/studies/tournament/rounds_model.h"

#include "physics/scene/things.h"
#include "ui/document/colors.h"
#include "ui/studies/study_table.h"

#include <QIcon>

#include <utility>

namespace polhode::ui {

namespace {

QVariant alignmentOfRoundsColumn(int column) {
    const bool words = column == RoundsModel::WinnerColumn || column == RoundsModel::FinishColumn;
    return (Qt::AlignVCenter | (words ? Qt::AlignLeft : Qt::AlignRight)).toInt();
}

} // namespace

void RoundsModel::restart(Scene scene) {
    beginResetModel();
    scene_ = std::move(scene);
    results_.clear();
    endResetModel();
}

void RoundsModel::dressAs(Scene scene) {
    scene_ = std::move(scene);
    if (!results_.empty()) {
        Q_EMIT dataChanged(index(0, WinnerColumn), index(rowCount({}) - 1, WinnerColumn));
    }
}

void RoundsModel::append(const RoundResult& result) {
    beginInsertRows({}, rowCount({}), rowCount({}));
    results_.push_back(result);
    endInsertRows();
}

int RoundsModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(results_.size());
}

int RoundsModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant RoundsModel::data(const QModelIndex& index, int role) const {
    const RoundResult& result = results_.at(static_cast<std::size_t>(index.row()));
    const Verdict& verdict = result.verdict;
    switch (role) {
    case sortRole:
        return valueOf(result, index.column());
    case Qt::DisplayRole:
        return index.column() == TimeColumn ? QString::number(verdict.time, 'f', 2)
                                            : valueOf(result, index.column()).toString();
    case Qt::DecorationRole:
        if (index.column() != WinnerColumn || !verdict.winner) {
            return {};
        }
        return colorDot(colorOf(scene_, *verdict.winner));
    case Qt::TextAlignmentRole:
        return alignmentOfRoundsColumn(index.column());
    default:
        return {};
    }
}

QVariant RoundsModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation == Qt::Horizontal && role == Qt::DisplayRole) {
        return QStringList{tr("Round"),    tr("Winner"), tr("Finish"),
                           tr("Time (s)"), tr("Hits"),   tr("Match")}
            .value(section);
    }
    return role == Qt::TextAlignmentRole ? alignmentOfRoundsColumn(section) : QVariant();
}

QVariant RoundsModel::valueOf(const RoundResult& result, int column) const {
    const Verdict& verdict = result.verdict;
    switch (column) {
    case RoundColumn:
        return result.round;
    case WinnerColumn:
        return verdict.winner ? QString::fromStdString(nameOf(scene_, *verdict.winner)) : QString();
    case FinishColumn:
        if (verdict.finish == Finish::Draw) {
            return tr("draw");
        }
        return verdict.finish == Finish::Spin ? tr("spin") : tr("over");
    case TimeColumn:
        return verdict.time;
    case MatchColumn:
        return boutOfRound(scene_.match.value(), result.round);
    default:
        return verdict.hits;
    }
}

} // namespace polhode::ui
