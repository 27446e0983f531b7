#include "ui/charts/fit/fit_panel.h"

#include "physics/scene/things.h"
#include "ui/charts/chart.h"
#include "ui/document/display_units.h"
#include "ui/document/document.h"
#include "ui/document/experiment/experiment.h"
#include "ui/document/experiment/measurements.h"
#include "ui/document/experiment/stored.h"
#include "ui/document/run.h"
#include "ui/kit/fit_report.h"
#include "ui/kit/shown_text.h"

#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QFormLayout>
#include <QGuiApplication>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>

#include <algorithm>
#include <utility>

namespace polhode::ui {

namespace {

constexpr QColor glitchColor(226, 60, 50);

template <class Widget>
Widget* fitControl(Widget* widget, const char* name, const QString& title, const QString& tip) {
    widget->setObjectName(name);
    widget->setAccessibleName(title);
    widget->setToolTip(tip);
    return widget;
}

QLabel* resultLabel(const QString& text = {}, bool wraps = false) {
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setWordWrap(wraps);
    return label;
}

/// Measurements first, the newest foremost.
std::vector<const Curve*> fittableCurves(const Chart& chart) {
    const Drawing drawing = chart.drawing();
    std::vector<const Curve*> curves;
    for (const Curve* curve : drawing.curves) {
        if (curve->kind == CurveKind::Measured) {
            curves.insert(curves.begin(), curve);
        } else if (!drawing.stacked &&
                   (curve->kind == CurveKind::Live || curve->kind == CurveKind::Kept)) {
            curves.push_back(curve);
        }
    }
    return curves;
}

std::vector<Curve> curvesShowing(const FitOutcome& outcome, const Curve& fitted) {
    std::vector<Curve> curves{
        {{.kind = CurveKind::Fitted}, FitPanel::tr("fit"), QPen(Qt::black, 1.2), fitted.unit}};
    if (fitted.against) {
        const Series& points = outcome.fitted.series();
        for (std::size_t index = 0; index < points.size(); ++index) {
            curves.front().path.add(0, points.x[index], points.y[index]);
        }
    } else {
        curves.front().envelope = outcome.fitted;
    }
    if (!outcome.fit->outliers.empty()) {
        curves.push_back({{.kind = CurveKind::Glitches},
                          FitPanel::tr("glitches"),
                          QPen(glitchColor, 1.4),
                          fitted.unit,
                          outcome.glitches});
    }
    return curves;
}

} // namespace

FitPanel::FitPanel(Document& document, QWidget* parent)
    : QWidget(parent), document_(document),
      source_(fitControl(new QComboBox, "fit-source", tr("Curve"), tr("The curve to fit"))),
      model_(fitControl(new QComboBox, "fit-model", tr("Model"), tr("The law to fit to it"))),
      keepAll_(fitControl(new QCheckBox(tr("Keep all")), "fit-keep-all", tr("Keep all points"),
                          tr("Do not set a sensor's glitches aside"))),
      again_(fitControl(new QPushButton(tr("Fit Again")), "fit-again", tr("Fit again"),
                        tr("Fit between the cursors, or else what is in sight now"))),
      copy_(fitControl(new QPushButton(tr("Copy")), "fit-copy", tr("Copy"),
                       tr("Copy the result as text"))),
      summary_(resultLabel({}, true)), rows_(new QFormLayout), scope_(resultLabel({}, true)),
      residuals_(fitControl(
          new Plot, "fit-residuals", tr("Residuals"),
          tr("The points less the fit. A pattern means that the model misses something"))) {
    setAccessibleName(tr("Fit"));
    summary_->setObjectName("fit-summary");
    for (const FitModel model : fitModels()) {
        model_->addItem(FitReport::nameOf(model));
        model_->setItemData(model_->count() - 1, FitReport::equationOf(model), Qt::ToolTipRole);
    }
    arrange();

    for (QComboBox* choice : {source_, model_}) {
        connect(choice, &QComboBox::currentIndexChanged, this, &FitPanel::start);
    }
    connect(keepAll_, &QCheckBox::toggled, this, &FitPanel::start);
    connect(again_, &QPushButton::clicked, this, &FitPanel::start);
    connect(copy_, &QPushButton::clicked, this,
            [this] { QGuiApplication::clipboard()->setText(text()); });
    connect(&job_, &JobRunner::progressed, this, [this] {
        if (job_.state() == JobRunner::State::Finished) {
            finish();
        }
    });
    connect(residuals_, &Plot::outdated, this, &FitPanel::drawResiduals);
    connect(&document.run(), &Run::restarted, this, &FitPanel::followRun);
    connect(&document.run(), &Run::branched, this, &FitPanel::followRun);
    connect(&document.run(), &Run::keptChanged, this, [this] {
        if (const Curve* curve = chosenCurve();
            curve != nullptr && curve->kind == CurveKind::Kept) {
            start();
        }
    });
    connect(&document, &Document::loaded, this, &FitPanel::clear);
    clear();
}

void FitPanel::fitRangeOf(Chart& chart) {
    follow(chart);
    start();
}

void FitPanel::follow(Chart& chart) {
    if (chart_ != &chart) {
        clear();
        chart_ = &chart;
        links_ = {connect(&chart, &Chart::curvesChanged, this, &FitPanel::followCurves),
                  connect(&chart, &Chart::cursorsChanged, this,
                          [this] {
                              if (chart_->cursors().size() != 1) {
                                  start();
                              }
                          }),
                  connect(&chart, &QObject::destroyed, this, [this] {
                      chart_ = nullptr;
                      clear();
                  })};
        listCurves();
        chooseUsualModel();
    }
}

Json FitPanel::stored(const QList<Chart*>& charts) const {
    const Curve* curve = chosenCurve();
    if ((!outcome_.fit && !isBusy()) || curve == nullptr) {
        return recalled_;
    }
    const auto ends = [](const Interval& range) { return Json::array({range.low, range.high}); };
    const auto& measured = document_.measurements().all();
    Json json{{"model", keyOf(fitModels()[static_cast<std::size_t>(model_->currentIndex())])},
              {"keep_all", keepAll_->isChecked()},
              {"times", ends(range_.times)},
              {"across", ends(range_.across)},
              {"chart", charts.indexOf(chart_)},
              {"result", isBusy() ? "" : text_.toStdString()}};
    if (curve->measurement) {
        json["measurement"] = std::ranges::find(measured, curve->measurement) - measured.begin();
    } else if (curve->kind == CurveKind::Kept) {
        const auto& runs = document_.run().kept();
        json["kept_run"] = std::ranges::find(runs, curve->keptRun, &KeptRun::number) - runs.begin();
        json["channel"] = storedChannel(document_.scene(), curve->channel);
    }
    return json;
}

void FitPanel::restore(const Json& json, const QList<Chart*>& charts) {
    const auto interval = [](const Json& ends) {
        return Interval{numberIn(ends.at(0)).value_or(-infinity),
                        numberIn(ends.at(1)).value_or(infinity)};
    };
    const ChartRange range{interval(json.at("times")), interval(json.at("across"))};
    const auto model = std::ranges::find(fitModels(), json.at("model").get<std::string>(),
                                         [](FitModel each) { return keyOf(each); });
    expectStored(model != fitModels().end(), "its model is not known");
    const auto& measured = document_.measurements().all();
    const std::size_t index = json.value("measurement", measured.size());
    const std::optional<Channel> kept = channelIn(document_.scene(), json.value("channel", Json()));
    // Runs that have just been opened are numbered in order.
    const int keptRun = json.value("kept_run", -1) + 1;
    const auto isFitted = [&](const CurveSource& source) {
        return index < measured.size() ? source.measurement == measured[index]
                                       : source.kind == CurveKind::Kept &&
                                             source.keptRun == keptRun && source.channel == kept;
    };
    // The charts follow the selection, which is not stored, so the curve may now be on another.
    QList<Chart*> candidates = charts.mid(std::max(json.at("chart").get<int>(), 0), 1);
    for (Chart* chart : candidates << charts) {
        follow(*chart);
        if (const auto source = std::ranges::find_if(sources_, isFitted);
            source != sources_.end()) {
            const std::array quiet{QSignalBlocker(source_), QSignalBlocker(model_),
                                   QSignalBlocker(keepAll_)};
            source_->setCurrentIndex(static_cast<int>(source - sources_.begin()));
            model_->setCurrentIndex(static_cast<int>(model - fitModels().begin()));
            keepAll_->setChecked(json.at("keep_all"));
            startOn(range);
            return;
        }
    }
    clear();
    summary_->setText(QString::fromStdString(json.at("result")));
    recalled_ = json;
}

void FitPanel::clear() {
    for (const QMetaObject::Connection& link : std::exchange(links_, {})) {
        disconnect(link);
    }
    dropResult(tr("Right-click a chart to fit one of its curves."));
    chart_ = nullptr;
    listCurves();
}

bool FitPanel::isBusy() const {
    return work_ == Work::Wanted || work_ == Work::Outdated;
}

const Fit* FitPanel::fit() const {
    return outcome_.fit ? &*outcome_.fit : nullptr;
}

QString FitPanel::text() const {
    return outcome_.fit ? text_ : summary_->text();
}

void FitPanel::arrange() {
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    auto* choices = new QHBoxLayout;
    for (QComboBox* choice : {source_, model_}) {
        choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        choice->setMinimumContentsLength(8);
        choices->addWidget(choice);
    }
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(keepAll_, 1);
    buttons->addWidget(again_);
    buttons->addWidget(copy_);
    QFont bold = font();
    bold.setBold(true);
    summary_->setFont(bold);
    scope_->setForegroundRole(QPalette::PlaceholderText);
    rows_->setVerticalSpacing(1);
    residuals_->setFixedHeight(7 * fontMetrics().height());
    residuals_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    column->addLayout(choices);
    column->addLayout(buttons);
    column->addWidget(summary_);
    column->addLayout(rows_);
    column->addWidget(residuals_);
    column->addWidget(scope_);
    column->addStretch();

    auto* scroller = new QScrollArea;
    scroller->setWidget(content);
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setFocusPolicy(Qt::NoFocus);
    auto* whole = new QVBoxLayout(this);
    whole->setContentsMargins(0, 0, 0, 0);
    whole->addWidget(scroller);
}

/// The chosen curve stays chosen, if it is still there.
void FitPanel::listCurves() {
    const Curve* chosen = chosenCurve();
    const QSignalBlocker quiet(source_);
    source_->clear();
    sources_.clear();
    for (const Curve* curve : chart_ ? fittableCurves(*chart_) : std::vector<const Curve*>()) {
        sources_.push_back(curve->source());
        source_->addItem(curve->label);
        if (curve == chosen) {
            source_->setCurrentIndex(source_->count() - 1);
        }
    }
    for (QWidget* control : std::initializer_list<QWidget*>{source_, model_, keepAll_, again_}) {
        control->setEnabled(!sources_.empty());
    }
}

const Curve* FitPanel::chosenCurve() const {
    if (!chart_ || source_->currentIndex() < 0) {
        return nullptr;
    }
    const std::vector<const Curve*> curves = fittableCurves(*chart_);
    const auto found = std::ranges::find(
        curves, sources_[static_cast<std::size_t>(source_->currentIndex())], &Curve::source);
    return found != curves.end() ? *found : nullptr;
}

void FitPanel::chooseUsualModel() {
    const Curve* curve = chosenCurve();
    const bool isSpin =
        curve != nullptr && !curve->against && curve->unit.dimension == Dimension::AngularSpeed;
    const auto usual =
        std::ranges::find(fitModels(), isSpin ? FitModel::SpinDecay : FitModel::Line);
    const QSignalBlocker quiet(model_);
    model_->setCurrentIndex(static_cast<int>(usual - fitModels().begin()));
}

void FitPanel::followCurves() {
    if (chosenCurve() == nullptr) {
        dropResult(tr("The curves have changed. Choose one, and fit again."));
    }
    listCurves();
    if (outcome_.fit) {
        showResult(); // the units or the name may be new
    }
}

void FitPanel::followRun() {
    if (const Curve* curve = chosenCurve(); curve != nullptr && curve->kind == CurveKind::Live) {
        dropResult(tr("The run has changed. Play it, and fit again."));
    }
}

void FitPanel::start() {
    startOn(chart_ ? chart_->range() : ChartRange());
    if (isBusy()) {
        document_.experiment().setModified();
    }
}

void FitPanel::startOn(const ChartRange& range) {
    range_ = range;
    const Curve* curve = chosenCurve();
    if (curve == nullptr) {
        dropResult(tr("This chart has no curve to fit. A stacked one must be unstacked first."));
        return;
    }
    const bool running = work_ != Work::None;
    dropResult(tr("Fitting…"));
    // A fit cannot be stopped, so the latest wish waits for the one under way.
    work_ = running ? Work::Outdated : Work::Wanted;
    if (!running) {
        job_.start(1, [this, samples = samplesOf(document_.run(), *curve, range),
                       model = fitModels()[static_cast<std::size_t>(model_->currentIndex())],
                       glitches = keepAll_->isChecked() ? Glitches::Keep : Glitches::SetAside](
                          const JobOptions&, const JobRunner::Deliver& deliver) {
            deliver(
                [this, outcome = fitOutcomeOf(samples, model, glitches)] { arrived_ = outcome; });
        });
    }
}

void FitPanel::finish() {
    const Work work = std::exchange(work_, Work::None);
    if (work == Work::Outdated) {
        startOn(range_);
    } else if (work == Work::Wanted) {
        outcome_ = std::move(arrived_);
        if (outcome_.fit) {
            showResult();
        } else {
            dropResult(tr("No fit: %1.").arg(outcome_.failure));
        }
    }
}

void FitPanel::dropResult(const QString& reason) {
    work_ = work_ == Work::None ? Work::None : Work::Unwanted;
    outcome_ = {};
    recalled_ = {};
    summary_->setText(reason);
    summary_->show();
    scope_->clear();
    while (rows_->rowCount() > 0) {
        rows_->removeRow(0);
    }
    residuals_->hide();
    copy_->setEnabled(false);
    if (chart_) {
        chart_->showFit({});
    }
}

void FitPanel::showResult() {
    const Curve& curve = *chosenCurve();
    const Unit across = chart_->drawing().acrossUnit;
    const FitReport report(*outcome_.fit, across, curve.unit);
    scope_->setText(tr("%1, fitted from %2 to %3 %4")
                        .arg(FitReport::equationOf(outcome_.fit->model),
                             QString::number(across.fromSi(outcome_.range.low)),
                             QString::number(across.fromSi(outcome_.range.high)),
                             unitText(across)));
    summary_->setText(report.verdict());
    summary_->setVisible(!report.verdict().isEmpty());
    QStringList lines{
        tr("%1 fitted to “%2”").arg(FitReport::nameOf(outcome_.fit->model), curve.label),
        scope_->text(), report.verdict()};
    lines.removeAll(QString());
    while (rows_->rowCount() > 0) {
        rows_->removeRow(0);
    }
    for (const FitReport::Row& row : report.rows()) {
        rows_->addRow(resultLabel(row.name), resultLabel(row.value, true));
        lines.append(row.name + ": " + row.value);
    }
    text_ = lines.join('\n') + '\n';
    copy_->setEnabled(true);
    residuals_->show();
    drawResiduals();
    chart_->showFit(curvesShowing(outcome_, curve));
}

void FitPanel::drawResiduals() {
    const Curve* curve = chosenCurve();
    if (curve != nullptr && outcome_.fit) {
        const Curve residuals{{.kind = CurveKind::Measured},
                              {},
                              QPen(curve->pen.color(), 1),
                              curve->unit,
                              outcome_.residuals};
        residuals_->draw({.title = tr("Residuals"),
                          .curves = {&residuals},
                          .acrossUnit = chart_->drawing().acrossUnit});
    }
}

} // namespace polhode::ui
