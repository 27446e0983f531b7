#include "physics/scene/validate.h"

#include "physics/core/quantity.h"
#include "physics/core/variants.h"
#include "physics/property/magnitudes.h"
#include "physics/scene/property_path.h"
#include "physics/scene/things.h"

#include <fmt/format.h>

#include <unordered_set>

namespace polhode {
namespace {

std::string rangeCause(const Property& row, double value) {
    const Range& range = row.range;
    const std::string given = formatQuantity(value, row.dimension);
    if (range.high < infinity) {
        return fmt::format("must be from {} to {}, not {}", range.low,
                           formatQuantity(range.high, row.dimension), given);
    }
    return fmt::format("must be {} {}, not {}", range.excludesLow ? "above" : "at least", range.low,
                       given);
}

void checkNumber(const Property& row, double number) {
    if (!std::isfinite(number) && row.initial != Value(number)) {
        throw InputError("", "must be a finite number");
    }
    if (!row.range.contains(number)) {
        throw InputError("", rangeCause(row, number));
    }
    if (const Range range = simulatedRange(row); !range.contains(number)) {
        throw InputError(
            "", fmt::format("{} is beyond what can be simulated: the limits are {:g} and {}",
                            formatQuantity(number, row.dimension), range.low,
                            formatQuantity(range.high, row.dimension)));
    }
}

std::size_t itemsIn(const Value& value) {
    return std::visit(
        Overloaded{[]<class Item>(const std::vector<Item>& list) { return list.size(); },
                   [](const auto&) { return std::size_t{1}; }},
        value);
}

class Validator {
public:
    explicit Validator(const Scene& scene) {
        for (const Joint& joint : scene.joints) {
            if (joint.is<Hinge>() || joint.is<Slider>()) {
                axles_.insert(joint.id);
            }
        }
        forEachThing(scene, [this]<class Thing>(const Thing& thing) {
            if constexpr (SolidThing<Thing>) {
                holdable_.insert(thing.id);
            }
        });
    }

    void checkNode(Node node) {
        for (const Property& row : node.table->rows) {
            if (!row.saved || !row.appliesTo(node.object)) {
                continue;
            }
            try {
                if (row.hasChildren()) {
                    checkItemCount(row, row.count(node.object));
                } else {
                    checkValue(row, row.get(node.object));
                }
            } catch (const InputError& error) {
                rethrowUnder(row.key, error);
            }
            if (row.hasChildren()) {
                checkChildren(row, node.object);
            }
        }
        if (node.table->check) {
            node.table->check(node.object);
        }
    }

private:
    void checkChildren(const Property& row, void* owner) {
        for (std::size_t i = 0, count = row.count(owner); i < count; ++i) {
            const Node child{&row.table(), row.child(owner, i)};
            try {
                if (child.table->id != nullptr) {
                    checkName(std::get<std::string>(child.table->rows.front().get(child.object)));
                }
                checkNode(child);
            } catch (const InputError& error) {
                const std::string key(row.key);
                rethrowUnder(row.kind == Kind::List ? childPath(key, i, child) : key, error);
            }
        }
    }

    void checkName(const std::string& name) {
        if (name.empty()) {
            throw InputError("name", "a name cannot be empty");
        }
        if (name == "world" || name == "match") {
            throw InputError("name", fmt::format("\"{}\" is a reserved name", name));
        }
        if (!names_.insert(name).second) {
            throw InputError("name", fmt::format("something else is named \"{}\"", name));
        }
    }

    void checkValue(const Property& row, Value value) const {
        checkItemCount(row, itemsIn(value));
        for (const double number : numbersIn(value)) {
            checkNumber(row, number);
        }
        if (const auto* whole = std::get_if<std::int64_t>(&value)) {
            checkNumber(row, static_cast<double>(*whole));
        } else if (const auto* rotation = std::get_if<Quat>(&value)) {
            normalisedRotation(*rotation);
        } else if (row.namesAxle) {
            if (!axles_.contains(std::get<Id>(value))) {
                throw InputError("", "must name a hinge or a slider");
            }
        } else if (const auto* id = std::get_if<Id>(&value);
                   id != nullptr && *id != Id::World && !holdable_.contains(*id)) {
            throw InputError("", "must name a body, a top or a soft body");
        }
    }

    std::unordered_set<Id> holdable_;
    std::unordered_set<Id> axles_;
    std::unordered_set<std::string> names_;
};

} // namespace

void validate(const Scene& scene) {
    Validator(scene).checkNode({&sceneTable(), const_cast<Scene*>(&scene)});
}

void validate(Node node) {
    Validator(Scene()).checkNode(node);
}

} // namespace polhode
