#pragma once

#include "physics/analysis/calculation.h"
#include "physics/core/units.h"
#include "ui/document/experiment/stored.h"
#include "ui/kit/plot/figure_plot.h"

#include <QWidget>

#include <optional>

class QComboBox;
class QLabel;

namespace polhode::ui {

class DisplayUnits;
class Entry;

/// Fits a model to the curves of a sweep's chart, and works out a result from each fit.
class SweepFit : public QWidget {
    Q_OBJECT
public:
    explicit SweepFit(const DisplayUnits& units);

    /// Adds the fitted curves to a figure whose axes have these units, and reports them.
    void fitTo(PlotFigure& figure, const Unit& across, const Unit& up);

    void dropReport();
    /// One for each curve that was fitted, if a result is asked for.
    const std::vector<FitResult>& results() const { return results_; }

    /// Null while there is no model.
    Json stored() const;
    void restore(const Json& json);

Q_SIGNALS:
    void changed();

private:
    std::optional<FitModel> model() const;
    QString reportOn(const Fit& fit, const Unit& across, const Unit& up);

    const DisplayUnits& units_;
    QComboBox* model_;
    Entry* result_;
    QLabel* report_;
    std::string formula_;
    std::vector<FitResult> results_;
};

} // namespace polhode::ui
