#pragma once

#include "physics/analysis/calibration.h"
#include "ui/document/experiment/measurements.h"
#include "ui/studies/forms/labelled_number.h"

#include <QWidget>

class QLabel;
class QTableWidget;

namespace polhode::ui {

class FigurePlot;

/// The inputs of a calibration, and the best fit so far.
struct CalibrationStudy {
    Scene scene;
    CalibrationPlan plan;
    std::vector<LabelledNumber> numbers; ///< one for each of the plan's unknowns
    QStringList dataNames;               ///< one for each of the plan's targets
    std::optional<Calibration> best;
};

/// Shows the best curve over the data, the estimates with their errors, and any warnings.
class CalibrationView : public QWidget {
    Q_OBJECT

public:
    explicit CalibrationView(const Document& document);

    void display(const CalibrationStudy& study);

private:
    /// Of the targets that have the first one's dimension.
    void showCurves(const CalibrationStudy& study, const Unit& unit);
    void showEstimates(const CalibrationStudy& study, const Calibration& best);

    const Document& document_;
    FigurePlot* plot_;
    QTableWidget* estimates_;
    QLabel* misfit_;
    QLabel* warnings_;
};

/// "0.402 ± 0.013 mm": the error to two digits, and the value to the same place.
QString estimateText(const Estimate& estimate, const Unit& unit);

} // namespace polhode::ui
