#pragma once

#include "ui/studies/round_robin/round_robin_study.h"
#include "ui/studies/study_panel.h"

#include <iosfwd>

class QLabel;

namespace polhode::ui {

class BoutRow;
class CrossTable;
class EntrantList;
class WinChart;

/// Plays any set of tops against each other in the scene's stadium, in the background, and ranks
/// them. A click puts a pair into the scene, as one undo step, and replays one of their rounds.
class RoundRobinPanel : public StudyPanel {
    Q_OBJECT

public:
    explicit RoundRobinPanel(Document& document);

    const RoundRobinStudy& results() const { return results_; }

    QAction* exportAction() const { return exportAction_; }
    /// The rows of `polhode-cli round-robin`.
    void writeCsv(std::ostream& out) const;

protected:
    bool event(QEvent* event) override;

private:
    void start() override;
    void showForm() override;
    void showResults() override;
    void clearStudy() override;

    void registerWithExperiment();
    /// Shows the first bout that `own` won against `rival`, or else their first.
    void replay(std::size_t own, std::size_t rival);

    RoundRobinStudy results_;
    EntrantList* entrants_;
    BoutRow* count_;
    QAction* exportAction_ = nullptr;
    QLabel* notice_;
    WinChart* chart_;
    CrossTable* table_;
};

} // namespace polhode::ui
