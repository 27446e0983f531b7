#include "ui/studies/forms/number_list.h"

#include "physics/core/error.h"
#include "ui/document/document.h"
#include "ui/kit/presentation.h"
#include "ui/kit/quantity_entry.h"
#include "ui/kit/reason_label.h"
#include "ui/kit/shown_text.h"
#include "ui/studies/forms/form_rows.h"
#include "ui/studies/forms/pickers.h"
#include "ui/studies/stored_studies.h"

#include <QBoxLayout>
#include <QSpinBox>
#include <QToolButton>

#include <algorithm>
#include <cmath>

namespace polhode::ui {

namespace {

constexpr int usualSweepSteps = 5;
constexpr int mostSweepSteps = 999;

/// The default range: the value plus or minus 50%, or 0 to 1 display unit if the value is 0. Whole
/// numbers count up by 1.
std::pair<double, double> rangeAround(double value, const Unit& unit, const Property& row) {
    const Range& allowed = row.range;
    if (row.kind == Kind::Integer || row.isWhole) {
        return {value, value + usualSweepSteps - 1};
    }
    if (value == 0 || !std::isfinite(value)) {
        return {0, std::min(unit.toSi(1), allowed.high)};
    }
    const double half = std::abs(value) / 2;
    return {std::max(value - half, allowed.low), std::min(value + half, allowed.high)};
}

} // namespace

NumberList::NumberList(const Document& document, Ends ends, ReasonLabel& reason)
    : document_(document), ends_(ends), reason_(reason) {
    auto* pick = new SearchButton([this] {
        return numberChoices(document_, [this](const LabelledNumber& number) {
            editedByUser_ = true;
            add(number);
        });
    });
    pick->setObjectName("add-property");
    pick->setText(tr("Add Property…"));
    pick->setAccessibleName(tr("Add a property"));
    pick->setToolTip(tr("Search every number of every thing in the scene"));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(3);
    column->addLayout(makeHeadingRow(ends == Ends::Bounds ? tr("Tune") : tr("Vary"), pick));
}

std::vector<LabelledNumber> NumberList::numbers() const {
    std::vector<LabelledNumber> listed(rows_.size());
    std::ranges::transform(rows_, listed.begin(), &Row::number);
    return listed;
}

void NumberList::suggest(const std::vector<LabelledNumber>& suggested) {
    if (!editedByUser_ && numbers() != suggested) {
        clear();
        for (const LabelledNumber& number : suggested) {
            add(number);
        }
    }
}

void NumberList::clear() {
    removeFormRows(rows_, [](const Row&) { return true; });
    editedByUser_ = false;
}

void NumberList::followScene() {
    const Scene& scene = document_.scene();
    removeFormRows(rows_, [&](const Row& row) { return !valueOf(scene, row.number); });
    for (const Row& row : rows_) {
        const Unit unit = unitOf(document_, row.number);
        const QString title = titleOf(scene, row.number);
        const QString now = textWithUnit(valueOf(scene, row.number).value_or(0), unit);
        row.title->setText(title);
        row.title->setToolTip(plainToolTip(
            tr("%1 is %2 now.\n%3").arg(title, now, tableText(row.number.row->sentence))));
        row.low->setUnit(unit);
        row.high->setUnit(unit);
    }
}

std::vector<Unknown> NumberList::unknowns() const {
    requireRows();
    std::vector<Unknown> bounded;
    for (const Row& row : rows_) {
        bounded.push_back({pathOf(document_.scene(), row.number),
                           row.low->quantity().value_or(-infinity),
                           row.high->quantity().value_or(infinity)});
        if (bounded.back().low >= bounded.back().high) {
            throw InputError("", tr("The least value of %1 must be below the greatest")
                                     .arg(row.title->text())
                                     .toStdString());
        }
    }
    return bounded;
}

std::vector<SweepAxis> NumberList::axes() const {
    requireRows();
    std::vector<SweepAxis> stepped;
    for (const Row& row : rows_) {
        row.count->interpretText();
        stepped.push_back({pathOf(document_.scene(), row.number), row.low->requiredQuantity(),
                           row.high->requiredQuantity(), row.count->value()});
    }
    return stepped;
}

Json NumberList::stored() const {
    Json list;
    for (const Row& row : rows_) {
        if (editedByUser_ && valueOf(document_.scene(), row.number)) {
            list.push_back({{"property", storedProperty(document_.scene(), row.number)},
                            {"from", storedNumber(row.low->accepted())},
                            {"to", storedNumber(row.high->accepted())},
                            {"count", row.count != nullptr ? Json(row.count->value()) : Json()}});
        }
    }
    return list;
}

void NumberList::restore(const Json& json) {
    clear();
    for (const Json& each : json) {
        editedByUser_ = true;
        add(propertyIn(document_.scene(), each.at("property")));
        expectStored(!rows_.empty(), "a property is not in use");
        rows_.back().low->setQuantity(numberIn(each.at("from")));
        rows_.back().high->setQuantity(numberIn(each.at("to")));
        if (rows_.back().count != nullptr) {
            rows_.back().count->setValue(each.at("count"));
        }
    }
}

void NumberList::add(const LabelledNumber& number) {
    if (std::ranges::find(rows_, number, &Row::number) != rows_.end()) {
        return;
    }
    const Row row = ends_ == Ends::Bounds ? makeBoundsRow(number) : makeStepsRow(number);
    row.line->setObjectName(QString::fromStdString(number.keys) + "-row");
    row.title->setWordWrap(true);
    row.title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* across = new QHBoxLayout(row.line);
    across->setContentsMargins({});
    across->setSpacing(3);
    across->addWidget(row.title, 5);
    row.low->setObjectName("low");
    row.high->setObjectName("high");
    for (QuantityEntry* end : {row.low, row.high}) {
        across->addWidget(end, 2);
        connect(end, &QLineEdit::textEdited, this, [this] { editedByUser_ = true; });
    }
    if (row.count != nullptr) {
        across->addWidget(row.count);
    }
    QToolButton* remove = makeRemoveButton(tr("Leave this property alone"));
    across->addWidget(remove);
    connect(remove, &QToolButton::clicked, this, [this, line = row.line] {
        editedByUser_ = true;
        removeFormRows(rows_, [line](const Row& each) { return each.line == line; });
        reason_.hide();
    });
    layout()->addWidget(row.line);
    rows_.push_back(row);
    reason_.hide();
    followScene();
}

NumberList::Row NumberList::makeBoundsRow(const LabelledNumber& number) {
    auto* low = new QuantityEntry(tr("Least"), tr("The least value to try, if any"), reason_);
    auto* high =
        new QuantityEntry(tr("Greatest"), tr("The greatest value to try, if any"), reason_);
    low->setEmptyText(tr("min"));
    high->setEmptyText(tr("max"));
    return {number, new QWidget, plainLabel(), low, high, nullptr};
}

NumberList::Row NumberList::makeStepsRow(const LabelledNumber& number) {
    auto* low = new QuantityEntry(tr("From"), tr("The first value"), reason_);
    auto* high = new QuantityEntry(tr("To"), tr("The last value"), reason_);
    const auto [from, to] = rangeAround(valueOf(document_.scene(), number).value_or(0),
                                        unitOf(document_, number), *number.row);
    const Parameter* slider =
        number.keys == "value" ? findById(document_.scene().parameters, number.thing) : nullptr;
    low->setEmptyText(tr("from"));
    high->setEmptyText(tr("to"));
    low->setQuantity(slider != nullptr ? slider->min.value_or(from) : from);
    high->setQuantity(slider != nullptr ? slider->max.value_or(to) : to);
    auto* count = new QSpinBox;
    count->setRange(1, mostSweepSteps);
    count->setValue(usualSweepSteps);
    count->setObjectName("count");
    connect(count, &QSpinBox::editingFinished, this, [this] { editedByUser_ = true; });
    count->setPrefix("× ");
    count->setAccessibleName(tr("Number of values"));
    count->setToolTip(tr("How many evenly spaced values, with both ends"));
    return {number, new QWidget, plainLabel(), low, high, count};
}

void NumberList::requireRows() const {
    if (rows_.empty()) {
        throw InputError("", tr("Add a property first").toStdString());
    }
}

} // namespace polhode::ui
