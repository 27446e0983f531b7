#include "ui/inspector/fields/number_fields.h"

#include "physics/core/quantity.h"
#include "physics/io/setting.h"
#include "physics/scene/formula/formulas.h"
#include "physics/scene/things.h"
#include "ui/document/document.h"
#include "ui/inspector/fields/real_field.h"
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
    // A turn about y alone is one angle, however large.
    if (r(1, 1) > 0 && std::abs(r(0, 1)) + std::abs(r(2, 1)) < roundingAngle) {
        const double about = std::atan2(r(0, 2), r(0, 0));
        return {0, std::abs(about) < roundingAngle ? 0 : about, 0};
    }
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

class NumberField : public RealField {
public:
    NumberField(Subject& thing, const std::string& path, const Property& property)
        : RealField(thing, path, property),
          entry_(makeRealEntry([this](Scene& scene, const std::string& text) {
              // A parameter with no unit takes the one that is typed.
              if (row().hasOwnUnit && unit().symbol.empty()) {
                  setFromText(scene, subject().id(), keys(), text);
              } else {
                  set(scene, parseQuantity(text, unit()));
              }
          })) {
        place(entry_);
        scrubReal(*label(), {}, [this](Scene& scene, Scrubber& drag) {
            const Value now = valueIn(scene);
            if (const double* number = std::get_if<double>(&now)) {
                set(scene, drag.valueFor(subject().id(), *number, unit(), row().range));
            }
        });
    }

private:
    void showValue(const Value& stored, bool derived) override {
        showFormulas();
        const Value value = withLiveValues(stored);
        const double* number = std::get_if<double>(&value);
        const bool finite = number != nullptr && std::isfinite(*number);
        entry_->setAffixes({}, unitText(unit()));
        entry_->setEmptyText(number != nullptr ? tr("no limit") : QString());
        entry_->showValue(finite ? numberText(*number, unit(), isLive() || hasFormula())
                                 : QString(),
                          derived || hasFormula());
    }

    Entry* entry_;
};

/// Whether the frames that a thing's vectors may be in, its own and its bodies', keep the world's
/// y.
bool hasDepthAlongY(const Scene& scene, Id id) {
    constexpr double roundedAxis = 1e-9;
    std::vector<Id> frames = referencesOf(scene, id);
    frames.push_back(id);
    return std::ranges::all_of(frames, [&](Id each) {
        const auto start = startOf(scene, each);
        return !start || std::abs((start->pose.orientation * Vec3::UnitY()).y()) > 1 - roundedAxis;
    });
}

/// A vector, a pair, a rotation as three angles, or a tensor's diagonal.
class VectorField : public RealField {
public:
    VectorField(Subject& thing, const std::string& path, const Property& property)
        : RealField(thing, path, property), parts_(partNamesOf(property.kind)) {
        auto* line = new QWidget;
        auto* layout = new QHBoxLayout(line);
        layout->setContentsMargins({});
        layout->setSpacing(3);
        for (const QString& part : parts_) {
            boxes_.push_back(makeRealEntry(
                [this, part](Scene& scene, const std::string& text) {
                    setPart(scene, part, sense_ * parseQuantity(text, unit()));
                },
                part));
            boxes_.back()->setAffixes(part, {});
            scrubReal(*boxes_.back()->makeGrip(), part, [this, part](Scene& scene, Scrubber& drag) {
                Value numbers = asNumbers(valueIn(scene));
                const double now = isGiven(numbers) ? sense_ * partOf(numbers, part) : 0;
                const double dragged = drag.valueFor(subject().id(), now, unit(), row().range);
                setPart(scene, part, sense_ * (row().isWhole ? std::round(dragged) : dragged));
            });
            layout->addWidget(boxes_.back(), 1);
        }
        place(line, true);
    }

private:
    /// A file holds a rotation as a quaternion, so a turn by an angle F is cos(F/2) and sin(F/2).
    QString formulaOf(const QString& part) const override {
        QString saved = RealField::formulaOf(part);
        const auto [before, after] = wrapping();
        if (saved.isEmpty() || before.isEmpty()) {
            return saved;
        }
        if (saved.startsWith(before) && saved.endsWith(after)) {
            return '=' + saved.mid(before.size()).chopped(after.size());
        }
        return row().kind == Kind::Rotation ? saved : "=-(" + saved.mid(1) + ')';
    }

