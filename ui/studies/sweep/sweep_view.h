#pragma once

#include "physics/io/json_text.h"

#include <QWidget>

#include <optional>

class QComboBox;
class QSortFilterProxyModel;
class QTableView;

namespace polhode::ui {

class DisplayUnits;
class FigurePlot;
class SweepFit;
class SweepModel;

/// A sweep's results: a chart of one column against another, a fit to that, and the table of runs.
class SweepView : public QWidget {
    Q_OBJECT

public:
    SweepView(SweepModel& model, const DisplayUnits& units);

    SweepFit& fit() const { return *fit_; }

    /// For a model that has been given another study. No run is marked, and the table is unsorted.
    void restart();
    /// Offers the model's present columns. With `plotsLast`, the chart turns to the last of them.
    void listColumns(bool plotsLast = false);
    /// Nothing is fitted while more runs are to come.
    void showRuns(bool moreToCome);

    void mark(std::size_t run);
    std::optional<std::size_t> marked() const { return marked_; }

    /// Which columns are charted, as keys of the stored study.
    void storeIn(Json& study) const;
    void restoreFrom(const Json& study);

Q_SIGNALS:
    /// The user picked this run, on the chart or in the table.
    void chosen(std::size_t run);

private:
    void setUpTable();
    void showPlot();

    SweepModel& model_;
    QSortFilterProxyModel* sorted_ = nullptr;
    QComboBox* plotted_;
    QComboBox* against_;
    FigurePlot* plot_;
    SweepFit* fit_;
    QTableView* table_;
    std::optional<std::size_t> marked_;
    bool moreToCome_ = false;
};

} // namespace polhode::ui
