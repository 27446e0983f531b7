#include "physics/core/expression/expression.h"
#include "physics/core/expression/formula_units.h"
#include "physics/core/text.h"
#include "physics/core/variants.h"
#include "physics/scene/formula/dependencies.h"
#include "physics/scene/formula/formula_edits.h"
#include "physics/scene/property_path.h"
#include "physics/scene/things.h"
#include "physics/scene/validate.h"
#include "physics/shapes/shapes.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace polhode {

namespace {

/// Compiles a scene's formulas, each after those that it depends on.
class FormulaCompiler {
public:
    explicit FormulaCompiler(Scene& scene)
        : scene_(scene), progress_(scene.formulas.size(), Progress::Waiting),
          units_(scene.formulas.size()), values_(scene.formulas.size()) {
        for (const Id id : {Id::World, Id::Match}) {
            if (isInScene(scene, id)) {
                ids_.emplace(nameOf(scene, id), id);
            }
        }
        forEachThing(scene, [this](const auto& thing) { ids_.emplace(thing.name, thing.id); });
    }

    void settle(const Formula& formula) {
        const std::size_t index = indexOf(formula);
        if (progress_[index] == Progress::Done) {
            return;
        }
        if (progress_[index] == Progress::Open) {
            throw InputError("", "it depends on itself, by way of " + placeOf(scene_, formula));
        }
        if (++depth_ > mostFormulaDepth) {
            throw InputError("", fmt::format("formulas may depend on each other {} deep at most",
                                             mostFormulaDepth));
        }
        progress_[index] = Progress::Open;
        try {
            compile(scene_.formulas[index]);
        } catch (const InputError& error) {
            if (std::exchange(placed_, true)) {
                throw;
            }
            throw placedAt(placeOf(scene_, formula), formula.text, error);
        }
        progress_[index] = Progress::Done;
        --depth_;
    }

    NamedValue evaluate(const std::string& text, std::span<const NamedValue> given) {
        given_ = given;
        try {
            const Draft draft = draftOf(text, true);
            if (!draft.program.isConstant()) {
                throw InputError("", "it cannot name t or a channel, which have no one value");
            }
            return {{}, *draft.program.lastConstant(), draft.units.back().dimension()};
        } catch (const InputError& error) {
            throw placedAt("", text, error);
        }
    }

private:
    enum class Progress { Waiting, Open, Done };

    /// A formula as it is being compiled.
    struct Draft {
        Program program;
        std::vector<FormulaUnit> units;
        bool onlyWatches = false;
    };

    std::size_t indexOf(const Formula& formula) const {
        return static_cast<std::size_t>(&formula - scene_.formulas.data());
    }

    static InputError placedAt(const std::string& place, const std::string& text,
                               const InputError& error) {
        const std::string where =
            error.character
                ? fmt::format(" at character {} of", characterNumber(text, *error.character + 1))
                : " in";
        const bool quotable = text.size() <= mostFormulaBytes;
        InputError fault(place, quotable ? fmt::format("{},{} \"{}\"", error.cause(), where, text)
                                         : error.cause());
        fault.character = error.character ? std::optional(*error.character + 1) : std::nullopt;
        return fault;
    }

    /// The number, from 1, of the character at this offset in bytes.
    static std::ptrdiff_t characterNumber(std::string_view text, std::size_t offset) {
        return 1 + std::ranges::count_if(text.substr(0, offset), startsUtf8Character);
    }

    Draft draftOf(const std::string& text, bool onlyWatches) {
        if (text.size() > mostFormulaBytes) {
            throw InputError(
                "", fmt::format("a formula may be {} characters long at most", mostFormulaBytes));
        }
        Draft draft{.onlyWatches = onlyWatches};
        const Expression expression(std::string_view(text).substr(1), Commas::InFormula);
        for (const Expression::Step& step : expression.steps()) {
            std::visit([&](const auto& own) { add(own, draft); }, step);
        }
        return draft;
    }

