#include "ui/studies/forms/measure_list.h"

#include "physics/core/error.h"
#include "physics/run/channels.h"
#include "ui/document/document.h"
#include "ui/kit/presentation.h"
#include "ui/kit/quantity_entry.h"
#include "ui/kit/reason_label.h"
#include "ui/studies/forms/form_rows.h"
#include "ui/studies/forms/pickers.h"
#include "ui/studies/stored_studies.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QToolButton>

#include <algorithm>

namespace polhode::ui {

namespace {

/// In the order of `Statistic`.
QStringList statisticLabels() {
    return {MeasureList::tr("Final"),     MeasureList::tr("Min"),        MeasureList::tr("Max"),
            MeasureList::tr("Mean"),      MeasureList::tr("Time below"), MeasureList::tr("Period"),
            MeasureList::tr("Amplitude"), MeasureList::tr("Win rate")};
}

Statistic statisticIn(const QComboBox& box) {
    return static_cast<Statistic>(box.currentIndex());
}

Unit unitOfMeasured(const Document& document, const Scene& scene, const Channel& channel) {
    return document.units().unitFor(quantityOf(scene, channel)->dimension);
}

} // namespace

MeasureList::MeasureList(const Document& document, ReasonLabel& reason)
    : document_(document), reason_(reason) {
    auto* pick = new SearchButton([this] {
        std::vector<SearchChoice> choices = winRateChoices(document_, [this](Id top) {
            add(Measure::winRateOf(top).channel, Statistic::WinRate);
        });
        std::ranges::move(
            channelChoices(document_, {}, [this](const Channel& channel) { add(channel); }),
            std::back_inserter(choices));
        return choices;
    });
    pick->setObjectName("add-measure");
    pick->setText(tr("Add Measure…"));
    pick->setAccessibleName(tr("Add a measure"));
    pick->setToolTip(tr("Search every channel of the scene"));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(3);
    column->addLayout(makeHeadingRow(tr("Measure"), pick));
}

void MeasureList::clear() {
    removeFormRows(rows_, [](const Row&) { return true; });
}

void MeasureList::followScene() {
    removeFormRows(rows_, [this](const Row& row) {
        return quantityOf(document_.scene(), row.channel) == nullptr;
    });
    if (rows_.empty()) {
        if (document_.scene().match) {
            add(Measure::winRateOf(likeliestTop(document_)).channel, Statistic::WinRate);
        } else if (const std::optional<Channel> channel = likeliestChannel(document_, {})) {
            add(*channel);
            rows_.back().isGuess = document_.scene().view.charts.empty();
        }
    }
    showRows();
}

std::vector<Measure> MeasureList::measures() const {
    if (rows_.empty()) {
        throw InputError("", tr("Add a measure first").toStdString());
    }
    std::vector<Measure> listed;
    for (const Row& row : rows_) {
        const Statistic statistic = statisticIn(*row.statistic);
        listed.push_back(
            {statistic, row.channel,
             statistic == Statistic::TimeBelow ? row.threshold->requiredQuantity() : 0});
    }
    return listed;
}

Json MeasureList::stored() const {
    Json list = Json::array();
    for (const Row& row : rows_) {
        if (quantityOf(document_.scene(), row.channel) != nullptr) {
            list.push_back(storedMeasure(document_.scene(), statisticIn(*row.statistic),
                                         row.channel, row.threshold->accepted()));
        }
    }
    return list;
}

void MeasureList::restore(const Json& json) {
    clear();
    for (const Json& each : json) {
        const Measure measure = measureIn(document_.scene(), each);
        add(measure.channel, measure.statistic);
        rows_.back().threshold->setQuantity(numberIn(each.at("threshold")));
    }
}

bool MeasureList::has(bool winRate) const {
    return std::ranges::any_of(rows_, [winRate](const Row& row) {
        return (statisticIn(*row.statistic) == Statistic::WinRate) == winRate;
    });
}

void MeasureList::add(const Channel& channel, Statistic first) {
    auto* line = new QWidget;
    auto* statistic = new QComboBox;
    statistic->setObjectName("statistic");
    statistic->addItems(statisticLabels());
    statistic->setCurrentIndex(static_cast<int>(first));
    statistic->setAccessibleName(tr("Statistic"));
    statistic->setToolTip(tr("The channel's last, least, greatest or mean value,\n"
                             "the time at which it first falls below a threshold,\n"
                             "the period or half the swing of its oscillation,\n"
                             "or how often a top wins the scene's match"));
    auto* pick = new SearchButton([this, line, statistic] {
        if (statisticIn(*statistic) == Statistic::WinRate) {
            return winRateChoices(document_, [this, line](Id top) {
                changeChannel(line, Measure::winRateOf(top).channel);
            });
        }
        return channelChoices(document_, {},
                              [this, line](const Channel& other) { changeChannel(line, other); });
    });
    pick->setObjectName("measured-channel");
    pick->setAccessibleName(tr("Channel"));
    pick->setToolTip(tr("The channel to measure"));
    auto* threshold =
        new QuantityEntry(tr("Threshold"), tr("The value that the channel falls below"), reason_);
    threshold->setObjectName("threshold");
    threshold->setEmptyText(tr("below"));
    QToolButton* remove = makeRemoveButton(tr("Drop this measure"));

    auto* across = new QHBoxLayout(line);
    across->setContentsMargins({});
    across->setSpacing(3);
    across->addWidget(statistic);
    across->addWidget(pick, 2);
    across->addWidget(threshold, 1);
    across->addWidget(remove);
    connect(statistic, &QComboBox::currentIndexChanged, this, [this, line] {
        Row& row = *std::ranges::find(rows_, line, &Row::line);
        const Statistic chosen = statisticIn(*row.statistic);
        if (row.isGuess && (chosen == Statistic::Period || chosen == Statistic::Amplitude)) {
            row.channel = swingingChannel(document_.scene(), row.channel);
        } else if (chosen == Statistic::WinRate && document_.scene().match) {
            const bool isTop = findById(document_.scene().tops, row.channel.subject) != nullptr;
            row.channel =
                Measure::winRateOf(isTop ? row.channel.subject : likeliestTop(document_)).channel;
        }
        showRows();
    });
    connect(remove, &QToolButton::clicked, this, [this, line] {
        removeFormRows(rows_, [line](const Row& row) { return row.line == line; });
        reason_.hide();
        Q_EMIT changed();
    });
    layout()->addWidget(line);
    rows_.push_back({channel, line, statistic, pick, threshold});
    showRows();
}

void MeasureList::changeChannel(const QWidget* line, const Channel& channel) {
    Row& row = *std::ranges::find(rows_, line, &Row::line);
    const Scene& scene = document_.scene();
    if (quantityOf(scene, row.channel)->dimension != quantityOf(scene, channel)->dimension) {
        row.threshold->setQuantity({});
    }
    row.channel = channel;
    row.isGuess = false;
    showRows();
}

void MeasureList::showRows() {
    const Scene& scene = document_.scene();
    for (const Row& row : rows_) {
        row.pick->showChoice(QString::fromStdString(
            statisticIn(*row.statistic) == Statistic::WinRate ? nameOf(scene, row.channel.subject)
                                                              : channelName(scene, row.channel)));
        row.threshold->setUnit(unitOfMeasured(document_, scene, row.channel));
        row.threshold->setVisible(statisticIn(*row.statistic) == Statistic::TimeBelow);
    }
    Q_EMIT changed();
}

QString titleOf(const Document& document, const Scene& scene, const Measure& measure) {
    if (measure.isWinRate()) {
        return MeasureList::tr("Win rate of %1")
            .arg(QString::fromStdString(nameOf(scene, measure.channel.subject)));
    }
    const QString channel = QString::fromStdString(channelName(scene, measure.channel));
    if (measure.statistic == Statistic::TimeBelow) {
        const Unit unit = unitOfMeasured(document, scene, measure.channel);
        return MeasureList::tr("Time until %1 < %2")
            .arg(channel, textWithUnit(measure.threshold, unit));
    }
    return statisticLabels().at(static_cast<int>(measure.statistic)) + ' ' + channel;
}

} // namespace polhode::ui
