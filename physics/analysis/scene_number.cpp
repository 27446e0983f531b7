#include "physics/analysis/scene_number.h"

#include "physics/core/quantity.h"
#include "physics/run/battle/set_down.h"
#include "physics/scene/edit/follow_edit.h"
#include "physics/scene/property_path.h"
#include "physics/scene/soft_body/soft_nodes.h"
#include "physics/scene/validate.h"

#include <fmt/format.h>

namespace polhode {
namespace {

/// Past this a double no longer holds every whole number.
constexpr double largestWholeNumber = 0x1p53;

double numberInSlot(const Slot& slot, const Scene& scene) {
    if (slot.row->kind == Kind::Rotation) {
        throw InputError("", "the parts of a rotation cannot be varied one by one");
    }
    if (isOverridden(*slot.owner.table, *slot.row, slot.owner.object)) {
        throw InputError("", fmt::format("has no effect while {} is given", slot.row->yieldsTo));
    }
    const Value value = slot.get(scene);
    if (const auto* whole = std::get_if<std::int64_t>(&value)) {
        return static_cast<double>(*whole);
    }
    if (const auto* real = std::get_if<double>(&value)) {
        return *real;
    }
    if (!isGiven(value)) {
        throw InputError("", "is not given in the scene; set it first");
    }
    throw InputError("", componentIndex(slot.row->kind, "x")
                             ? "is not one number; name a part of it, such as .x"
                             : "is not a number");
}

void assignNumber(Scene& scene, const SceneNumber& number, double value) {
    if (number.isWhole && (value != std::round(value) || std::abs(value) > largestWholeNumber)) {
        throw InputError(number.path, "must be a whole number, not " + formatNumber(value));
    }
    try {
        clearFormulas(scene, number.thing, number.keys);
        const Slot slot = findSlot(nodeOf(scene, number.thing), number.keys);
        slot.set(scene, slot.row->kind == Kind::Integer ? Value(static_cast<std::int64_t>(value))
                                                        : Value(value));
    } catch (const InputError& error) {
        throw error.within(number.path);
    }
}

} // namespace

SceneNumber findNumber(const Scene& scene, const std::string& path) {
    try {
        const auto [thing, keys] = splitPath(scene, path);
        const Slot slot = slotToRead(scene, thing, keys);
        return {.path = path,
                .thing = thing,
                .keys = std::string(keys),
                .value = numberInSlot(slot, scene),
                .range = slot.row->range,
                .dimension = slot.dimension(),
                .isWhole = slot.row->kind == Kind::Integer || slot.row->isWhole,
                .yieldsTo = slot.row->yieldsTo.empty()
                                ? ""
                                : fmt::format("{}{}", keys.substr(0, keys.rfind('.') + 1),
                                              slot.row->yieldsTo)};
    } catch (const InputError& error) {
        throw error.within(path);
    }
}

void requireDistinct(std::span<const SceneNumber> numbers) {
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        for (const SceneNumber& other : numbers) {
            if (other.thing == numbers[i].thing && other.keys == numbers[i].yieldsTo) {
                throw InputError(numbers[i].path,
                                 "has no effect while " + other.path + " is varied");
            }
        }
        for (const SceneNumber& earlier : numbers.first(i)) {
            if (earlier.thing == numbers[i].thing && earlier.keys == numbers[i].keys) {
                throw InputError(earlier.path, "is varied twice");
            }
        }
    }
}

Scene withNumbers(const Scene& scene, std::span<const SceneNumber> numbers,
                  std::span<const double> values) {
    Scene varied = scene;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        assignNumber(varied, numbers[i], values[i]);
    }
    if (const auto losses = lossesWithNodes(scene, varied); !losses.empty()) {
        throw InputError("", "the runs could not be compared: " + losses.front());
    }
    validate(varied);
    followEdit(scene, varied);
    keepTopsDown(scene, varied);
    return varied;
}

} // namespace polhode
