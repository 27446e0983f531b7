#include "physics/scene/formula/formulas.h"

#include "physics/scene/instrument/readings.h"
#include "physics/scene/property_path.h"
#include "physics/scene/things.h"

#include <algorithm>
#include <ranges>

namespace polhode {

namespace {

template <class Read>
double valueWith(const Program& live, double time, Trace* found, const Read& read) {
    std::array<double, mostFormulaChannels> inputs{};
    std::ranges::transform(live.channels(), inputs.begin(), read);
    return live.run(time, inputs, found);
}

} // namespace

std::span<const Formula> formulasOf(const Scene& scene, Id thing) {
    return std::ranges::equal_range(scene.formulas, thing, {}, &Formula::thing);
}

std::span<const Formula> formulasOf(const Scene& scene, Id thing, std::string_view keys) {
    return std::ranges::equal_range(formulasOf(scene, thing), keys, {}, &Formula::keys);
}

const Formula* formulaAt(const Scene& scene, Id thing, std::string_view keys, std::size_t part) {
    const std::span ofRow = formulasOf(scene, thing, keys);
    const auto found = std::ranges::find(ofRow, part, &Formula::part);
    return found != ofRow.end() ? &*found : nullptr;
}

void setFormula(Scene& scene, Formula formula) {
    const auto found =
        std::ranges::lower_bound(scene.formulas, formula.place(), {}, &Formula::place);
    if (found != scene.formulas.end() && found->place() == formula.place()) {
        *found = std::move(formula);
    } else {
        scene.formulas.insert(found, std::move(formula));
    }
}

void clearFormulas(Scene& scene, Id thing, std::string_view keys) {
    if (formulasOf(scene, thing).empty()) {
        return;
    }
    const std::optional<std::size_t> part = findSlot(nodeOf(scene, thing), keys).component;
    const std::string_view row = part ? keys.substr(0, keys.rfind('.')) : keys;
    std::erase_if(scene.formulas, [&](const Formula& each) {
        return each.thing == thing && keysLieWithin(each.keys, row) &&
               each.part == part.value_or(each.part);
    });
}

void sortFormulas(Scene& scene) {
    std::ranges::sort(scene.formulas, {}, &Formula::place);
}

std::string placeOf(const Scene& scene, const Formula& formula) {
    std::string path = joinPath(nameOf(scene, formula.thing), formula.keys);
    const Kind kind = slotToRead(scene, formula.thing, formula.keys).row->kind;
    for (const char* name : {"x", "y", "z", "w", "low", "high"}) {
        if (componentIndex(kind, name) == formula.part) {
            return joinPath(path, name);
        }
    }
    return path;
}

double readChannel(const Frame& frame, const Channel& channel) {
    if (const auto& [places, values] = frame.stored; places) {
        const auto found = places->find(channel);
        return found != places->end() ? values[found->second]
                                      : std::numeric_limits<double>::quiet_NaN();
    }
    // The world's table is last, and the quickest to rule out.
    for (const QuantityTable* table : quantityTables() | std::views::reverse) {
        if (const Quantity* quantity = table->find(channel.quantity)) {
            if (const auto subject = table->locate(frame, channel.subject)) {
                return quantity->read(frame, *subject);
            }
        }
    }
    return std::numeric_limits<double>::quiet_NaN();
}

double valueIn(const Frame& frame, const Program& live, Trace* found) {
    return valueWith(live, frame.time, found,
                     [&](const Channel& channel) { return readChannel(frame, channel); });
}

double readingIn(const Frame& frame, Id thing, double constant) {
    const Formula* formula = formulaAt(*frame.scene, thing, "formula");
    return formula != nullptr && formula->live ? valueIn(frame, *formula->live) : constant;
}

Vec3 vectorIn(const Frame& frame, Id thing, std::string_view keys, Vec3 plain) {
    for (const Formula& formula : formulasOf(*frame.scene, thing, keys)) {
        plain[static_cast<Eigen::Index>(formula.part)] +=
            formula.live ? valueIn(frame, *formula.live) : 0;
    }
    return plain;
}

double readChannel(const Frame& frame, const Channel& channel, const Scene& present) {
    if (const Instrument* instrument = findById(present.instruments, channel.subject);
        instrument != nullptr && !frame.stored.places) {
        return readInstrument(frame, *instrument, channel.quantity);
    }
    if (const Formula* now = formulaAt(present, channel.subject, "formula");
        now != nullptr && now->live) {
        const Formula* then =
            frame.scene ? formulaAt(*frame.scene, channel.subject, "formula") : nullptr;
        if (then == nullptr || then->text != now->text) {
            return valueWith(*now->live, frame.time, nullptr, [&](const Channel& each) {
                return readChannel(frame, each, present);
            });
        }
    }
    return readChannel(frame, channel);
}

} // namespace polhode