    void compile(Formula& formula) {
        Draft draft = draftOf(formula.text, formula.onlyWatches());
        const Slot slot = findSlot(nodeOf(scene_, formula.thing), formula.keys);
        const FormulaUnit unit = units_[indexOf(formula)] = draft.units.back();
        const bool takesAny = slot.row->hasOwnUnit && slot.dimension() == Dimension::None;
        if (!takesAny && !unit.fits(slot.dimension())) {
            const std::string_view wanted = siSymbol(slot.dimension());
            throw InputError("", fmt::format("it gives {} where {} is needed",
                                             siSymbol(unit.dimension()),
                                             wanted.empty() ? "a plain number" : wanted));
        }
        visitThing(scene_, formula.thing, [&](auto& thing) {
            if constexpr (requires { thing.dimension; }) {
                if (formula.onlyWatches()) {
                    thing.dimension = takesAny ? unit.dimension() : slot.dimension();
                }
            }
        });
        const bool isLive = !draft.program.isConstant();
        if (isLive) {
            requireRoomForLive(formula, slot);
        }
        const double value = values_[indexOf(formula)] = isLive ? 0 : *draft.program.lastConstant();
        if (!std::isfinite(value)) {
            throw InputError("", "its value is not a finite number");
        }
        // What watches a run is read at every instant, even if it never changes.
        formula.live = isLive || draft.onlyWatches
                           ? std::make_shared<const Program>(std::move(draft.program))
                           : nullptr;
        write(formula, slot);
    }

    void requireRoomForLive(const Formula& formula, const Slot& slot) const {
        const bool isFree =
            slot.row->isState && startOf(scene_, formula.thing)->motion == Motion::Dynamic;
        if (!slot.row->mayBeLive || isFree) {
            throw InputError(
                "", isFree && slot.row->mayBeLive
                        ? "only a kinematic body's velocity can follow t or a channel"
                        : "this sets the start, so it cannot name t or a channel; a force, a "
                          "motor, a rest length, a kinematic velocity, the wind and a meter can");
        }
    }

    /// A rotation is scaled to unit length, so its parts are written together, after the last.
    void write(const Formula& formula, const Slot& slot) {
        Value whole = slot.get(scene_);
        const std::span<double> numbers = numbersIn(whole);
        for (const Formula& each : formulasOf(scene_, formula.thing, formula.keys)) {
            if (&each == &formula || progress_[indexOf(each)] == Progress::Done) {
                if (each.part >= numbers.size()) {
                    throw InputError("", "there is no such number");
                }
                numbers[each.part] = values_[indexOf(each)];
            } else if (slot.row->kind == Kind::Rotation) {
                return;
            }
        }
        slot.set(scene_, whole);
    }

    static void add(double number, Draft& draft) {
        draft.program.pushConstant(number);
        draft.units.emplace_back();
    }

    static void add(const Expression::InUnit& unit, Draft& draft) {
        const UnitSize size = sizeOfUnit(unit.symbol).value_or(UnitSize{});
        draft.program.pushConstant(size.toSi(1));
        draft.program.call(*findOperation("*"), 2);
        draft.units.back() = FormulaUnit::of(dimensionOf(size.powers));
    }

    static void add(const Expression::Call& call, Draft& draft) {
        try {
            const FormulaUnit unit =
                unitOfResult(*call.operation, std::span(draft.units).last(call.operands),
                             draft.program.lastConstant());
            draft.units.resize(draft.units.size() - call.operands);
            draft.units.push_back(unit);
        } catch (const InputError& error) {
            throw faultAt(call.at, error.cause());
        }
        draft.program.call(*call.operation, call.operands);
    }

    void add(const Token& name, Draft& draft) {
        if (name.is("t")) {
            draft.program.pushTime();
            draft.units.push_back(FormulaUnit::of(Dimension::Time));
            return;
        }
        if (const auto found =
                std::ranges::find(given_, joinPath(name.text, name.keys), &NamedValue::name);
            found != given_.end()) {
            draft.program.pushConstant(found->value);
            draft.units.push_back(found->dimension == Dimension::None
                                      ? FormulaUnit()
                                      : FormulaUnit::of(found->dimension));
            return;
        }
        try {
            const Id id = idNamed(name.text);
            const bool isNumber = findById(scene_.parameters, id) != nullptr ||
                                  findById(scene_.meters, id) != nullptr;
            if (name.keys.empty() && !isNumber) {
                throw InputError(
                    "", fmt::format(
                            "\"{0}\" is not a number; name one of its own, such as {0}.position.x",
                            nameInFormula(name.text)));
            }
            const Channel channel{id, name.keys.empty() ? "value" : name.keys};
            quantityOf(scene_, channel) != nullptr ? addChannel(channel, draft)
                                                   : addProperty(id, channel.quantity, draft);
        } catch (const InputError& error) {
            if (placed_) {
                throw;
            }
            throw faultAt(name.at, error.cause());
        }
    }

    Id idNamed(const std::string& name) const {
        if (const auto found = ids_.find(name); found != ids_.end()) {
            return found->second;
        }
        std::vector<std::string_view> names;
        names.reserve(ids_.size() + given_.size());
        for (const NamedValue& each : given_) {
            names.emplace_back(each.name);
        }
        for (const auto& [known, id] : ids_) {
            names.emplace_back(known);
        }
        throw InputError("",
                         fmt::format("nothing is named \"{}\"{}", name, didYouMean(name, names)));
    }

