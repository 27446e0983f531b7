#include "ui/studies/round_robin/round_robin_panel.h"

#include "physics/analysis/round_rows.h"
#include "physics/scene/formula/formula_edits.h"
#include "ui/document/colors.h"
#include "ui/document/document.h"
#include "ui/document/run.h"
#include "ui/kit/jobs/job_progress.h"
#include "ui/kit/jobs/job_runner.h"
#include "ui/kit/presentation.h"
#include "ui/kit/reason_label.h"
#include "ui/studies/forms/bout_row.h"
#include "ui/studies/round_robin/cross_table.h"
#include "ui/studies/round_robin/entrant_list.h"
#include "ui/studies/stored_studies.h"
#include "ui/studies/study_part.h"
#include "ui/studies/tournament/win_chart.h"

#include <QAction>
#include <QBoxLayout>
#include <QEvent>
#include <QPushButton>

#include <numeric>

namespace polhode::ui {
namespace {

constexpr int entrantLinesInSight = 9;

/// The fixture's scene, with its tops under the entrants' names.
Scene sceneToWatch(const RoundRobin& plan, const Fixture& fixture) {
    const Scene played = sceneOfFixture(plan, fixture);
    Scene scene = played;
    for (Top& top : scene.tops) {
        top.name.clear();
    }
    for (std::size_t side = 0; const std::size_t entrant : fixture.sides) {
        scene.tops.at(side++).name = uniqueName(scene, plan.entrants[entrant].name);
    }
    followFormulas(played, scene);
    return scene;
}

} // namespace

RoundRobinPanel::RoundRobinPanel(Document& document)
    : StudyPanel(document, tr("Round Robin"), tr("rounds")), entrants_(new EntrantList(document)),
      count_(new BoutRow(document, reason(), "round-robin", usualBoutsOfPair, tr("for each pair"))),
      notice_(plainLabel()), chart_(new WinChart), table_(new CrossTable) {
    entrants_->setFixedHeight(entrantLinesInSight * (fontMetrics().height() + 2));
    notice_->setObjectName("round-robin-notice");
    notice_->setWordWrap(true);
    column().addWidget(entrants_);
    column().addWidget(count_);
    QHBoxLayout* row = addStartRow("round-robin-start", tr("Play every pair, on every core"));
    exportAction_ = addExport(*row, "round-robin-export", tr("Export Round Robin as CSV…"),
                              tr("Save every round or match as CSV"));
    column().addWidget(notice_);
    column().addWidget(table_);
    column().addWidget(chart_);
    column().addStretch();
    connect(table_, &CrossTable::chosen, this, [this](std::size_t own, std::size_t rival) {
        reason().attempt([&] { replay(own, rival); });
    });
    registerWithExperiment();
}

void RoundRobinPanel::registerWithExperiment() {
    addStudyPart(
        document().experiment(), "round_robin", study(),
        {[this] {
             const Json ticks = entrants_->stored();
             return count_->isUsual() && ticks.is_null()
                        ? Json()
                        : Json{{"bouts", count_->count()}, {"ticks", ticks}};
         },
         [this](const Json& json) {
             count_->setCount(json.at("bouts"));
             entrants_->restore(json.at("ticks"));
         },
         [this](const QString& file) { return storedRoundRobin(document(), results_, file); },
         [this](const Json& json) {
             results_ = roundRobinIn(document(), json);
             progress().setCounted(boutsNoun(results_.plan.arena.match.value()));
         }});
}

void RoundRobinPanel::writeCsv(std::ostream& out) const {
    CsvWriter csv(out);
    writeFixtureHeadings(results_.plan, csv);
    for (std::size_t i = 0; i < results_.played.size(); ++i) {
        writeFixture(results_.plan, fixtureAt(results_.plan, i), results_.played[i], csv);
    }
}

bool RoundRobinPanel::event(QEvent* event) {
    // The user may be back from the workshop, with a new top in the library.
    if (event->type() == QEvent::WindowActivate) {
        refresh();
    }
    return StudyPanel::event(event);
}

void RoundRobinPanel::start() {
    count_->takeTyped();
    RoundRobin plan{.arena = document().scene(), .boutsOfPair = count_->count()};
    for (const CatalogueEntry& entry : entrants_->ticked()) {
        plan.enter(entry.name, entry.top);
    }
    std::vector<std::size_t> fixtures(fixtureCountOf(plan));
    std::iota(fixtures.begin(), fixtures.end(), 0);
    Scene roster; // of two that look alike, the later takes another colour
    for (const Top& entrant : plan.entrants) {
        roster.tops.push_back(entrant);
        giveOwnColors(roster, std::array{entrant.id});
    }
    plan.entrants = roster.tops;

    results_ = RoundRobinStudy(plan);
    progress().setCounted(boutsNoun(plan.arena.match.value()));
    const auto count = static_cast<int>(fixtures.size());
    study().start(
        count, [plan = std::move(plan), fixtures = std::move(fixtures),
                results = &results_](const JobOptions& options, const JobRunner::Deliver& deliver) {
            playRoundRobin(plan, fixtures, options, [&](const Fixture& /*fixture*/, Bout bout) {
                deliver([results, rounds = std::vector(bout.begin(), bout.end())] {
                    results->add(rounds);
                });
            });
        });
}

void RoundRobinPanel::clearStudy() {
    results_ = RoundRobinStudy();
    count_->clear();
    entrants_->restore({});
}

void RoundRobinPanel::showForm() {
    entrants_->refresh();
    count_->followScene();
}

void RoundRobinPanel::showResults() {
    const bool running = study().isRunning();
    const bool begun = study().state() != JobRunner::State::Idle;
    const Scene& scene = document().scene();
    startButton().setEnabled(running || scene.match);
    count_->setEnabled(!running);
    entrants_->setEnabled(!running);
    exportAction_->setEnabled(!results_.played.empty());
    if (!entrants_->fault().isEmpty()) {
        notice_->setText(tr("Your library cannot be read.\n%1").arg(entrants_->fault()));
    } else if (!scene.match) {
        notice_->setText(tr("This scene has no match. Choose Run › Set Up Match first."));
    } else {
        notice_->setText(tr("Each pair plays in this stadium, and takes turns at the launches of "
                            "%1 and %2.")
                             .arg(QString::fromStdString(scene.tops[0].name),
                                  QString::fromStdString(scene.tops[1].name)));
    }
    notice_->setVisible(!begun || !entrants_->fault().isEmpty());
    table_->setVisible(begun);
    chart_->setVisible(begun);
    table_->display(results_);
    TournamentSummary ranked;
    for (const std::size_t entrant : results_.table.ranking()) {
        ranked.tops.push_back(results_.table.overall.tops[entrant]);
    }
    chart_->display({.tops = results_.plan.entrants}, ranked);
}

void RoundRobinPanel::replay(std::size_t own, std::size_t rival) {
    const RoundRobin& plan = results_.plan;
    std::optional<std::size_t> shown;
    for (std::size_t i = 0; i < results_.played.size(); ++i) {
        if (!std::ranges::is_permutation(fixtureAt(plan, i).sides, std::array{own, rival})) {
            continue;
        }
        const bool isWon = winnerOf(*plan.arena.match, results_.played[i]) == plan.entrants[own].id;
        shown = isWon ? i : shown.value_or(i);
        if (isWon) {
            break;
        }
    }
    if (shown) {
        const int round = results_.played[*shown].front().round;
        document().restore(tr("Watch a pair of the round robin"),
                           sceneToWatch(plan, fixtureAt(plan, *shown)), throwRefusal);
        document().run().setRound(round);
        document().run().play();
    }
}

} // namespace polhode::ui
