#pragma once

#include "physics/analysis/sweep.h"
#include "physics/analysis/sweep_table.h"
#include "ui/kit/plot/figure_plot.h"
#include "ui/studies/forms/labelled_number.h"

#include <QAbstractTableModel>

namespace polhode::ui {

/// The inputs of a sweep, as they were when it started.
struct SweepStudy {
    Scene scene;
    SweepPlan plan;
    std::vector<LabelledNumber> numbers; ///< one for each of the plan's axes
};

/// A sweep's finished runs in the user's units: the varied values, the measures, and then the
/// calculated columns.
class SweepModel : public QAbstractTableModel {
    Q_OBJECT

public:
    static constexpr int sortRole = Qt::UserRole;

    SweepModel(const Document& document, QObject* parent);

    void restart(SweepStudy study);
    void append(const SweepRow& row);
    /// Updates the columns to the user's present units.
    void relabel();
    /// With no new runs. Throws `InputError`, and then nothing has changed.
    void recalculate(std::vector<Calculation> columns);

    const SweepStudy& study() const { return study_; }
    /// In order of index, from 0.
    const std::vector<SweepRow>& rows() const { return rows_; }
    const QString& title(std::size_t column) const { return columns_.at(column).title; }
    const Unit& unit(std::size_t column) const { return columns_.at(column).unit; }
    const SweepTable& table() const { return table_; }

    /// One column against another. The runs of a curve differ in one property: the one that is
    /// charted, or else the first.
    PlotFigure figure(std::size_t against, std::size_t plotted) const;

    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex& parent) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    struct Column {
        QString title;
        QString brief; ///< without the thing's name
        Unit unit;
    };

    std::vector<Column> makeColumns() const;

    const Document& document_;
    SweepStudy study_;
    std::vector<Column> columns_;
    SweepTable table_;
    std::vector<SweepRow> rows_;
    std::vector<std::vector<double>> cells_; ///< of each row
};

} // namespace polhode::ui
