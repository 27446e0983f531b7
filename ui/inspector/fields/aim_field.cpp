#include "ui/inspector/fields/aim_field.h"

#include "physics/core/quantity.h"
#include "ui/document/document.h"
#include "ui/inspector/fields/scrubber.h"
#include "ui/inspector/subject.h"
#include "ui/kit/entry.h"
#include "ui/kit/presentation.h"

#include <QHBoxLayout>

#include <algorithm>
#include <cmath>

namespace polhode::ui {

namespace {

constexpr std::array aimSigns{"|v|", "∠", "↺"};

/// Takes the rounding out of right angles, so that a throw straight up does not drift.
Vec2 cosineAndSine(double angle) {
    constexpr double rounding = 1e-15;
    const Vec2 both(std::cos(angle), std::sin(angle));
    return (both.array().abs() < rounding).select(0, both);
}

} // namespace

AimField::AimField(Subject& thing, const std::string& path, const Property& property)
    : Field(thing, path, property) {
    const std::array<QString, 3> names{"speed", "angle", "heading"};

    const std::array tips{tr("The speed."), tr("The angle above the level."),
                          tr("The heading seen from above, from x towards y.")};
    auto* line = new QWidget;
    auto* layout = new QHBoxLayout(line);
    layout->setContentsMargins({});
    layout->setSpacing(3);
    for (const Part part : {Speed, Angle, Heading}) {
        Entry* box = boxes_[part] = makeEntry(
            [this, part](Scene& scene, const std::string& text) {
                setPart(scene, part, parseQuantity(text, unitOf(part)));
            },
            names[part]);
        box->setAffixes(aimSigns[part], {});
        box->setToolTip(plainToolTip(tips[part]));
        scrubBy(*box->makeGrip(), names[part], [this, part](Scene& scene, Scrubber& drag) {
            const double now = partsOf(std::get<Vec3>(valueIn(scene)))[part];
            setPart(scene, part,
                    drag.valueFor(subject().id(), now, unitOf(part),
                                  part == Speed ? notNegative : Range()));
        });
        layout->addWidget(box, 1);
    }
    placeAlone(line);
}

bool AimField::isPlanar() const {
    return subject().document().scene().world.planar;
}

Unit AimField::unitOf(Part part) const {
    return subject().document().units().unitFor(part == Speed ? Dimension::Speed
                                                              : Dimension::Angle);
}

Vec3 AimField::partsOf(const Vec3& velocity) const {
    const double level = isPlanar() ? velocity.x() : velocity.head<2>().norm();
    const double heading =
        level != 0 ? std::atan2(velocity.y(), velocity.x()) : remembered_[Heading];
    return {velocity.norm(),
            velocity.isZero(0) ? remembered_[Angle] : std::atan2(velocity.z(), level),
            isPlanar() ? 0 : heading};
}

void AimField::setPart(Scene& scene, Part part, double number) {
    Vec3 parts = partsOf(std::get<Vec3>(valueIn(scene)));
    parts[part] = number;
    remembered_ = parts;
    const Vec2 up = parts[Speed] * cosineAndSine(parts[Angle]);
    const Vec2 level = up.x() * cosineAndSine(parts[Heading]);
    set(scene, Vec3(level.x() + 0.0, level.y() + 0.0, up.y() + 0.0));
}

void AimField::markMixed(const std::vector<Value>& values) {
    for (const Part part : {Speed, Angle, Heading}) {
        const auto text = [&](const Value& value) {
            return numberText(partsOf(std::get<Vec3>(value))[part], unitOf(part), false);
        };
        const QString first = text(values.front());
        boxes_[part]->setMixed(isMixed() && std::ranges::any_of(values, [&](const Value& each) {
                                   return text(each) != first;
                               }));
    }
}

void AimField::showValue(const Value& value, bool /*derived*/) {
    remembered_ = partsOf(std::get<Vec3>(value));
    for (const Part part : {Speed, Angle, Heading}) {
        const Unit unit = unitOf(part);
        boxes_[part]->setAffixes(aimSigns[part],
                                 part == Speed ? QString() : unitText(unit).replace("deg", "°"));
        boxes_[part]->showValue(numberText(remembered_[part], unit, isLive()));
    }
    boxes_[Heading]->setHidden(isPlanar());
}

} // namespace polhode::ui
