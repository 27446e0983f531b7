#include "ui/charts/fit/fit_panel.h"

#include "physics/scene/things.h"
#include "ui/charts/chart.h"
#include "ui/charts/fit/fit_view.h"
#include "ui/document/display_units.h"
#include "ui/document/document.h"
#include "ui/document/experiment/experiment.h"
#include "ui/document/experiment/measurements.h"
#include "ui/document/experiment/stored.h"
#include "ui/document/run.h"
#include "ui/kit/described.h"
#include "ui/kit/fit_report.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QPushButton>
#include <QScrollArea>

#include <algorithm>
#include <utility>

namespace polhode::ui {

namespace {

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

} // namespace

FitPanel::FitPanel(Document& document, QWidget* parent)
    : QWidget(parent), document_(document),
      source_(described(new QComboBox, "fit-source", tr("Curve"), tr("The curve to fit"))),
      model_(described(new QComboBox, "fit-model", tr("Model"), tr("The law to fit to it"))),
      keepAll_(described(new QCheckBox(tr("Keep all")), "fit-keep-all", tr("Keep all points"),
                         tr("Do not set a sensor's glitches aside"))),
      again_(described(new QPushButton(tr("Fit Again")), "fit-again", tr("Fit again"),
                       tr("Fit between the cursors, or else what is in sight now"))),
      copy_(described(new QPushButton(tr("Copy")), "fit-copy", tr("Copy"),
                      tr("Copy the result as text"))),
      view_(new FitView) {
    setAccessibleName(tr("Fit"));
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
    connect(&fitter_, &Fitter::finished, this, &FitPanel::take);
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
    Json json{{"model", keyOf(chosenModel())},   {"keep_all", keepAll_->isChecked()},
              {"times", ends(range_.times)},     {"across", ends(range_.across)},
              {"chart", charts.indexOf(chart_)}, {"result", isBusy() ? "" : text().toStdString()}};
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
    view_->showMessage(QString::fromStdString(json.at("result")));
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
    return fitter_.isBusy();
}

const Fit* FitPanel::fit() const {
    return outcome_.fit ? &*outcome_.fit : nullptr;
}

QString FitPanel::text() const {
    return view_->text();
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

    column->addLayout(choices);
    column->addLayout(buttons);
    column->addWidget(view_);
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

FitModel FitPanel::chosenModel() const {
    return fitModels()[static_cast<std::size_t>(model_->currentIndex())];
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
    dropResult(tr("Fitting…"));
    fitter_.start({samplesOf(document_.run(), *curve, range), chosenModel(),
                   keepAll_->isChecked() ? Glitches::Keep : Glitches::SetAside});
}

void FitPanel::take(const FitOutcome& outcome) {
    if (outcome.fit) {
        outcome_ = outcome;
        showResult();
    } else {
        dropResult(tr("No fit: %1.").arg(outcome.failure));
    }
}

void FitPanel::dropResult(const QString& reason) {
    fitter_.abandon();
    outcome_ = {};
    recalled_ = {};
    view_->showMessage(reason);
    copy_->setEnabled(false);
    if (chart_) {
        chart_->showFit({});
    }
}

void FitPanel::showResult() {
    const Curve& curve = *chosenCurve();
    view_->showFit(outcome_, curve, chart_->drawing().acrossUnit);
    copy_->setEnabled(true);
    chart_->showFit(curvesShowing(outcome_, curve));
}

} // namespace polhode::ui
