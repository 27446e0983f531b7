#pragma once

#include "physics/analysis/tournament.h"

#include <QWidget>

#include <iosfwd>
#include <span>

class QAction;
class QLabel;
class QPushButton;
class QSpinBox;
class QTableView;

namespace polhode::ui {

class Document;
class RoundsModel;
class StudyRunner;
class WinChart;
class WinTable;

/// Plays many rounds of the scene's match in the background, shows who wins how, and replays any
/// one of them. Opening another scene clears it.
class TournamentPanel : public QWidget {
    Q_OBJECT

public:
    explicit TournamentPanel(Document& document, QWidget* parent = nullptr);

    const StudyRunner& runner() const { return *runner_; }
    std::span<const RoundResult> results() const;
    /// The scene has been edited since the results were played, so its rounds go another way.
    bool isOutdated() const;

    QAction* exportAction() const { return exportAction_; }
    /// The rows of `polhode-cli match`.
    void writeCsv(std::ostream& out) const;

    QSize sizeHint() const override;

private:
    QLayout* makeControls();
    void setUpRoundsTable();
    void start();
    void followScene();
    void showResults();
    void choose(const QModelIndex& index);
    void offerForOutdated(int round);
    void replay(int round);

    Document& document_;
    StudyRunner* runner_;
    RoundsModel* model_;
    QAction* exportAction_;
    QSpinBox* count_;
    QPushButton* start_;
    QLabel* notice_;
    WinChart* chart_;
    WinTable* wins_;
    QTableView* rounds_;
};

} // namespace polhode::ui
