#include "ui/studies/tournament/tournament_panel.h"

#include "physics/analysis/round_rows.h"
#include "physics/run/run_alike.h"
#include "ui/document/document.h"
#include "ui/document/run.h"
#include "ui/kit/jobs/job_runner.h"
#include "ui/studies/stored_studies.h"
#include "ui/studies/study_part.h"
#include "ui/studies/tournament/rounds_model.h"
#include "ui/studies/tournament/win_chart.h"
#include "ui/studies/tournament/win_table.h"

#include <QAction>
#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QMessageBox>
#include <QPushButton>
#include <QSpinBox>

#include <numeric>
#include <utility>

namespace polhode::ui {

namespace {

/// Gives a win rate to within ten percentage points, in under a minute.
constexpr int usualTournamentRounds = 100;
/// About one night on a desktop. Larger tournaments should be sharded on the command line.
constexpr int mostTournamentRounds = 100'000;

} // namespace

TournamentPanel::TournamentPanel(Document& document)
    : StudyPanel(document, tr("Tournament"), tr("rounds")), model_(new RoundsModel(this)),
      count_(new QSpinBox), notice_(new QLabel), chart_(new WinChart), wins_(new WinTable),
      rounds_(new QTableView) {
    notice_->setObjectName("tournament-notice");
    notice_->setWordWrap(true);
    setUpRoundsTable();
    // Also while it is hidden, since the rounds can be exported from the menu.
    connect(&document, &Document::sceneChanged, this, &TournamentPanel::followNames);
    addControls();
    column().addWidget(notice_);
    column().addWidget(chart_);
    column().addWidget(wins_);
    column().addWidget(rounds_, 1);
    column().addStretch();

    addStudyPart(
        document.experiment(), "tournament", study(),
        {[this] {
             return count_->value() == usualTournamentRounds || !this->document().scene().match
                        ? Json()
                        : Json{{"rounds", count_->value()}};
         },
         [this](const Json& json) { count_->setValue(json.at("rounds")); },
         [this](const QString& file) { return storedRounds(this->document(), *model_, file); },
         [this](const Json& json) { restoreRounds(this->document(), json, *model_); }});
    showResults();
}

std::span<const RoundResult> TournamentPanel::results() const {
    return model_->results();
}

bool TournamentPanel::isOutdated() const {
    return study().state() != JobRunner::State::Idle &&
           !playAlike(model_->scene(), document().scene());
}

void TournamentPanel::writeCsv(std::ostream& out) const {
    CsvWriter csv(out);
    writeRoundHeadings(csv);
    for (const RoundResult& result : results()) {
        writeRound(model_->scene(), result, csv);
    }
}

void TournamentPanel::addControls() {
    count_->setObjectName("tournament-count");
    count_->setRange(1, mostTournamentRounds);
    count_->setValue(usualTournamentRounds);
    count_->setAccessibleName(tr("Rounds"));
    count_->setToolTip(tr("How many rounds to play. Four times as many halve the intervals"));
    QHBoxLayout* row = addStartRow("tournament-start",
                                   tr("Play the rounds on every core, each with its own launch"));
    row->insertWidget(0, new QLabel(tr("Rounds")));
    row->insertWidget(1, count_);
    exportAction_ = addExport(*row, "tournament-export", tr("Export Tournament as CSV…"),
                              tr("Save the table of rounds as CSV"));
}

void TournamentPanel::setUpRoundsTable() {
    showRunsIn(*rounds_, *model_, RoundsModel::sortRole, [this](int row) {
        choose(model_->index(row, RoundsModel::RoundColumn).data(RoundsModel::sortRole).toInt());
    });
    rounds_->setObjectName("tournament-rounds");
    rounds_->setAccessibleName(tr("Rounds played"));
    rounds_->setToolTip(tr("Click a round to replay it, or a heading to sort by it"));
    rounds_->sortByColumn(RoundsModel::RoundColumn, Qt::AscendingOrder);

    QHeaderView& header = *rounds_->horizontalHeader();
    header.setSectionResizeMode(QHeaderView::Fixed);
    header.setDefaultSectionSize(fontMetrics().horizontalAdvance(tr("Time (s)") + "   "));
    header.setSectionResizeMode(RoundsModel::WinnerColumn, QHeaderView::Stretch);
}

void TournamentPanel::start() {
    count_->interpretText();
    std::vector<int> rounds(static_cast<std::size_t>(count_->value()));
    std::iota(rounds.begin(), rounds.end(), 1);
    model_->restart(document().scene());
    study().start(count_->value(),
                  [scene = document().scene(), rounds = std::move(rounds),
                   model = model_](const JobOptions& options, const JobRunner::Deliver& deliver) {
                      playTournament(scene, rounds, options, [&](const RoundResult& result) {
                          deliver([model, result] { model->append(result); });
                      });
                  });
}

void TournamentPanel::clearStudy() {
    model_->restart({});
    count_->setValue(usualTournamentRounds);
}

void TournamentPanel::showForm() {
    followNames();
}

void TournamentPanel::followNames() {
    if (study().state() != JobRunner::State::Idle && !isOutdated()) {
        model_->dressAs(document().scene());
    }
}

void TournamentPanel::showResults() {
    const bool running = study().isRunning();
    const bool begun = study().state() != JobRunner::State::Idle;
    const bool hasMatch = document().scene().match.has_value();
    startButton().setEnabled(running || hasMatch);
    count_->setEnabled(!running);
    exportAction_->setEnabled(!results().empty());

    if (isOutdated()) {
        notice_->setText(tr("<b>The scene has changed.</b> These results are for it as it was."));
    } else if (!hasMatch) {
        notice_->setText(tr("This scene has no match. Choose <b>Run › Set Up Match</b> first."));
    } else {
        notice_->setText(tr("Each round scatters the launches as a hand would. Start, and then "
                            "click any round to watch it."));
    }
    notice_->setVisible(!begun || isOutdated());
    for (QWidget* part : std::initializer_list<QWidget*>{chart_, wins_, rounds_}) {
        part->setVisible(begun);
    }
    if (begun && model_->scene().match) {
        const TournamentSummary summary = summarise(model_->scene(), results());
        chart_->display(model_->scene(), summary);
        wins_->display(model_->scene(), summary);
    }
}

void TournamentPanel::choose(int round) {
    if (isOutdated()) {
        offerForOutdated(round);
    } else {
        replay(round);
    }
}

void TournamentPanel::offerForOutdated(int round) {
    auto* box = new QMessageBox(
        QMessageBox::Question, tr("Replay Round %1").arg(round),
        tr("The scene has changed since this tournament, so round %1 would go another way.\n\n"
           "You can restore the scene as it was played, which Undo takes back, or play the "
           "tournament again with the scene as it is.")
            .arg(round),
        QMessageBox::Yes | QMessageBox::Retry | QMessageBox::Cancel, this);
    box->setAttribute(Qt::WA_DeleteOnClose);
    QAbstractButton* restore = box->button(QMessageBox::Yes);
    restore->setText(tr("Restore and Replay"));
    connect(restore, &QAbstractButton::clicked, this, [this, round] {
        document().restore(tr("Restore the tournament's scene"), model_->scene(),
                           document().refusalAs(tr("The scene cannot be restored.")));
        replay(round);
    });
    QAbstractButton* again = box->button(QMessageBox::Retry);
    again->setText(tr("Play Again"));
    again->setEnabled(document().scene().match.has_value());
    connect(again, &QAbstractButton::clicked, this, &TournamentPanel::start);
    box->open();
}

void TournamentPanel::replay(int round) {
    document().run().setRound(round);
    document().run().play();
}

} // namespace polhode::ui
