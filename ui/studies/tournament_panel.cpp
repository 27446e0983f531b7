#include "ui/studies/tournament_panel.h"

#include "physics/analysis/round_rows.h"
#include "ui/document/document.h"
#include "ui/document/icons.h"
#include "ui/document/run.h"
#include "ui/studies/rounds_model.h"
#include "ui/studies/stored_studies.h"
#include "ui/studies/study_part.h"
#include "ui/studies/study_progress.h"
#include "ui/studies/study_runner.h"
#include "ui/studies/win_chart.h"
#include "ui/studies/win_table.h"

#include <QAction>
#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QMessageBox>
#include <QPushButton>
#include <QShortcut>
#include <QSortFilterProxyModel>
#include <QSpinBox>
#include <QToolButton>

#include <numeric>
#include <utility>

namespace polhode::ui {

namespace {

/// It tells a win rate to within ten points, in under a minute.
constexpr int usualTournamentRounds = 100;
/// A night's work for a desktop; more is for the command line's shards.
constexpr int mostTournamentRounds = 100'000;

} // namespace

TournamentPanel::TournamentPanel(Document& document, QWidget* parent)
    : QWidget(parent), document_(document), runner_(new StudyRunner(this)),
      model_(new RoundsModel(this)),
      exportAction_(new QAction(icon("export"), tr("Export Tournament as CSV…"), this)),
      count_(new QSpinBox), start_(new QPushButton), notice_(new QLabel), chart_(new WinChart),
      wins_(new WinTable), rounds_(new QTableView) {
    setAccessibleName(tr("Tournament"));
    notice_->setObjectName("tournament-notice");
    notice_->setWordWrap(true);
    setUpRoundsTable();

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 6, 6, 6);
    column->addLayout(makeControls());
    column->addWidget(new StudyProgress(*runner_, tr("rounds")));
    column->addWidget(notice_);
    column->addWidget(chart_);
    column->addWidget(wins_);
    column->addWidget(rounds_, 1);
    column->addStretch();
    setMinimumWidth(fontMetrics().horizontalAdvance('0') * 46); // room for names in both tables

    connect(runner_, &StudyRunner::progressed, this, &TournamentPanel::showResults);
    connect(&document, &Document::sceneChanged, this, &TournamentPanel::followScene);
    connect(&document, &Document::loaded, this, [this] {
        model_->restart({});
        runner_->clear();
        count_->setValue(usualTournamentRounds);
    });
    addStudyPart(document.experiment(), "tournament", *runner_,
                 {[this] {
                      return count_->value() == usualTournamentRounds || !document_.scene().match
                                 ? Json()
                                 : Json{{"rounds", count_->value()}};
                  },
                  [this](const Json& json) { count_->setValue(json.at("rounds")); },
                  [this](const QString& file) { return storedRounds(document_, *model_, file); },
                  [this](const Json& json) { restoreRounds(document_, json, *model_); }});
    showResults();
}

std::span<const RoundResult> TournamentPanel::results() const {
    return model_->results();
}

bool TournamentPanel::isOutdated() const {
    return runner_->state() != StudyRunner::State::Idle &&
           !playAlike(model_->scene(), document_.scene());
}

void TournamentPanel::writeCsv(std::ostream& out) const {
    CsvWriter csv(out);
    writeRoundHeadings(csv);
    for (const RoundResult& result : results()) {
        writeRound(model_->scene(), result, csv);
    }
}

QSize TournamentPanel::sizeHint() const {
    return QSize(24, 30) * fontMetrics().height();
}

QLayout* TournamentPanel::makeControls() {
    count_->setObjectName("tournament-count");
    count_->setRange(1, mostTournamentRounds);
    count_->setValue(usualTournamentRounds);
    count_->setAccessibleName(tr("Rounds"));
    count_->setToolTip(tr("How many rounds to play. Four times as many halve the intervals"));
    start_->setObjectName("tournament-start");
    connect(start_, &QPushButton::clicked, this, [this] {
        if (runner_->isRunning()) {
            runner_->cancel();
        } else {
            start();
        }
    });
    exportAction_->setObjectName("tournament-export");
    exportAction_->setIconText(tr("Export"));
    exportAction_->setToolTip(tr("Save the table of rounds as CSV"));
    auto* save = new QToolButton;
    save->setDefaultAction(exportAction_);
    save->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    save->setAutoRaise(true);

    auto* row = new QHBoxLayout;
    row->addWidget(new QLabel(tr("Rounds")));
    row->addWidget(count_);
    row->addWidget(start_);
    row->addStretch();
    row->addWidget(save);
    return row;
}