    void addChannel(const Channel& channel, Draft& draft) {
        if (const Meter* meter = findById(scene_.meters, channel.subject)) {
            const Formula* own = formulaAt(scene_, meter->id, "formula");
            if (own != nullptr) {
                settle(*own);
            }
            own != nullptr ? draft.program.append(*own->live)
                           : draft.program.pushConstant(meter->constant);
            draft.units.push_back(meter->unit.empty() && own != nullptr
                                      ? units_[indexOf(*own)]
                                      : FormulaUnit::of(dimensionOfUnit(meter->unit)));
        } else {
            draft.program.pushChannel(channel);
            draft.units.push_back(FormulaUnit::of(quantityOf(scene_, channel)->dimension));
        }
        for (const Channel& read : draft.program.channels()) {
            if (!draft.onlyWatches && !quantityOf(scene_, read)->isKnownInStep) {
                throw InputError(
                    "", fmt::format("only a meter can read {}.{}, which is known only after a step",
                                    nameOf(scene_, read.subject), read.quantity));
            }
        }
    }

    Slot slotNamed(Id id, const std::string& keys) {
        try {
            return findSlot(nodeOf(scene_, id), keys);
        } catch (const InputError&) {
            std::vector<std::string_view> channels;
            for (const Quantity* quantity : quantitiesOf(scene_, id)) {
                channels.emplace_back(quantity->key);
            }
            const std::string hint = didYouMean(keys, channels);
            if (hint.empty()) {
                throw;
            }
            throw InputError("", "unknown channel" + hint);
        }
    }

    void addProperty(Id id, const std::string& keys, Draft& draft) {
        const Slot slot = slotNamed(id, keys);
        const std::string_view row =
            std::string_view(keys).substr(0, slot.component ? keys.rfind('.') : keys.size());
        const bool isBare = slot.row->hasOwnUnit && slot.dimension() == Dimension::None;
        FormulaUnit unit = isBare ? FormulaUnit() : FormulaUnit::of(slot.dimension());
        if (const Formula* own = formulaAt(scene_, id, row, slot.component.value_or(0))) {
            settle(*own);
            unit = isBare ? units_[indexOf(*own)] : unit;
            if (own->live) {
                throw InputError("", "that number follows a live formula, and so has no one value");
            }
        }
        for (const Formula* formula : formulasBehind(scene_, id, row, slot)) {
            settle(*formula);
        }
        // Nothing can be derived from a shape that is not valid.
        if (const Body* body = findById(scene_.bodies, id);
            body != nullptr && slot.row->derive && !slot.isOwn()) {
            validate(Node{&shapeTable(), const_cast<Shape*>(&body->physicalShape())});
        }
        const Value value = slot.get(scene_);
        const auto* whole = std::get_if<std::int64_t>(&value);
        if (whole == nullptr && !std::holds_alternative<double>(value)) {
            throw InputError("", componentIndex(slot.row->kind, "x") && !slot.component
                                     ? "that is a vector; name its .x, .y or .z"
                                     : "that is not a number");
        }
        draft.program.pushConstant(whole != nullptr ? static_cast<double>(*whole)
                                                    : std::get<double>(value));
        draft.units.push_back(unit);
    }

    Scene& scene_;
    std::map<std::string, Id, std::less<>> ids_;
    std::span<const NamedValue> given_;
    std::vector<Progress> progress_;
    std::vector<FormulaUnit> units_;
    std::vector<double> values_;
    std::size_t depth_ = 0;
    bool placed_ = false; ///< the error that is under way already names its formula
};

} // namespace

NamedValue evaluateFormula(const std::string& text, std::span<const NamedValue> given,
                           Scene scene) {
    return FormulaCompiler(scene).evaluate(isFormula(text) ? text : '=' + text, given);
}

void settleFormulas(Scene& scene) {
    const auto takeUnit = [](auto& thing) {
        try {
            thing.dimension = dimensionOfUnit(thing.unit);
        } catch (const InputError& error) {
            throw error.within(joinPath(thing.name, "unit"));
        }
    };
    std::ranges::for_each(scene.meters, takeUnit);
    std::ranges::for_each(scene.instruments, takeUnit);
    if (!scene.formulas.empty()) {
        FormulaCompiler compiler(scene);
        for (const Formula& formula : scene.formulas) {
            compiler.settle(formula);
        }
    }
}

} // namespace polhode
