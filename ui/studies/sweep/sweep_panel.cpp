#include "ui/studies/sweep/sweep_panel.h"

#include "physics/analysis/sweep_table.h"
#include "physics/core/error.h"
#include "physics/io/csv_writer.h"
#include "physics/run/run_alike.h"
#include "physics/scene/lesson.h"
#include "ui/document/display_units.h"
#include "ui/document/document.h"
#include "ui/document/run.h"
#include "ui/inspector/fields/stop_entry.h"
#include "ui/kit/jobs/job_runner.h"
#include "ui/kit/presentation.h"
#include "ui/kit/quantity_entry.h"
#include "ui/kit/reason_label.h"
#include "ui/kit/typing.h"
#include "ui/studies/forms/bout_row.h"
#include "ui/studies/forms/measure_list.h"
#include "ui/studies/forms/number_list.h"
#include "ui/studies/stored_studies.h"
#include "ui/studies/study_part.h"
#include "ui/studies/sweep/column_list.h"
#include "ui/studies/sweep/sweep_fit.h"
#include "ui/studies/sweep/sweep_model.h"
#include "ui/studies/sweep/sweep_view.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

#include <algorithm>
#include <numeric>
#include <utility>

namespace polhode::ui {

namespace {

/// Larger sweeps should be sharded on the command line.
constexpr std::size_t mostSweepRunsInWindow = 100'000;

} // namespace

SweepPanel::SweepPanel(Document& document)
    : StudyPanel(document, tr("Sweep")), model_(new SweepModel(document, this)),
      axes_(new NumberList(document, NumberList::Ends::Steps, reason())),
      measures_(new MeasureList(document, reason())),
      columns_(new ColumnList(reason(), [this](const auto& columns) { takeColumns(columns); })),
      stop_(new StopEntry(document,
                          [this, &document](const auto& change) {
                              return reason().attempt([&] {
                                  document.edit(tr("Change the stop"), change, throwRefusal);
                              });
                          })),
      from_(new QuantityEntry(tr("From"),
                              tr("The measures leave out the time before this, such as a start-up"),
                              reason())),
      duration_(new QuantityEntry(tr("Duration"), tr("How long each run lasts"), reason())),
      bouts_(new BoutRow(document, reason(), "sweep", usualBouts, tr("for each value"))),
      notice_(plainLabel()), view_(new SweepView(*model_, document.units())) {
    notice_->setObjectName("sweep-notice");
    notice_->setWordWrap(true);
    column().addWidget(axes_);
    column().addWidget(measures_);
    column().addWidget(columns_);
    addStopRow();
    column().addWidget(bouts_);
    addControls();
    column().addWidget(notice_);
    column().addWidget(view_, 1);
    column().addStretch();
    connect(&document.units(), &DisplayUnits::changed, this, [this] {
        model_->relabel();
        view_->listColumns();
    });
    connect(view_, &SweepView::chosen, this, &SweepPanel::open);
    connect(&view_->fit(), &SweepFit::changed, this,
            [&document] { document.experiment().setModified(); });
    connect(measures_, &MeasureList::changed, this, &SweepPanel::showNeededParts);
    showNeededParts();
    registerWithExperiment();
}

void SweepPanel::registerWithExperiment() {
    const auto saveForm = [this] {
        const Json axes = axes_->stored();
        return axes.is_null() ? Json()
                              : Json{{"vary", axes},
                                     {"measure", measures_->stored()},
                                     {"columns", storedColumns(columns_->columns())},
                                     {"from", storedNumber(from_->accepted())},
                                     {"duration", storedNumber(duration_->accepted())},
                                     {"bouts", bouts_->count()},
                                     {"fit", view_->fit().stored()}};
    };
    const auto restoreForm = [this](const Json& json) {
        axes_->restore(json.at("vary"));
        measures_->restore(json.at("measure"));
        duration_->setQuantity(numberIn(json.at("duration")));
        from_->setQuantity(numberIn(json.value("from", Json())));
        bouts_->setCount(json.value("bouts", usualBouts));
        columns_->setColumns(columnsIn(json));
        view_->fit().restore(json.value("fit", Json()));
    };
    addStudyPart(document().experiment(), "sweep", study(),
                 {saveForm, restoreForm,
                  [this](const QString& file) {
                      Json json = storedSweep(document(), *model_, file);
                      view_->storeIn(json);
                      return json;
                  },
                  [this](const Json& json) {
                      restoreSweep(document(), json, *model_);
                      view_->restoreFrom(json);
                  }});
}

std::span<const SweepRow> SweepPanel::results() const {
    return model_->rows();
}

bool SweepPanel::isOutdated() const {
    if (results().empty()) {
        return false;
    }
    // Setting a top's total mass twice rounds differently from setting it once, so also compare
    // with the opened run directly.
    const SweepStudy& swept = model_->study();
    const std::optional<std::size_t> opened = view_->marked();
    return !presentSceneAs(0) &&
           !(opened && playAlike(document().scene(), sceneOfRun(swept.scene, swept.plan, *opened)));
}

void SweepPanel::writeCsv(std::ostream& out) const {
    CsvWriter csv(out);
    model_->table().writeHeadings(csv);
    for (const SweepRow& row : results()) {
        model_->table().writeRow(row, csv);
    }
}

void SweepPanel::addStopRow() {
    stop_->setObjectName("sweep-stop");
    stop_->setToolTip(tr("Each run ends when this turns true, and a final value is the one then.\n"
                         "It is the world's own, so the window pauses there too."));
    connect(stop_, &Entry::settled, stop_, &StopEntry::refresh);
    auto* row = new QHBoxLayout;
    auto* label = new QLabel(tr("Stop when"));
    partsOfRun_ << label << stop_;
    row->addWidget(label);
    row->addWidget(stop_, 1);
    column().addLayout(row);
}

void SweepPanel::addControls() {
    from_->setObjectName("sweep-from");
    from_->setEmptyText("0");
    duration_->setObjectName("sweep-duration");
    duration_->setQuantity(SweepPlan{}.duration);
    for (QuantityEntry* time : {from_, duration_}) {
        time->setUnit(siUnit(Dimension::Time));
        time->setFixedWidth(4 * fontMetrics().height());
        time->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    }
    QHBoxLayout* row =
        addStartRow("sweep-start", tr("Run every combination of the values, on every core"));
    const QList<QWidget*> span{new QLabel(tr("From")), from_, new QLabel(tr("to")), duration_};
    for (int i = 0; i < span.size(); ++i) {
        row->insertWidget(i, span[i]);
    }
    partsOfRun_ << span;
    exportAction_ = addExport(*row, "sweep-export", tr("Export Sweep as CSV…"),
                              tr("Save the table of runs as CSV, in SI units"));
}

void SweepPanel::showNeededParts() {
    bouts_->setVisible(measures_->hasWinRate());
    for (QWidget* part : partsOfRun_) {
        part->setVisible(measures_->needsRun() || !measures_->hasWinRate());
    }
}

SweepPlan SweepPanel::planOfForm() {
    return {axes_->axes(),
            measures_->measures(),
            duration_->requiredQuantity(),
            from_->quantity().value_or(0),
            columns_->columns(),
            bouts_->count()};
}

// A finished sweep gains the columns at once, if it has the measures that they name. Otherwise they
// are checked against the form, for the next sweep.
void SweepPanel::takeColumns(const std::vector<Calculation>& columns) {
    const bool grows = columns.size() > columns_->columns().size();
    try {
        if (!results().empty()) {
            model_->recalculate(columns);
            document().experiment().setModified();
            view_->listColumns(grows);
            return;
        }
    } catch (const InputError&) {
        if (measures_->measures() == model_->study().plan.measures) {
            throw;
        }
    }
    SweepPlan plan = planOfForm();
    plan.columns = columns;
    const SweepTable trial(document().scene(), plan); // throws if a formula is wrong
}

void SweepPanel::start() {
    bouts_->takeTyped();
    commitTyping();
    SweepPlan plan = planOfForm();
    if (plan.duration <= 0) {
        throw InputError("", tr("The duration must be above 0").toStdString());
    }
    try {
        checkSweep(document().scene(), plan);
    } catch (const InputError& error) { // the label omits the error's place, so put it in the text
        throw InputError("", tr("Cannot start: %1").arg(error.what()).toStdString());
    }
    const std::size_t count = runCountOf(plan);
    if (count > mostSweepRunsInWindow) {
        throw InputError("", tr("That is %1 runs; more than %2 are for polhode-cli sweep")
                                 .arg(count)
                                 .arg(mostSweepRunsInWindow)
                                 .toStdString());
    }
    std::vector<std::size_t> indices(count);
    std::iota(indices.begin(), indices.end(), 0);
    const bool hasNewColumns = plan.columns != model_->study().plan.columns;
    model_->restart({document().scene(), plan, axes_->numbers()});
    axes_->keep();
    view_->restart();
    view_->listColumns(hasNewColumns && !plan.columns.empty());
    study().start(static_cast<int>(count),
                  [scene = document().scene(), plan = std::move(plan), indices = std::move(indices),
                   model = model_](const JobOptions& options, const JobRunner::Deliver& deliver) {
                      runSweep(scene, plan, indices, options, [&](const SweepRow& row) {
                          deliver([model, row] { model->append(row); });
                      });
                  });
}

void SweepPanel::showForm() {
    const Scene& scene = document().scene();
    std::vector<LabelledNumber> likely;
    if (const std::vector<Id> sliders = slidersOf(scene); !sliders.empty()) {
        likely = numbersOf(scene, sliders.front());
        std::erase_if(likely, [](const LabelledNumber& number) { return number.keys != "value"; });
    }
    axes_->suggest(likely);
    bouts_->followScene();
    stop_->refresh();
    stop_->setEnabled(!isLocked(scene));
    axes_->followScene();
    measures_->followScene();
}

void SweepPanel::showResults() {
    const bool begun = study().state() != JobRunner::State::Idle;
    const bool outdated = isOutdated();
    exportAction_->setEnabled(!results().empty());
    notice_->setText(outdated ? tr("The scene has changed. These results are for it as it was, and "
                                   "opening a run restores that, which Undo takes back.")
                              : tr("Add a property, and the scene is run for each of its values. "
                                   "Then click any run to watch it."));
    notice_->setVisible(!begun || outdated);
    view_->setVisible(begun);
    view_->showRuns(study().isRunning());
}

void SweepPanel::clearStudy() {
    model_->restart({});
    view_->restart();
    axes_->clear();
    measures_->clear();
    columns_->setColumns({});
    from_->setQuantity({});
    duration_->setQuantity(SweepPlan{}.duration);
    bouts_->clear();
    view_->fit().restore({});
}

/// The present scene with a run's values, so that newer names and colours are kept. Absent if that
/// scene would not reproduce the run.
std::optional<Scene> SweepPanel::presentSceneAs(std::size_t run) const {
    const SweepStudy& swept = model_->study();
    try {
        Scene scene = withValues(document().scene(), swept.numbers, results()[run].values);
        const bool alike = playAlike(scene, sceneOfRun(swept.scene, swept.plan, run));
        return alike ? std::optional(std::move(scene)) : std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

void SweepPanel::open(std::size_t run) {
    reason().attempt([&] {
        const SweepStudy& swept = model_->study();
        Scene wanted = presentSceneAs(run).value_or(sceneOfRun(swept.scene, swept.plan, run));
        view_->mark(run);
        document().restore(tr("Open run %1 of the sweep").arg(run + 1), std::move(wanted),
                           throwRefusal);
        document().run().setRound(0);
        document().run().play();
    });
}

} // namespace polhode::ui
