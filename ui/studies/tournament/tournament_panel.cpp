#include "ui/studies/tournament/tournament_panel.h"

#include "physics/analysis/round_rows.h"
#include "physics/run/run_alike.h"
#include "ui/document/document.h"
#include "ui/document/run.h"
#include "ui/kit/jobs/job_progress.h"
#include "ui/kit/jobs/job_runner.h"
#include "ui/studies/forms/bout_row.h"
#include "ui/studies/stored_studies.h"
#include "ui/studies/study_part.h"
#include "ui/studies/study_table.h"
#include "ui/studies/tournament/rounds_model.h"
#include "ui/studies/tournament/win_chart.h"
#include "ui/studies/tournament/win_table.h"

#include <QAction>
#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QMessageBox>
#include <QPushButton>

#include <numeric>
#include <utility>

namespace polhode::ui {

TournamentPanel::TournamentPanel(Document& document)
    : StudyPanel(document, tr("Tournament"), tr("rounds")), model_(new RoundsModel(this)),
      count_(new BoutRow(document, reason(), "tournament", usualBouts)), notice_(new QLabel),
      chart_(new WinChart), wins_(new WinTable), rounds_(new QTableView) {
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
             return count_->isUsual() || !this->document().scene().match
                        ? Json()
                        : Json{{"rounds", count_->count()}};
         },
         [this](const Json& json) { count_->setCount(json.at("rounds")); },
         [this](const QString& file) { return storedRounds(this->document(), *model_, file); },
         [this](const Json& json) {
             restoreRounds(this->document(), json, *model_);
             followMatch();
         }});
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
    const Scene& scene = model_->scene();
    writeBoutHeadings(scene, csv);
    for (const Bout bout : boutsAmong(scene.match.value(), results())) {
        writeBout(scene, bout, csv);
    }
}

void TournamentPanel::addControls() {
    column().addWidget(count_);
    QHBoxLayout* row = addStartRow("tournament-start",
                                   tr("Play the rounds on every core, each with its own launch"));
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
    header.moveSection(RoundsModel::MatchColumn, 0);
}

void TournamentPanel::start() {
    count_->takeTyped();
    std::vector<int> bouts(static_cast<std::size_t>(count_->count()));
    std::iota(bouts.begin(), bouts.end(), 1);
    model_->restart(document().scene());
    followMatch();
    study().start(count_->count(),
                  [scene = document().scene(), bouts = std::move(bouts),
                   model = model_](const JobOptions& options, const JobRunner::Deliver& deliver) {
                      playTournament(scene, bouts, options, [&](Bout bout) {
                          deliver([model, rounds = std::vector(bout.begin(), bout.end())] {
                              for (const RoundResult& round : rounds) {
                                  model->append(round);
                              }
                          });
                      });
                  });
}

void TournamentPanel::followMatch() {
    const Match match = model_->scene().match.value_or(Match{});
    progress().setCounted(boutsNoun(match));
    rounds_->setColumnHidden(RoundsModel::MatchColumn, match.firstTo == 0);
}

void TournamentPanel::clearStudy() {
    model_->restart({});
    count_->clear();
}

void TournamentPanel::showForm() {
    count_->followScene();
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
        if (document().restore(tr("Restore the tournament's scene"), model_->scene(),
                               document().refusalAs(tr("The scene cannot be restored.")))) {
            replay(round);
        }
    });
    QAbstractButton* again = box->button(QMessageBox::Retry);
    again->setText(tr("Play Again"));
    again->setEnabled(document().scene().match.has_value());
    connect(again, &QAbstractButton::clicked, this, &TournamentPanel::start);
    box->open();
}

void TournamentPanel::replay(int round) {
    reason().attempt([&] {
        document().run().setRound(round);
        document().run().play();
    });
}

} // namespace polhode::ui
