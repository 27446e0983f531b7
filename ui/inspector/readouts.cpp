#include "ui/inspector/readouts.h"

#include "physics/run/channels.h"
#include "ui/document/document.h"
#include "ui/document/run.h"
#include "ui/document/shown_text.h"
#include "ui/inspector/plot_button.h"
#include "ui/inspector/presentation.h"
#include "ui/inspector/subject.h"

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
    const auto isTop = [&](Id id) { return findById(scene.tops, id) != nullptr; };
    const auto moves = [&](Id id) {
        const Body* body = findById(scene.bodies, id);
        return isTop(id) || (body != nullptr && body->rigidbody);
    };
    const auto isSoft = [&](Id id) { return findById(scene.softBodies, id) != nullptr; };
    if (subject.id() == Id::World) {
        add("energy.total", tr("Energy"));
        add("energy.lost.friction", tr("Lost to friction"));
        add("energy.lost.impact", tr("Lost in impacts"));
        add("energy.lost.air", tr("Lost to the air"));
        add("energy.lost.damping", tr("Lost to damping"));
        add("energy.work.hand", tr("Work by hand"));
        add("contacts", tr("Contacts"));
    } else if (std::ranges::any_of(subject.ids(), isSoft)) {
        add("speed", tr("Speed"));
        add("extent.z", tr("Extent in z"));
        add("pin_force.magnitude", tr("Force on pins"));
        add("energy.kinetic", tr("Kinetic energy"));
        add("energy.elastic", tr("Elastic energy"));
    } else if (std::ranges::all_of(subject.ids(), moves)) {
        add("speed", tr("Speed"));
        add("acceleration.magnitude", tr("Acceleration"));
        add("spin", tr("Spin"));
        if (std::ranges::all_of(subject.ids(), isTop)) {
            add("precession", tr("Precession"));
        }
        add("energy.kinetic", tr("Kinetic energy"));
        add("contact.normal_force", tr("Normal force"));
    } else {
        add("force", tr("Force"));
        add("length", tr("Length"));
        add("angle", tr("Angle"));
        add("travel", tr("Travel"));
    }
}

void Readouts::add(const std::string& key, const QString& label) {
    const auto rowFor = [&](Id id) { return quantityOf(subject_.document().scene(), {id, key}); };
    if (!std::ranges::all_of(subject_.ids(), [&](Id id) { return rowFor(id) != nullptr; })) {
        return;
    }
    const Quantity& quantity = *rowFor(subject_.id());
    QLabel* name = plainLabel(label);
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
    rows_.push_back({key, quantity.dimension, value, button});
}

// Values that differ read as their range.
QString Readouts::textOf(const Readout& row) const {
    const auto frame = subject_.document().run().frame();
    double low = infinity;
    double high = -infinity;
    for (const Id id : subject_.ids()) {
        const double value = readChannel(*frame, {id, row.quantity});
        low = std::fmin(low, value);
        high = std::fmax(high, value);
    }
    if (low > high) {
        return {};
    }
    const Unit unit = shownUnit(subject_.document(), row.dimension);
    const QString from = numberText(low, unit, true);
    const QString to = numberText(high, unit, true);
    return (from == to ? from : tr("%1 to %2").arg(from, to)) + ' ' + unitText(unit);
}

void Readouts::refresh() {
    for (const Readout& row : rows_) {
        row.value->setText(textOf(row));
        row.button->refresh();
    }
}

} // namespace polhode::ui