void TournamentPanel::setUpRoundsTable() {
    auto* sorted = new QSortFilterProxyModel(this);
    sorted->setSourceModel(model_);
    sorted->setSortRole(RoundsModel::sortRole);
    rounds_->setModel(sorted);
    rounds_->setObjectName("tournament-rounds");
    rounds_->setAccessibleName(tr("Rounds played"));
    rounds_->setToolTip(tr("Click a round to replay it, or a heading to sort by it"));
    styleStudyTable(*rounds_);
    rounds_->setSelectionBehavior(QAbstractItemView::SelectRows);
    rounds_->setSelectionMode(QAbstractItemView::SingleSelection);
    rounds_->setSortingEnabled(true);
    rounds_->sortByColumn(RoundsModel::RoundColumn, Qt::AscendingOrder);
    rounds_->viewport()->setCursor(Qt::PointingHandCursor);
    QHeaderView& header = *rounds_->horizontalHeader();
    header.setSectionResizeMode(QHeaderView::Fixed);
    header.setDefaultSectionSize(fontMetrics().horizontalAdvance(tr("Time (s)") + "   "));
    header.setSectionResizeMode(RoundsModel::WinnerColumn, QHeaderView::Stretch);
    connect(rounds_, &QTableView::clicked, this, &TournamentPanel::choose);
    new QShortcut(
        Qt::Key_Return, rounds_, this, [this] { choose(rounds_->currentIndex()); },
        Qt::WidgetShortcut);
}

void TournamentPanel::start() {
    count_->interpretText();
    std::vector<int> rounds(static_cast<std::size_t>(count_->value()));
    std::iota(rounds.begin(), rounds.end(), 1);
    model_->restart(document_.scene());
    runner_->start(count_->value(),
                   [scene = document_.scene(), rounds = std::move(rounds), model = model_](
                       const JobOptions& options, const StudyRunner::Deliver& deliver) {
                       playTournament(scene, rounds, options, [&](const RoundResult& result) {
                           deliver([model, result] { model->append(result); });
                       });
                   });
}

void TournamentPanel::followScene() {
    if (runner_->state() != StudyRunner::State::Idle && !isOutdated()) {
        model_->dressAs(document_.scene());
    }
    showResults();
}

void TournamentPanel::showResults() {
    const bool running = runner_->isRunning();
    const bool begun = runner_->state() != StudyRunner::State::Idle;
    const bool hasMatch = document_.scene().match.has_value();
    start_->setText(running ? tr("Cancel") : tr("Start"));
    start_->setToolTip(running ? tr("Stop, and keep the rounds that are finished")
                               : tr("Play the rounds on every core, each with its own launch"));
    start_->setEnabled(running || hasMatch);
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

void TournamentPanel::choose(const QModelIndex& index) {
    if (!index.isValid()) {
        return;
    }
    const int round =
        index.siblingAtColumn(RoundsModel::RoundColumn).data(RoundsModel::sortRole).toInt();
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
        document_.attempt(tr("The scene cannot be restored."), [&] {
            document_.edit(tr("Restore the tournament's scene"),
                           [this](Scene& scene) { scene = model_->scene(); });
        });
        replay(round);
    });
    QAbstractButton* again = box->button(QMessageBox::Retry);
    again->setText(tr("Play Again"));
    again->setEnabled(document_.scene().match.has_value());
    connect(again, &QAbstractButton::clicked, this, &TournamentPanel::start);
    box->open();
}

void TournamentPanel::replay(int round) {
    document_.setRound(round);
    document_.run().play();
}

} // namespace polhode::ui
