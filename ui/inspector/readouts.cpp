#include "ui/inspector/readouts.h"

#include "physics/scene/as_placed.h"
#include "ui/document/document.h"
#include "ui/document/run.h"
#include "ui/inspector/presentation.h"

#include <QGridLayout>
#include <QLabel>

namespace polhode::ui {

Readouts::Readouts(const Document& document, Id id) : document_(document) {
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setColumnMinimumWidth(0, labelColumnWidth);
    grid->setColumnStretch(1, 1);

    const Body* body = findById(document.scene().bodies, id);
    const bool isTop = findById(document.scene().tops, id) != nullptr;
    if (id == Id::World) {
        add({id, "energy.total"}, tr("Energy"));
        add({id, "energy.lost.friction"}, tr("Lost to friction"));
        add({id, "energy.lost.impact"}, tr("Lost in impacts"));
        add({id, "energy.lost.air"}, tr("Lost to the air"));
        add({id, "contacts"}, tr("Contacts"));
    } else if (isTop || (body != nullptr && body->rigidbody)) {
        add({id, "speed"}, tr("Speed"));
        isTop ? add({id, "precession"}, tr("Precession")) : add({id, "spin"}, tr("Spin"));
        add({id, "energy.kinetic"}, tr("Kinetic energy"));
        add({id, "contact.normal_force"}, tr("Normal force"));
    } else if (const Joint* joint = findById(document.scene().joints, id)) {
        add({id, "force"}, tr("Force"));
        if (hasLength(*joint)) {
            add({id, "length"}, tr("Length"));
        } else if (joint->type == JointType::Hinge) {
            add({id, "angle"}, tr("Angle"));
        } else if (joint->type == JointType::Slider) {
            add({id, "travel"}, tr("Travel"));
        }
    }
}

void Readouts::add(const Channel& channel, const QString& label) {
    const Quantity& quantity = *quantityOf(document_.scene(), channel);
    QLabel* name = plainLabel(label);
    QLabel* value = plainLabel();
    value->setObjectName("live." + QString::fromStdString(channel.quantity));
    value->setAccessibleName(label);
    value->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* grid = static_cast<QGridLayout*>(layout());
    for (QLabel* cell : {name, value}) {
        cell->setToolTip(plainToolTip(tableText(quantity.sentence)));
        grid->addWidget(cell, static_cast<int>(rows_.size()), cell == name ? 0 : 1);
    }
    rows_.push_back({channel, quantity.dimension, value});
}

void Readouts::refresh() {
    const auto frame = document_.run().frame();
    for (const auto& [channel, dimension, label] : rows_) {
        const Unit unit = shownUnit(document_, dimension);
        const double value = readChannel(*frame, channel);
        label->setText(std::isnan(value) ? QString()
                                         : numberText(value, unit, true) + ' ' + unitText(unit));
    }
}

} // namespace polhode::ui
