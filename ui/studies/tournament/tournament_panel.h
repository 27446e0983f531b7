#pragma once

#include "physics/analysis/tournament.h"
#include "ui/studies/study_panel.h"

#include <iosfwd>
#include <span>

class QAction;
class QLabel;
class QTableView;

namespace polhode::ui {

class BoutRow;
class RoundsModel;
class WinChart;
class WinTable;

/// Plays many rounds of the scene's match in the background, shows who wins how, and replays any
/// one of them. Opening another scene clears it.
class TournamentPanel : public StudyPanel {
    Q_OBJECT

public:
    explicit TournamentPanel(Document& document);

    std::span<const RoundResult> results() const;
    /// Whether the scene has since been edited in a way that could change the results.
    bool isOutdated() const;

    QAction* exportAction() const { return exportAction_; }
    /// The rows of `polhode-cli match`.
    void writeCsv(std::ostream& out) const;

private:
    void start() override;
    void showForm() override;
    void showResults() override;
    void clearStudy() override;

    void addControls();
    void setUpRoundsTable();
    /// Counts and lists the results as rounds or as matches, whichever were played.
    void followMatch();
    /// Gives the results the names and colours that the tops have now.
    void followNames();
    void choose(int round);
    void offerForOutdated(int round);
    void replay(int round);

    RoundsModel* model_;
    QAction* exportAction_ = nullptr;
    BoutRow* count_;

    QLabel* notice_;
    WinChart* chart_;
    WinTable* wins_;
    QTableView* rounds_;
};

} // namespace polhode::ui
