#pragma once

#include "physics/analysis/tournament.h"

#include <QAbstractTableModel>

#include <span>
#include <vector>

namespace polhode::ui {

/// A tournament's results in order of round, with the scene that they came from.
class RoundsModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column {
        RoundColumn,
        WinnerColumn,
        FinishColumn,
        TimeColumn,
        HitsColumn,
        MatchColumn,
        ColumnCount
    };
    /// The role for sorting, which gives numbers unformatted and at full precision.
    static constexpr int sortRole = Qt::UserRole;

    using QAbstractTableModel::QAbstractTableModel;

    void restart(Scene scene);
    /// Takes the names and colours of `scene`, whose rounds must have the same outcomes.
    void dressAs(Scene scene);
    void append(const RoundResult& result);

    const Scene& scene() const { return scene_; }
    std::span<const RoundResult> results() const { return results_; }

    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex& parent) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QVariant valueOf(const RoundResult& result, int column) const;

    Scene scene_;
    std::vector<RoundResult> results_;
};

} // namespace polhode::ui
