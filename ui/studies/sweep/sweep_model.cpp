#include "ui/studies/sweep/sweep_model.h"

#include "ui/document/colors.h"
#include "ui/kit/presentation.h"
#include "ui/kit/shown_text.h"
#include "ui/studies/forms/measure_list.h"

#include <cmath>
#include <map>
#include <utility>

namespace polhode::ui {

SweepModel::SweepModel(const Document& document, QObject* parent)
    : QAbstractTableModel(parent), document_(document) {}

void SweepModel::restart(SweepStudy study) {
    beginResetModel();
    study_ = std::move(study);
    rows_.clear();
    columns_ = makeColumns();
    endResetModel();
}

void SweepModel::append(const SweepRow& row) {
    beginInsertRows({}, rowCount({}), rowCount({}));
    rows_.push_back(row);
    endInsertRows();
}

void SweepModel::relabel() {
    columns_ = makeColumns();
    if (!columns_.empty()) {
        Q_EMIT headerDataChanged(Qt::Horizontal, 0, columnCount({}) - 1);
    }
    if (!rows_.empty()) {
        Q_EMIT dataChanged(index(0, 0), index(rowCount({}) - 1, columnCount({}) - 1));
    }
}

std::vector<SweepModel::Column> SweepModel::makeColumns() const {
    std::vector<Column> columns;
    columns.reserve(study_.numbers.size() + study_.plan.measures.size());
    for (const LabelledNumber& number : study_.numbers) {
        columns.push_back({titleOf(study_.scene, number), number.label, unitOf(document_, number)});
    }
    for (const Measure& measure : study_.plan.measures) {
        const QString name = titleOf(document_, study_.scene, measure);
        columns.push_back(
            {name, name, document_.units().unitFor(dimensionOf(study_.scene, measure))});
    }
    return columns;
}

PlotFigure SweepModel::figure(std::size_t axis, std::size_t measure) const {
    const Column& across = columns_.at(axis);
    const Column& up = columns_.at(study_.numbers.size() + measure);
    PlotFigure drawn{headingWithUnit(across.title, across.unit),
                     headingWithUnit(up.title, up.unit)};
    if (!rows_.empty()) {
        drawn.whenEmpty = tr("No run has fallen below the threshold in this time.");
    }
    std::vector<std::size_t> others;
    QStringList otherTitles;
    for (std::size_t i = 0; i < study_.numbers.size(); ++i) {
        if (i != axis) {
            others.push_back(i);
            const QString lastLabel = columns_[i].brief.section(" › ", -1);
            otherTitles.append(headingWithUnit(lastLabel, columns_[i].unit));
        }
    }
    drawn.legendTitle = otherTitles.join("; ");

    std::map<std::vector<double>, std::size_t> traceOf;
    for (const SweepRow& row : rows_) {
        std::vector<double> held = row.values;
        held[axis] = 0;
        const auto [place, isNew] = traceOf.try_emplace(std::move(held), traceOf.size());
        if (isNew) {
            QStringList values;
            for (const std::size_t i : others) {
                values.append(numberText(row.values[i], columns_[i].unit, false));
            }
            drawn.traces.push_back(
                {values.join("; "), paletteColor(place->second), PlotTrace::Style::Runs});
        }
        PlotTrace& trace = drawn.traces[place->second];
        trace.points.emplace_back(row.values[axis] * across.unit.fromSi(1),
                                  row.measures[measure] * up.unit.fromSi(1));
        trace.runs.push_back(row.index);
    }
    return drawn;
}

int SweepModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

int SweepModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(columns_.size());
}

QVariant SweepModel::data(const QModelIndex& index, int role) const {
    const SweepRow& row = rows_.at(static_cast<std::size_t>(index.row()));
    const auto column = static_cast<std::size_t>(index.column());
    const std::size_t axes = row.values.size();
    const double value = column < axes ? row.values[column] : row.measures.at(column - axes);
    switch (role) {
    case sortRole:
        return std::isnan(value) ? infinity : value;
    case Qt::DisplayRole:
        return std::isnan(value) ? tr("not reached")
                                 : numberText(value, columns_[column].unit, false);
    case Qt::TextAlignmentRole:
        return (Qt::AlignVCenter | Qt::AlignRight).toInt();
    default:
        return {};
    }
}

QVariant SweepModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount({})) {
        return {};
    }
    const Column& column = columns_[static_cast<std::size_t>(section)];
    switch (role) {
    case Qt::DisplayRole:
        return headingWithUnit(column.brief, column.unit);
    case Qt::ToolTipRole:
        return plainToolTip(headingWithUnit(column.title, column.unit));
    case Qt::TextAlignmentRole:
        return (Qt::AlignVCenter | Qt::AlignRight).toInt() | Qt::TextWordWrap;
    default:
        return {};
    }
}

} // namespace polhode::ui
