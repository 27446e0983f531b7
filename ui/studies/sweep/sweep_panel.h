#pragma once

#include "physics/analysis/sweep.h"
#include "ui/studies/study_panel.h"

#include <iosfwd>
#include <optional>

class QLabel;

namespace polhode::ui {

class BoutRow;
class ColumnList;
class MeasureList;
class NumberList;
class QuantityEntry;
class StopEntry;
class SweepModel;
class SweepView;

/// Runs the scene for every combination of some properties' values, in the background, and charts
/// what was measured. A click opens a run, as one undo step.
class SweepPanel : public StudyPanel {
    Q_OBJECT

public:
    explicit SweepPanel(Document& document);

    std::span<const SweepRow> results() const;
    /// Whether the scene has since been edited in anything but the swept properties.
    bool isOutdated() const;

    QAction* exportAction() const { return exportAction_; }
    /// The rows of `polhode-cli sweep`.
    void writeCsv(std::ostream& out) const;

private:
    void start() override;
    void showForm() override;
    void showResults() override;
    void clearStudy() override;

    void registerWithExperiment();
    SweepPlan planOfForm();
    void takeColumns(const std::vector<Calculation>& columns);
    void addStopRow();
    void addControls();
    void showNeededParts();
    std::optional<Scene> presentSceneAs(std::size_t run) const;
    void open(std::size_t run);

    SweepModel* model_;
    NumberList* axes_;
    MeasureList* measures_;
    ColumnList* columns_;
    StopEntry* stop_;
    QuantityEntry* from_;
    QuantityEntry* duration_;
    BoutRow* bouts_;
    QList<QWidget*> partsOfRun_; ///< those of the form that a win rate has no use for
    QAction* exportAction_ = nullptr;
    QLabel* notice_;
    SweepView* view_;
};

} // namespace polhode::ui