    /// What a typed formula is saved between.
    std::pair<QString, QString> wrapping() const {
        if (row().kind == Kind::Rotation) {
            return {sense_ < 0 ? "=-sin((" : "=sin((", ")/2)"};
        }
        return sense_ < 0 ? std::pair<QString, QString>("=-(", ")") : std::pair<QString, QString>();
    }

    void putFormula(Scene& scene, const QString& part, const std::string& text) const override {
        const auto [before, after] = wrapping();
        const std::string saved =
            before.isEmpty() ? text : before.toStdString() + text.substr(1) + after.toStdString();
        if (row().kind != Kind::Rotation) {
            RealField::putFormula(scene, part, saved);
            return;
        }
        Value angles = asNumbers(valueIn(scene));
        partOf(angles, part) = 0;
        if (!std::get<Vec3>(angles).isZero(0)) {
            throw InputError(
                "", tr("a formula can turn it about one axis only, so make the other two angles 0")
                        .toStdString());
        }

        set(scene, Quat::Identity());
        setFormula(scene, {subject().id(), keys(), 3, "=cos((" + text.substr(1) + ")/2)"});
        setFormula(scene, {subject().id(), keys(), *componentIndex(row().kind, part.toStdString()),
                           saved});
    }

    /// A planar world moves along x and z, and turns about y.
    bool isOutOfPlane(qsizetype part) const {
        const bool turns = row().kind == Kind::Rotation ||
                           row().dimension == Dimension::AngularSpeed ||
                           row().dimension == Dimension::Torque;
        const Scene& scene = subject().document().scene();
        return scene.world.planar && parts_.size() == 3 && (part == 1) != turns &&
               (row().isState ||
                (row().kind == Kind::Vector && hasDepthAlongY(scene, subject().id())));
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
        partOf(numbers, part) = number + 0.0;
        set(scene, row().kind == Kind::Rotation ? rotationOf(std::get<Vec3>(numbers)) : numbers);
    }

    void markMixed(const std::vector<Value>& values) override {
        for (qsizetype i = 0; i < parts_.size(); ++i) {
            const auto part = [&](const Value& value) {
                Value numbers = asNumbers(value);
                return isGiven(value) ? std::optional(partOf(numbers, parts_[i])) : std::nullopt;
            };
            const auto first = part(values.front());
            boxes_[i]->setMixed(isMixed() && std::ranges::any_of(values, [&](const Value& each) {
                                    return part(each) != first;
                                }));
        }
    }

    void showValue(const Value& stored, bool derived) override {
        const Value value = withLiveValues(stored);
        const Unit shown = unit();
        const QString name = tableText(row().label);
        label()->setText(shown.symbol.empty() ? name : tr("%1 (%2)").arg(name, unitText(shown)));
        Value numbers = asNumbers(value);
        const auto textOf = [&](qsizetype i) {
            return isGiven(value) ? numberText(sense_ * partOf(numbers, parts_[i]), shown,
                                               isLive() || derived || hasFormula(parts_[i]))
                                  : QString();
        };
        for (qsizetype i = 0; i < parts_.size(); ++i) {
            boxes_[i]->setHidden(isOutOfPlane(i) && textOf(i) == "0" && !hasFormula(parts_[i]));
        }
        if (parts_.size() == 3) {

            const bool turnsInPlane = boxes_[0]->isHidden() && boxes_[2]->isHidden();
            sense_ = turnsInPlane ? -1 : 1;
            boxes_[1]->setAffixes(turnsInPlane ? "↺" : parts_[1], {});
        }
        for (qsizetype i = 0; i < parts_.size(); ++i) {
            boxes_[i]->showValue(textOf(i), derived || hasFormula(parts_[i]));
        }
        showFormulas();
    }

    /// A turn in the plane is shown counter-clockwise, like the spin, which is against y.
    double sense_ = 1;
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
