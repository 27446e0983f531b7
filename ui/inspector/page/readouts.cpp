#include "ui/inspector/page/readouts.h"

#include "physics/run/channels.h"
#include "physics/scene/lesson.h"
#include "ui/document/document.h"
#include "ui/document/run.h"
#include "ui/inspector/page/plot_button.h"
#include "ui/inspector/subject.h"
#include "ui/kit/presentation.h"
#include "ui/kit/shown_text.h"
#include "ui/things/things.h"

#include <QGridLayout>
#include <QLabel>

#include <algorithm>
#include <cmath>

namespace polhode::ui {

Readouts::Readouts(const Subject& subject) : subject_(subject) {
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(2);
    grid->setVerticalSpacing(0);
    grid->setColumnMinimumWidth(0, labelColumnWidth);
    grid->setColumnStretch(1, 1);

    const Scene& scene = subject.document().scene();
    const auto allOffer = [&](const Readout& readout) {
        return std::ranges::all_of(subject.ids(), [&](Id id) {
            return std::ranges::count(readoutsOf(scene, id), readout.quantity, &Readout::quantity) >
                   0;
        });
    };
    for (const Readout& readout : readoutsOf(scene, subject.id())) {
        if (allOffer(readout)) {
            add(readout.quantity, readout.label);
        }
    }
}

void Readouts::add(const std::string& key, const QString& label) {
    const Scene& scene = subject_.document().scene();
    std::vector<std::string> parts;
    for (const Channel& channel : PlotButton::channelsOf(subject_, key)) {
        if (channel.subject == subject_.id()) {
            parts.push_back(channel.quantity);
        }
    }
    if (parts.empty() || std::ranges::any_of(subject_.ids(), [&](Id id) {
            return quantityOf(scene, {id, parts.front()}) == nullptr;
        })) {
        return;
    }
    const Quantity& quantity = *quantityOf(scene, {subject_.id(), parts.front()});
    QStringList names; // each component of a vector has a line
    for (const std::string& part : parts) {
        names << (part == key ? label : label + ' ' + QLatin1Char(part.back()));
    }
    QLabel* name = plainLabel(names.join('\n'));
    QLabel* value = plainLabel();
    value->setObjectName("live." + QString::fromStdString(key));
    value->setAccessibleName(label);
    value->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* grid = static_cast<QGridLayout*>(layout());
    const auto line = static_cast<int>(rows_.size());
    for (QLabel* cell : {name, value}) {
        cell->setToolTip(plainToolTip(tableText(quantity.sentence)));
        grid->addWidget(cell, line, cell == name ? 0 : 1);
    }
    auto* button = new PlotButton(subject_, key, label);
    grid->addWidget(button, line, 2);
    rows_.push_back({std::move(parts), value, button});
}

// Values that differ read as their range.
QString Readouts::textOf(const std::string& quantity, const Unit& unit) const {
    const auto frame = subject_.document().run().frame();
    double low = infinity;
    double high = -infinity;
    for (const Id id : subject_.ids()) {
        const double value = readChannel(*frame, {id, quantity}, subject_.document().scene());
        low = std::fmin(low, value);
        high = std::fmax(high, value);
    }
    if (low > high) {
        return {};
    }

    const QString from = numberText(low, unit, true);
    const QString to = numberText(high, unit, true);
    return from == to ? from : tr("%1 to %2").arg(from, to);
}

void Readouts::refresh() {
    for (const Line& row : rows_) {
        // A meter's dimension follows its formula.
        const Unit unit = subject_.document().units().unitFor(
            quantityOf(subject_.document().scene(), {subject_.id(), row.parts.front()})->dimension);
        QStringList numbers;
        for (const std::string& part : row.parts) {
            numbers << textOf(part, unit);
        }
        row.value->setText(
            numbers.front().isEmpty() ||
                    isChannelHidden(subject_.document().scene(), {subject_.id(), row.parts.front()})
                ? QString()
                : numbers.join(' ' + unitText(unit) + '\n') + ' ' + unitText(unit));
        row.button->refresh();
    }
}

} // namespace polhode::ui
