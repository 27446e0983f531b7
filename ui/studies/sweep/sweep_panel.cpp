#include "ui/studies/sweep/sweep_panel.h"

#include "physics/analysis/sweep_rows.h"
#include "physics/core/error.h"
#include "physics/run/run_alike.h"
#include "ui/document/display_units.h"
#include "ui/document/document.h"
#include "ui/document/run.h"
#include "ui/kit/jobs/job_runner.h"
#include "ui/kit/presentation.h"
#include "ui/kit/quantity_entry.h"
#include "ui/kit/reason_label.h"
#include "ui/studies/forms/measure_list.h"
#include "ui/studies/forms/number_list.h"
#include "ui/studies/stored_studies.h"
#include "ui/studies/study_part.h"
#include "ui/studies/sweep/sweep_model.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QHeaderView>
#include <QPushButton>
#include <QSortFilterProxyModel>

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
      duration_(new QuantityEntry(tr("Duration"), tr("How long each run lasts"), reason())),

      notice_(plainLabel()), plotted_(new QComboBox), against_(new QComboBox),
      plot_(new FigurePlot), table_(new QTableView), results_(makeResults()) {
    notice_->setObjectName("sweep-notice");
    notice_->setWordWrap(true);
    column().addWidget(axes_);
    column().addWidget(measures_);
    addControls();
    column().addWidget(notice_);
    column().addWidget(results_, 1);
    column().addStretch();
    connect(&document.units(), &DisplayUnits::changed, this, [this] {
        model_->relabel();
        listColumns();
    });
    registerWithExperiment();
}

void SweepPanel::registerWithExperiment() {
    const auto saveForm = [this] {
        const Json axes = axes_->stored();
        return axes.is_null() ? Json()
                              : Json{{"vary", axes},
                                     {"measure", measures_->stored()},
                                     {"duration", storedNumber(duration_->accepted())}};
    };
    const auto restoreForm = [this](const Json& json) {
        axes_->restore(json.at("vary"));
        measures_->restore(json.at("measure"));
        duration_->setQuantity(numberIn(json.at("duration")));
    };
    addStudyPart(document().experiment(), "sweep", study(),
                 {saveForm, restoreForm,
                  [this](const QString& file) { return storedSweep(document(), *model_, file); },
                  [this](const Json& json) {
                      restoreSweep(document(), json, *model_);
                      table_->sortByColumn(-1, Qt::AscendingOrder);
                      listColumns();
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
    return !presentSceneAs(0) &&
           !(opened_ &&
             playAlike(document().scene(), sceneOfRun(swept.scene, swept.plan, *opened_)));
}

void SweepPanel::writeCsv(std::ostream& out) const {
    CsvWriter csv(out);
    writeSweepHeadings(model_->study().scene, model_->study().plan, csv);
    for (const SweepRow& row : results()) {
        writeSweepRow(row, csv);
    }
}

void SweepPanel::addControls() {
    duration_->setObjectName("sweep-duration");
    duration_->setUnit(siUnit(Dimension::Time));
    duration_->setQuantity(SweepPlan{}.duration);
    duration_->setFixedWidth(5 * fontMetrics().height());
    duration_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    QHBoxLayout* row =
        addStartRow("sweep-start", tr("Run every combination of the values, on every core"));
    row->insertWidget(0, new QLabel(tr("Duration")));
    row->insertWidget(1, duration_);
    exportAction_ = addExport(*row, "sweep-export", tr("Export Sweep as CSV…"),
                              tr("Save the table of runs as CSV, in SI units"));
}

QWidget* SweepPanel::makeResults() {
    plotted_->setObjectName("sweep-plotted");
    plotted_->setAccessibleName(tr("Measure to chart"));
    against_->setObjectName("sweep-against");
    against_->setAccessibleName(tr("Property to chart it against"));
    auto* choices = new QHBoxLayout;
    for (QComboBox* box : {plotted_, against_}) {
        box->setToolTip(box->accessibleName());
        box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        connect(box, &QComboBox::activated, this, &SweepPanel::showPlot);
        choices->addWidget(box, 1);
    }
    choices->insertWidget(1, new QLabel(tr("against")));
    plot_->setAccessibleName(tr("Chart of the sweep"));
    plot_->setToolTip(tr("Each point is a run. Click one to open it"));
    connect(plot_, &FigurePlot::chosen, this, &SweepPanel::open);
    setUpTable();

    auto* holder = new QWidget;
    auto* stack = new QVBoxLayout(holder);
    stack->setContentsMargins({});
    stack->setSpacing(4);
    stack->addLayout(choices);
    stack->addWidget(plot_, 3);
    stack->addWidget(table_, 2);
    return holder;
}

void SweepPanel::setUpTable() {
    sorted_ = showRunsIn(*table_, *model_, SweepModel::sortRole,
                         [this](int row) { open(static_cast<std::size_t>(row)); });
    table_->setObjectName("sweep-runs");
    table_->setAccessibleName(tr("Runs of the sweep"));
    table_->setToolTip(tr("Click a run to open it, or a heading to sort by it"));

    table_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    table_->setMinimumHeight(8 * fontMetrics().height());
    QHeaderView& header = *table_->horizontalHeader();
    header.setSectionResizeMode(QHeaderView::Stretch);
    header.setMinimumSectionSize(7 * fontMetrics().height());
    header.setFixedHeight(3 * fontMetrics().height() + 6); // the headings wrap
}

void SweepPanel::start() {
    SweepPlan plan{axes_->axes(), measures_->measures(), duration_->requiredQuantity()};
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
    opened_.reset();
    model_->restart({document().scene(), plan, axes_->numbers()});
    table_->sortByColumn(-1, Qt::AscendingOrder);
    listColumns();
    study().start(static_cast<int>(count),
                  [scene = document().scene(), plan = std::move(plan), indices = std::move(indices),
                   model = model_](const JobOptions& options, const JobRunner::Deliver& deliver) {
                      runSweep(scene, plan, indices, options, [&](const SweepRow& row) {
                          deliver([model, row] { model->append(row); });
                      });
                  });
}

void SweepPanel::listColumns() {
    const auto list = [this](QComboBox& box, std::size_t first, std::size_t count) {
        const QString before = box.currentText();
        box.clear();
        for (std::size_t i = 0; i < count; ++i) {
            box.addItem(model_->title(first + i));
        }
        box.setCurrentIndex(std::max(box.findText(before), 0));
    };
    const SweepPlan& plan = model_->study().plan;
    list(*against_, 0, plan.axes.size());
    list(*plotted_, plan.axes.size(), plan.measures.size());
    showPlot();
}

void SweepPanel::showForm() {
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
    results_->setVisible(begun);
    showPlot();
}

void SweepPanel::showPlot() {
    if (against_->count() > 0) {
        plot_->display(model_->figure(static_cast<std::size_t>(against_->currentIndex()),
                                      static_cast<std::size_t>(plotted_->currentIndex())));
        plot_->mark(opened_);
    }
}

void SweepPanel::clearStudy() {
    opened_.reset();
    model_->restart({});
    listColumns();
    axes_->clear();
    measures_->clear();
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
        opened_ = run;
        document().restore(tr("Open run %1 of the sweep").arg(run + 1), std::move(wanted),
                           throwRefusal);
        document().run().setRound(0);
        document().run().play();
    });
    table_->setCurrentIndex(sorted_->mapFromSource(model_->index(static_cast<int>(run), 0)));
    plot_->mark(opened_);
}

} // namespace polhode::ui
