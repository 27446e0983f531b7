#include "ui/inspector/fields/number_fields.h"

#include "physics/core/quantity.h"
#include "ui/document/document.h"
#include "ui/inspector/fields/scrubber.h"
#include "ui/inspector/subject.h"
#include "ui/kit/entry.h"
#include "ui/kit/presentation.h"
#include "ui/kit/shown_text.h"

#include <QHBoxLayout>
#include <QLabel>

#include <algorithm>
#include <cmath>
#include <optional>

namespace polhode::ui {
namespace {

/// Turns about the world's x, y and z, made in that order.
Vec3 anglesOf(const Quat& rotation) {
    constexpr double gimbalLock = 1e-9; // below this cosine only the sum of two angles is known
    constexpr double roundingAngle = 1e-14;
    const Mat3 r = rotation.toRotationMatrix();
    const double cosY = std::hypot(r(0, 0), r(1, 0));
    const double y = std::atan2(-r(2, 0), cosY);
    const Vec3 angles = cosY > gimbalLock
                            ? Vec3(std::atan2(r(2, 1), r(2, 2)), y, std::atan2(r(1, 0), r(0, 0)))
                            : Vec3(std::atan2(-r(1, 2), r(1, 1)), y, 0);
    return (angles.array().abs() < roundingAngle).select(0, angles);
}

Quat rotationOf(const Vec3& angles) {
    return turnAbout(Vec3::UnitZ(), angles.z()) * turnAbout(Vec3::UnitY(), angles.y()) *
           turnAbout(Vec3::UnitX(), angles.x());
}

QStringList partNamesOf(Kind kind) {
    if (kind == Kind::Pair) {
        return {"low", "high"};
    }
    return kind == Kind::UprightPair ? QStringList{"x", "z"} : QStringList{"x", "y", "z"};
}

class NumberField : public Field {
public:
    NumberField(Subject& thing, const std::string& path, const Property& property)
        : Field(thing, path, property),
          entry_(makeEntry([this](Scene& scene, const std::string& text) {
              set(scene, parseQuantity(text, unit()));
          })) {
        place(entry_);
        scrubBy(*label(), {}, [this](Scene& scene, Scrubber& drag) {
            const Value now = valueIn(scene);
            if (const double* number = std::get_if<double>(&now)) {
                set(scene, drag.valueFor(subject().id(), *number, unit(), row().range));
            }
        });
    }

private:
    Unit unit() const { return subject().document().units().unitFor(row().dimension, row().unit); }

    void showValue(const Value& value, bool derived) override {
        const double* number = std::get_if<double>(&value);
        const bool finite = number != nullptr && std::isfinite(*number);
        entry_->setAffixes({}, unitText(unit()));
        entry_->setEmptyText(number != nullptr ? tr("no limit") : QString());
        entry_->showValue(finite ? numberText(*number, unit(), isLive()) : QString(), derived);
    }

    Entry* entry_;
};

/// A vector, a pair, a rotation as three angles, or a tensor's diagonal.
class VectorField : public Field {
public:
    VectorField(Subject& thing, const std::string& path, const Property& property)
        : Field(thing, path, property), parts_(partNamesOf(property.kind)) {
        auto* line = new QWidget;
        auto* layout = new QHBoxLayout(line);
        layout->setContentsMargins({});
        layout->setSpacing(3);
        for (const QString& part : parts_) {
            boxes_.push_back(makeEntry(
                [this, part](Scene& scene, const std::string& text) {
                    setPart(scene, part, parseQuantity(text, unit()));
                },
                part));
            boxes_.back()->setAffixes(part, {});
            scrubBy(*boxes_.back()->makeGrip(), part, [this, part](Scene& scene, Scrubber& drag) {
                Value numbers = asNumbers(valueIn(scene));
                const double now = isGiven(numbers) ? partOf(numbers, part) : 0;
                const double dragged = drag.valueFor(subject().id(), now, unit(), row().range);
                setPart(scene, part, row().isWhole ? std::round(dragged) : dragged);
            });
            layout->addWidget(boxes_.back(), 1);
        }
        place(line, true);
    }

private:
    Unit unit() const {
        const bool turns = row().kind == Kind::Rotation;
        return subject().document().units().unitFor(turns ? Dimension::Angle : row().dimension,
                                                    row().unit);
    }

    /// A planar world moves along x and z, and turns about y.
    bool isOutOfPlane(qsizetype part) const {
        const bool turns =
            row().kind == Kind::Rotation || row().dimension == Dimension::AngularSpeed;
        return subject().document().scene().world.planar && row().isState && parts_.size() == 3 &&
               (part == 1) != turns;
    }

    static Value asNumbers(const Value& value) {
        if (const auto* rotation = std::get_if<Quat>(&value)) {
            return anglesOf(*rotation);
        }
        return value;
    }

    double& partOf(Value& numbers, const QString& part) const {
        return numbersIn(numbers)[*componentIndex(row().kind, part.toStdString())];
    }

    void setPart(Scene& scene, const QString& part, double number) const {
        Value numbers = asNumbers(valueIn(scene));
        if (!isGiven(numbers)) {
            numbers = row().kind == Kind::Pair ? Value(Vec2(number, number)) : Value(Vec3(0, 0, 0));
        }
        partOf(numbers, part) = number;
        set(scene, row().kind == Kind::Rotation ? rotationOf(std::get<Vec3>(numbers)) : numbers);
    }

    void markMixed(const std::vector<Value>& values) override {
        for (qsizetype i = 0; i < parts_.size(); ++i) {
            const auto part = [&](const Value& value) {
                Value numbers = asNumbers(value);
                return isGiven(value) ? std::optional(partOf(numbers, parts_[i])) : std::nullopt;
            };
            boxes_[i]->setMixed(std::ranges::any_of(
                values, [&](const Value& each) { return part(each) != part(values.front()); }));
        }
    }

    void showValue(const Value& value, bool derived) override {
        const Unit shown = unit();
        const QString name = tableText(row().label);
        label()->setText(shown.symbol.empty() ? name : tr("%1 (%2)").arg(name, unitText(shown)));
        Value numbers = asNumbers(value);
        for (qsizetype i = 0; i < parts_.size(); ++i) {
            const QString text =
                isGiven(value) ? numberText(partOf(numbers, parts_[i]), shown, isLive() || derived)
                               : QString();
            boxes_[i]->showValue(text, derived);
            boxes_[i]->setHidden(isOutOfPlane(i) && text == "0");
        }
    }

    QStringList parts_;
    QList<Entry*> boxes_;
};

} // namespace

Field* makeNumberField(Subject& subject, const std::string& keys, const Property& row) {
    if (row.kind == Kind::Number) {
        return new NumberField(subject, keys, row);
    }
    return new VectorField(subject, keys, row);
}

} // namespace polhode::ui
