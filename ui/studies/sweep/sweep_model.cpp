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
    SweepTable table(study.scene, study.plan);
    beginResetModel();
    study_ = std::move(study);
    table_ = std::move(table);
    rows_.clear();
    cells_.clear();
    columns_ = makeColumns();
    endResetModel();
}

void SweepModel::append(const SweepRow& row) {
    beginInsertRows({}, rowCount({}), rowCount({}));
    rows_.push_back(row);
    cells_.push_back(table_.cellsOf(row));
    endInsertRows();
}

void SweepModel::recalculate(std::vector<Calculation> columns) {
    SweepPlan plan = study_.plan;
    plan.columns = std::move(columns);
    SweepTable table(study_.scene, plan);
    beginResetModel();
    study_.plan = std::move(plan);
    table_ = std::move(table);
    std::ranges::transform(rows_, cells_.begin(),
                           [this](const SweepRow& row) { return table_.cellsOf(row); });
    columns_ = makeColumns();
    endResetModel();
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
    columns.reserve(table_.columns().size());
    for (const LabelledNumber& number : study_.numbers) {
        columns.push_back({titleOf(study_.scene, number), number.label, unitOf(document_, number)});
    }
    for (const Measure& measure : study_.plan.measures) {
        const QString name = titleOf(document_, study_.scene, measure);
        columns.push_back(
            {name, name, document_.units().unitFor(dimensionOf(study_.scene, measure))});
        if (measure.isWinRate()) {
            const Unit unit = columns.back().unit = parseUnit("%", Dimension::None);
            columns.push_back({tr("%1, at least").arg(name), tr("At least"), unit});
            columns.push_back({tr("%1, at most").arg(name), tr("At most"), unit});
        }
    }
    for (const SweepTable::Column& column : std::span(table_.columns()).subspan(columns.size())) {
        const QString name = QString::fromStdString(column.heading);
        columns.push_back({name, name, document_.units().unitFor(column.dimension)});
    }
    return columns;
}

PlotFigure SweepModel::figure(std::size_t against, std::size_t plotted) const {
    const Column& across = columns_.at(against);
    const Column& up = columns_.at(plotted);
    const std::size_t axis = against < study_.numbers.size() ? against : 0;
    PlotFigure drawn{headingWithUnit(across.title, across.unit),
                     headingWithUnit(up.title, up.unit)};
    if (!rows_.empty()) {
        drawn.whenEmpty = tr("No run gave a value in this time: it did not fall below the "
                             "threshold, or swing through a period.");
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
        trace.points.emplace_back(cells_[row.index][against] * across.unit.fromSi(1),
                                  cells_[row.index][plotted] * up.unit.fromSi(1));
        trace.runs.push_back(row.index);
        if (table_.columns()[plotted].hasInterval) {
            trace.intervals.emplace_back(cells_[row.index][plotted + 1] * up.unit.fromSi(1),
                                         cells_[row.index][plotted + 2] * up.unit.fromSi(1));
        }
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
    const auto column = static_cast<std::size_t>(index.column());
    const double value = cells_.at(static_cast<std::size_t>(index.row())).at(column);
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
