#include "physics/scene/formula/formula_edits.h"

#include "physics/core/expression/tokens.h"
#include "physics/core/quantity.h"
#include "physics/scene/property_path.h"
#include "physics/scene/things.h"
#include "physics/scene/validate.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace polhode {

namespace {

/// Its names of things, and its t. None if it cannot be read, which is reported when it is settled.
std::vector<Token> namesIn(const std::string& formula) {
    std::vector<Token> names;
    try {
        const std::vector<Token> tokens =
            tokensOf(std::string_view(formula).substr(1, mostFormulaBytes), Commas::InFormula);
        for (std::size_t i = 0; i < tokens.size(); ++i) {
            const Token& token = tokens[i];
            if (token.kind == Token::Kind::Name && !tokens[i + 1].is("(") && !token.is("pi") &&
                !token.is("and") && !token.is("or") && !token.is("not")) {
                names.push_back(token);
            }
        }
    } catch (const InputError&) {
        return {};
    }
    return names;
}

/// `rewrite` gives what to write for a name, or nothing to keep it.
template <class Rewrite>
std::string rewritten(std::string formula, Rewrite rewrite) {
    const std::vector<Token> names = namesIn(formula);
    for (const Token& name : names | std::views::reverse) {
        if (const std::optional<std::string> text = rewrite(name)) {
            formula.replace(1 + name.at, name.nameLength, *text);
        }
    }
    return formula;
}

template <class Test>
bool namesAny(const Formula& formula, Test isWanted) {
    return std::ranges::any_of(namesIn(formula.text), [&](const Token& name) {
        return !name.is("t") && isWanted(name.text);
    });
}

/// The number that a formula stands for. Nothing if that is gone, or is derived from others.
std::optional<double> numberUnder(const Scene& scene, const Formula& formula) {
    try {
        const Slot slot = slotToRead(scene, formula.thing, formula.keys);
        Value whole = !slot.row->hasChildren() && slot.isOwn() ? slot.get(scene) : Value();
        const std::span<double> numbers = numbersIn(whole);
        return formula.part < numbers.size() ? std::optional(numbers[formula.part]) : std::nullopt;
    } catch (const InputError&) {
        return {};
    }
}

} // namespace

std::string renamed(const std::string& formula, const Renames& renames) {
    return rewritten(formula, [&](const Token& name) {
        const auto found = renames.find(name.text);
        const bool changes = found != renames.end() && found->second != name.text && !name.is("t");
        return changes ? std::optional(nameInFormula(found->second)) : std::nullopt;
    });
}

std::vector<std::string> missingParameters(const Scene& scene, const std::string& formula) {
    std::vector<std::string> missing;
    FreeNames free(scene);
    for (const Token& name : namesIn(formula)) {
        if (name.keys.empty() && !name.is("t") && !name.text.empty() &&
            free.take(name.text) == name.text) {
            missing.push_back(name.text);
        }
    }
    return missing;
}

void dropOverwrittenFormulas(const Scene& before, Scene& after) {
    std::erase_if(after.formulas, [&](const Formula& formula) {
        const Formula* old = formulaAt(before, formula.thing, formula.keys, formula.part);
        if (old == nullptr || old->text != formula.text) {
            return false;
        }
        const std::optional<double> number = numberUnder(after, formula);
        return !number || (!old->live && number != numberUnder(before, formula));
    });
}

void followFormulas(const Scene& before, Scene& after) {
    dropOverwrittenFormulas(before, after);
    if (after.formulas.empty()) {
        return;
    }
    Renames renames;
    forEachThing(after, [&]<class Thing>(const Thing& thing) {
        if (const Thing* old = bisectById(listOf<Thing>(before), thing.id);
            old != nullptr && old->name != thing.name) {
            renames[old->name] = thing.name;
        }
    });
    if (!renames.empty()) {
        validate(after); // a name that is taken must be refused as such
        for (Formula& formula : after.formulas) {
            formula.text = renamed(formula.text, renames);
        }
    }
    settleFormulas(after);
    validate(after);
}

void advanceFormulas(Scene& scene, double time) {
    for (Formula& formula : scene.formulas) {
        formula.text = rewritten(formula.text, [&](const Token& name) {
            return name.is("t") && time != 0
                       ? std::optional(fmt::format("(t + {} s)", formatNumber(time)))
                       : std::nullopt;
        });
    }
}

bool namesThing(const Formula& formula, const std::string& name) {
    return namesAny(formula, [&](const std::string& each) { return each == name; });
}

std::vector<Id> metersReading(const Scene& scene, const std::unordered_set<Id>& things) {
    std::unordered_set<std::string> names;
    forEachThing(scene, [&](const auto& thing) {
        if (!scene.formulas.empty() && things.contains(thing.id)) {
            names.insert(thing.name);
        }
    });
    std::vector<Id> found;
    for (std::size_t known = 0; std::exchange(known, names.size()) != names.size();) {
        for (const Formula& formula : scene.formulas) {
            if (formula.keys == "formula" &&
                namesAny(formula, [&](const std::string& name) { return names.contains(name); }) &&
                names.insert(nameOf(scene, formula.thing)).second) {
                found.push_back(formula.thing);
            }
        }
    }
    return found;
}

void extractFormulas(const Scene& scene, Scene& part) {
    std::unordered_set<std::string> known{"world"};
    forEachThing(part, [&](const auto& thing) { known.insert(thing.name); });
    std::unordered_set<std::string> wanted;
    for (const Parameter& parameter : scene.parameters) {
        known.insert(parameter.name);
    }
    const std::vector<Id> ids = idsIn(part);
    for (const Id id : ids) {
        for (const Formula& formula : formulasOf(scene, id)) {
            if (!namesAny(formula,
                          [&](const std::string& name) { return !known.contains(name); })) {
                part.formulas.push_back(formula);
                for (const Token& name : namesIn(formula.text)) {
                    wanted.insert(name.text);
                }
            }
        }
    }
    sortFormulas(part);
    std::vector<Parameter> parameters;
    std::ranges::copy_if(
        scene.parameters, std::back_inserter(parameters), [&](const Parameter& each) {
            return wanted.contains(each.name) || findById(part.parameters, each.id) != nullptr;
        });
    part.parameters = std::move(parameters);
}

std::unordered_set<Id> sharedParameters(const Scene& scene, const Scene& others) {
    std::unordered_set<Id> shared;
    for (const Parameter& parameter : others.parameters) {
        const auto namesIt = [&](const Formula& formula) {
            return namesThing(formula, parameter.name);
        };
        if (std::ranges::count(scene.parameters, parameter.name, &Parameter::name) > 0 &&
            std::ranges::any_of(others.formulas, namesIt)) {
            shared.insert(parameter.id);
        }
    }
    return shared;
}

} // namespace polhode
