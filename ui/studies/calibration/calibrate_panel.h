#pragma once

#include "ui/document/editing/edit_history.h"
#include "ui/studies/calibration/calibration_view.h"
#include "ui/studies/study_panel.h"

class QCheckBox;
class QComboBox;

namespace polhode::ui {

class CompanionList;
class NumberList;
class QuantityEntry;
class SearchButton;

/// Tunes properties in the background until channels follow measurements. The scene changes only
/// when the result is applied.
class CalibratePanel : public StudyPanel {
    Q_OBJECT

public:
    explicit CalibratePanel(Document& document);

    /// The best so far; null before the first.
    const Calibration* result() const;
    /// Sets the tuned properties in the present scene, as one undo step.
    QAction* applyAction() const { return applyAction_; }

private:
    void start() override;
    void showForm() override;
    void showResults() override;
    void clearStudy() override;

    void registerWithExperiment();
    QLayout* makeForm();
    void listMeasurements();
    void choose(SharedMeasurement measurement);
    std::optional<Dimension> measuredDimension() const;
    std::vector<LabelledNumber> suggestedUnknowns() const;
    QString advice() const;
    void apply();
    /// Moves the calibrated recordings by the tuned offset. Empty if there is nothing to move.
    SideEffect offsetEffect();
    void shiftMeasurements(const std::vector<SharedMeasurement>& measurements, double seconds);

    QComboBox* measurements_;
    SearchButton* channelButton_;
    CompanionList* companions_;
    QCheckBox* freeOffset_;
    QuantityEntry* from_;
    QuantityEntry* until_;
    NumberList* unknowns_;
    QLabel* advice_;
    QLabel* outdated_;
    QAction* applyAction_;
    CalibrationView* view_;

    SharedMeasurement measurement_;
    std::optional<Channel> channel_;
    std::optional<CalibrationStudy> asked_;
};

} // namespace polhode::ui
