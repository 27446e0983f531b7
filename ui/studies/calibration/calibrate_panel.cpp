#include "ui/studies/calibration/calibrate_panel.h"

#include "physics/core/error.h"
#include "physics/run/channels.h"
#include "physics/run/run_alike.h"
#include "ui/document/document.h"
#include "ui/document/run.h"
#include "ui/kit/jobs/job_runner.h"
#include "ui/kit/presentation.h"
#include "ui/kit/quantity_entry.h"
#include "ui/kit/reason_label.h"
#include "ui/studies/calibration/companion_list.h"
#include "ui/studies/calibration/usual_unknowns.h"
#include "ui/studies/forms/number_list.h"
#include "ui/studies/forms/pickers.h"
#include "ui/studies/stored_studies.h"
#include "ui/studies/study_part.h"

#include <QAction>
#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QToolButton>

#include <algorithm>
#include <cmath>
#include <utility>

namespace polhode::ui {

namespace {

/// Whether `recording` holds the points of `part`, each `delay` later.
bool holdsDelayed(const Series& recording, const Series& part, double delay) {
    // Moving a recording and moving it back rounds its times, and any rates that come from them.
    constexpr double roundingSeconds = 1e-9;
    constexpr double roundingShare = 1e-9;
    if (part.empty()) {
        return false;
    }
    const Series held = within(recording, part.x.front() + delay - roundingSeconds,
                               part.x.back() + delay + roundingSeconds);
    const auto [least, most] = std::ranges::minmax(part.y);
    const double roundingValue = roundingShare * std::max(-least, most);
    return std::ranges::equal(held.x, part.x,
                              [&](double now, double then) {
                                  return std::abs(now - then - delay) <= roundingSeconds;
                              }) &&
           std::ranges::equal(held.y, part.y, [&](double now, double then) {
               return std::abs(now - then) <= roundingValue;
           });
}

/// Recordings are known by their points, since each is replaced whenever it changes.
std::vector<SharedMeasurement> recordingsOf(const Measurements& measurements,
                                            const std::vector<CalibrationTarget>& targets,
                                            double delay) {
    std::vector<SharedMeasurement> found = measurements.all();
    std::erase_if(found, [&](const SharedMeasurement& each) {
        return std::ranges::none_of(targets, [&](const CalibrationTarget& target) {
            return holdsDelayed(each->data, target.data, delay);
        });
    });
    return found;
}

} // namespace

CalibratePanel::CalibratePanel(Document& document)
    : StudyPanel(document, tr("Calibrate")), measurements_(new QComboBox),
      channelButton_(new SearchButton([this, &document] {
          return channelChoices(document, measuredDimension(), [this](const Channel& channel) {
              channel_ = channel;
              refresh();
          });
      })),
      companions_(new CompanionList(document)),
      freeOffset_(new QCheckBox(tr("Tune a time offset too"))),
      from_(new QuantityEntry(tr("From"), tr("Earlier points are left out"), reason())),
      until_(new QuantityEntry(tr("Until"), tr("Later points are left out"), reason())),
      unknowns_(new NumberList(document, NumberList::Ends::Bounds, reason())),
      advice_(plainLabel()),
      outdated_(plainLabel(tr("The scene has changed. These values were tuned for it as it was."))),
      applyAction_(new QAction(tr("Apply Calibration"), this)),
      view_(new CalibrationView(document)) {
    applyAction_->setObjectName("calibrate-apply");
    applyAction_->setIconText(tr("Apply"));
    applyAction_->setToolTip(tr("Set the tuned properties in the scene, as one undo step"));
    applyAction_->setEnabled(false);
    auto* applyButton = new QToolButton;
    applyButton->setDefaultAction(applyAction_);
    applyButton->setMinimumSize(startButton().sizeHint().expandedTo({80, 0}));
    advice_->setObjectName("calibrate-advice");
    advice_->setWordWrap(true);
    outdated_->setWordWrap(true);

    column().addLayout(makeForm());
    column().addWidget(unknowns_);
    column().addWidget(advice_);
    addStartRow("calibrate-start", tr("Run the scene again and again, until it follows the data"))
        ->addWidget(applyButton);
    column().addWidget(outdated_);
    column().addWidget(view_, 1);
    column().addStretch();

    connect(applyAction_, &QAction::triggered, this, &CalibratePanel::apply);
    connect(&document.measurements(), &Measurements::changed, this,
            &CalibratePanel::listMeasurements);
    listMeasurements();
    registerWithExperiment();
}

void CalibratePanel::registerWithExperiment() {
    const std::vector<SharedMeasurement>& all = document().measurements().all();
    const auto saveForm = [this, &all] {
        return measurement_
                   ? Json{{"measurement", std::ranges::find(all, measurement_) - all.begin()},
                          {"channel", storedChannel(document().scene(), channel_)},
                          {"from", storedNumber(from_->accepted())},
                          {"until", storedNumber(until_->accepted())},
                          {"also", companions_->stored()},
                          {"free_offset", freeOffset_->isChecked()},
                          {"vary", unknowns_->stored()}}
                   : Json();
    };
    const auto restoreForm = [this, &all](const Json& json) {
        const std::size_t index = json.at("measurement");
        expectStored(index < all.size(), "its measurement is missing");
        choose(all[index]);
        measurements_->setCurrentIndex(static_cast<int>(index));
        channel_ = channelIn(document().scene(), json.at("channel"));
        from_->setQuantity(numberIn(json.at("from")));
        until_->setQuantity(numberIn(json.at("until")));
        unknowns_->restore(json.at("vary"));
        companions_->restore(json.value("also", Json::array()));
        freeOffset_->setChecked(json.value("free_offset", false));
        refresh();
    };
    addStudyPart(document().experiment(), "calibration", study(),
                 {saveForm, restoreForm,
                  [this](const QString& file) {
                      return asked_ ? storedCalibration(document(), *asked_, file) : Json();
                  },
                  [this](const Json& json) { asked_ = calibrationIn(document(), json); }});
}

const Calibration* CalibratePanel::result() const {
    return asked_ && asked_->best ? &*asked_->best : nullptr;
}

QLayout* CalibratePanel::makeForm() {
    measurements_->setAccessibleName(tr("Measurement"));
    measurements_->setToolTip(tr("The recording to follow"));
    measurements_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(measurements_, &QComboBox::activated, this, [this](int index) {
        choose(document().measurements().all().at(static_cast<std::size_t>(index)));
    });
    channelButton_->setObjectName("calibrate-channel");
    channelButton_->setAccessibleName(tr("Channel"));
    channelButton_->setToolTip(tr("What of the scene the recording is of"));
    from_->setObjectName("calibrate-from");
    until_->setObjectName("calibrate-until");
    from_->setEmptyText(tr("from the start"));
    until_->setEmptyText(tr("to the end"));
    auto* range = new QHBoxLayout;
    for (QuantityEntry* end : {from_, until_}) {
        end->setUnit(siUnit(Dimension::Time));
        range->addWidget(end, 1);
    }
    auto* form = new QFormLayout;
    form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    form->addRow(tr("Measurement"), measurements_);
    form->addRow(tr("Channel"), channelButton_);
    form->addRow(companions_);
    form->addRow(tr("Time"), range);
    freeOffset_->setObjectName("calibrate-offset");
    freeOffset_->setToolTip(tr("For a recording that did not start when the run does"));
    form->addRow(QString(), freeOffset_);
    return form;
}

void CalibratePanel::listMeasurements() {
    const std::vector<SharedMeasurement>& all = document().measurements().all();
    const bool grown = std::ssize(all) > measurements_->count();
    measurements_->clear();
    for (const SharedMeasurement& measurement : all) {
        measurements_->addItem(measurement->name);
    }
    // A video replaces its curves whenever it is edited, so the chosen one is also known by name.
    const auto same = std::ranges::find_if(all, [&](const SharedMeasurement& each) {
        return each == measurement_ || (measurement_ && each->name == measurement_->name &&
                                        each->channel == measurement_->channel &&
                                        std::ranges::count(all, measurement_) == 0);
    });
    // A new measurement is chosen at once, unless it is only another curve from the same video,
    // such as a velocity. A spin always is.
    const bool derived = same != all.end() && !all.back()->source.empty() &&
                         all.back()->source == (*same)->source &&
                         all.back()->dimension != Dimension::AngularSpeed;
    if ((grown && !derived) || same == all.end()) {
        choose(all.empty() ? nullptr : all.back());
    } else {
        measurement_ = *same;
        companions_->follow(measurement_);
    }
    measurements_->setCurrentIndex(
        static_cast<int>(std::ranges::find(all, measurement_) - all.begin()));
}

void CalibratePanel::choose(SharedMeasurement measurement) {
    if (measurement != measurement_) {
        measurement_ = std::move(measurement);
        channel_ = measurement_ ? measurement_->channel : std::nullopt;
        from_->setQuantity({});
        until_->setQuantity({});
        companions_->suggestFor(measurement_);
    }
    companions_->follow(measurement_);
    refresh();
}

/// A column without a unit could be a recording of anything.
std::optional<Dimension> CalibratePanel::measuredDimension() const {
    if (!measurement_ || measurement_->dimension == Dimension::None) {
        return std::nullopt;
    }
    return measurement_->dimension;
}

void CalibratePanel::showForm() {
    const Scene& scene = document().scene();
    if (!channel_ || quantityOf(scene, *channel_) == nullptr) {
        channel_ = measurement_ ? likeliestChannel(document(), measuredDimension()) : std::nullopt;
    }
    channelButton_->showChoice(channel_ ? QString::fromStdString(channelName(scene, *channel_))
                                        : tr("none"));
    companions_->follow(measurement_);
    unknowns_->followScene();
    unknowns_->suggest(suggestedUnknowns());
    for (QWidget* part : std::initializer_list<QWidget*>{measurements_, channelButton_, from_,
                                                         until_, freeOffset_, unknowns_}) {
        part->setEnabled(measurement_ != nullptr);
    }
    advice_->setText(advice());
    advice_->setHidden(advice_->text().isEmpty());
}

std::vector<LabelledNumber> CalibratePanel::suggestedUnknowns() const {
    if (!channel_) {
        return {};
    }
    std::vector<Channel> channels{*channel_};
    for (const SharedMeasurement& companion : companions_->chosen()) {
        channels.push_back(*companion->channel);
    }
    return usualUnknowns(document().scene(), channels);
}

QString CalibratePanel::advice() const {
    if (!measurement_) {
        return tr("Drop a table of measurements or a video on the window. The scene can then be "
                  "tuned until it does what was measured.");
    }
    if (!channel_) {
        return tr("Nothing in this scene has a channel in the measurement's unit.");
    }
    if (isSpinChannel(document().scene(), *channel_) && document().scene().world.airDensity == 0) {
        return tr("This world has no air, so spin drag does nothing. For a room, set the world's "
                  "air density to 1.2 kg/m³.");
    }
    return {};
}

void CalibratePanel::start() {
    if (!measurement_ || !channel_) {
        return;
    }
    const double from = from_->quantity().value_or(-infinity);
    const double until = until_->quantity().value_or(infinity);
    CalibrationPlan plan{.targets = {{*channel_, within(measurement_->data, from, until)}},
                         .freeOffset = freeOffset_->isChecked()};
    QStringList names{measurement_->name};
    for (const SharedMeasurement& companion : companions_->chosen()) {
        plan.targets.push_back({*companion->channel, within(companion->data, from, until)});
        names << companion->name;
    }
    if (!plan.freeOffset || !unknowns_->numbers().empty()) {
        plan.unknowns = unknowns_->unknowns();
    }
    if (plan.targets.front().data.empty()) {
        throw InputError("", tr("The measurement has no points in that time").toStdString());
    }
    asked_ = {document().scene(), plan, unknowns_->numbers(), names};
    study().start(JobRunner::openEnded, [this, scene = document().scene(), plan = std::move(plan)](
                                            const JobOptions& options,
                                            const JobRunner::Deliver& deliver) {
        int counted = 0;
        const auto report = [&](const Calibration& best) {
            if (!best.curve.empty()) { // a stop may come before the first run has ended
                deliver([this, best] { asked_->best = best; }, std::max(best.runs - counted, 0));
                counted = std::max(counted, best.runs);
            }
        };
        report(calibrate(scene, plan, options, report));
    });
}

void CalibratePanel::showResults() {
    const Calibration* best = result();
    startButton().setEnabled(study().isRunning() || channel_.has_value());
    applyAction_->setEnabled(best != nullptr && !study().isRunning());
    outdated_->setVisible(asked_ && !playAlike(asked_->scene, document().scene()) &&
                          (best == nullptr || !playAlike(best->tuned, document().scene())));
    view_->setVisible(asked_.has_value());
    if (asked_) {
        view_->display(*asked_);
    }
}

void CalibratePanel::clearStudy() {
    asked_.reset();
    channel_.reset();
    freeOffset_->setChecked(false);
    unknowns_->clear();
}

void CalibratePanel::apply() {
    if (!asked_ || !asked_->best) {
        return;
    }
    const std::vector<LabelledNumber>& numbers = asked_->numbers;
    std::vector<double> values(numbers.size());
    std::ranges::transform(asked_->best->estimates, values.begin(), &Estimate::value);
    reason().attempt([&] {
        document().restore(tr("Apply calibration"), withValues(document().scene(), numbers, values),
                           throwRefusal, offsetEffect());
        document().run().setRound(0); // the tuned curve is that of a run from the start
    });
}

// Only those that still have the times that were calibrated move, so a second Apply moves nothing.
SideEffect CalibratePanel::offsetEffect() {
    if (!asked_ || !asked_->best || !asked_->best->offset ||
        recordingsOf(document().measurements(), asked_->plan.targets, 0).empty()) {
        return {};
    }
    return
        [this, targets = asked_->plan.targets, offset = asked_->best->offset->value](UndoWay way) {
            const bool back = way == UndoWay::Back;
            shiftMeasurements(recordingsOf(document().measurements(), targets, back ? offset : 0),
                              back ? -offset : offset);
        };
}

void CalibratePanel::shiftMeasurements(const std::vector<SharedMeasurement>& measurements,
                                       double seconds) {
    const bool movesChosen = std::ranges::count(measurements, measurement_) > 0;
    document().measurements().shift(measurements, seconds);
    for (QuantityEntry* end : {from_, until_}) {
        if (movesChosen && end->accepted()) {
            end->setQuantity(*end->accepted() + seconds);
        }
    }
}

} // namespace polhode::ui
