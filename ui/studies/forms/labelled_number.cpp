#include "ui/studies/forms/labelled_number.h"

#include "physics/analysis/scene_number.h"
#include "physics/run/channels.h"
#include "physics/scene/things.h"
#include "ui/document/editing/parameters.h"
#include "ui/inspector/page/plan.h"
#include "ui/kit/presentation.h"
#include "ui/kit/shown_text.h"

#include <algorithm>
#include <cmath>

namespace polhode::ui {

namespace {

/// The key of each component of a property, or one empty key for a scalar.
std::vector<std::string_view> numberPartsOf(const Property& row) {
    switch (row.kind) {
    case Kind::Integer:
    case Kind::Number:
        return {""};
    case Kind::Pair:
        return {"low", "high"};
    case Kind::UprightPair:
        return {"x", "z"};
    case Kind::Vector:
    case Kind::Tensor:
        return {"x", "y", "z"};
    default:
        return {};
    }
}

QString labelInSection(const SectionPlan& section, const FieldPlan& field, std::string_view part) {
    QString label = tableText(field.row->label);
    if (!part.empty()) {
        label += ' ' + tableText(part);
    }
    if (field.keys == field.row->key) {
        return label;
    }
    QString group = tableText(section.title);
    if (section.group.row != nullptr && section.group.row->kind == Kind::List) {
        group += ' ' + QString::number(section.index + 1);
    }
    return group + " › " + label;
}

} // namespace

std::vector<LabelledNumber> numbersOf(const Scene& scene, Id thing) {
    std::vector<LabelledNumber> numbers;
    for (const SectionPlan& section : planFor(scene, thing)) {
        for (const FieldPlan& field : section.fields) {
            for (const std::string_view part : numberPartsOf(*field.row)) {
                numbers.push_back({thing, joinPath(field.keys, part), field.row,
                                   labelInSection(section, field, part), field.access});
            }
        }
    }
    std::erase_if(numbers, [&](const LabelledNumber& number) {
        return number.keys.starts_with("appearance.") ||
               (number.row->hasOwnUnit && number.keys != "value") || number.keys == "stop_when" ||
               !valueOf(scene, number);
    });
    return numbers;
}

std::string pathOf(const Scene& scene, const LabelledNumber& number) {
    return joinPath(nameOf(scene, number.thing), number.keys);
}

QString titleOf(const Scene& scene, const LabelledNumber& number) {
    return QString::fromStdString(nameOf(scene, number.thing)) + " › " + number.label;
}

Unit unitOf(const Document& document, const LabelledNumber& number) {
    return unitOfRow(document, number.thing, *number.row);
}

std::optional<double> valueOf(const Scene& scene, const LabelledNumber& number) {
    try {
        const Value value = getProperty(scene, number.thing, number.keys);
        if (const auto* whole = std::get_if<std::int64_t>(&value)) {
            return static_cast<double>(*whole);
        }
        const double* real = std::get_if<double>(&value);
        return real != nullptr ? std::optional(*real) : std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

Scene withValues(const Scene& scene, std::span<const LabelledNumber> numbers,
                 std::span<const double> values) {
    std::vector<SceneNumber> found;
    for (const LabelledNumber& number : numbers) {
        if (!valueOf(scene, number)) {
            throw InputError("", number.label.toStdString() + " is no longer in the scene");
        }
        found.push_back(findNumber(scene, pathOf(scene, number)));
    }
    return withNumbers(scene, found, values);
}

QString textWithUnit(double si, const Unit& unit) {
    return (numberText(si, unit, false) + ' ' + unitText(unit)).trimmed();
}

QString headingWithUnit(const QString& name, const Unit& unit) {
    return unit.symbol.empty() ? name : QString("%1 (%2)").arg(name, unitText(unit));
}

} // namespace polhode::ui
