#include "physics/scene/property_path.h"

#include "physics/core/quantity.h"
#include "physics/core/text.h"
#include "physics/scene/thing_description.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace polhode {
namespace {

struct PathStep {
    std::string_view key;
    std::optional<std::size_t> index;
    std::string_view rest;
};

PathStep firstStep(std::string_view keys) {
    const std::size_t dot = keys.find('.');
    PathStep step{
        keys.substr(0, dot), {}, dot == std::string_view::npos ? "" : keys.substr(dot + 1)};
    const std::size_t bracket = step.key.find('[');
    if (bracket != std::string_view::npos && step.key.ends_with(']')) {
        std::size_t index = 0;
        const auto read = std::from_chars(&step.key[bracket + 1], &step.key.back(), index);
        if (read.ec == std::errc{} && read.ptr == &step.key.back()) {
            step.index = index;
            step.key = step.key.substr(0, bracket);
        }
    }
    return step;
}

/// Among rows that share a key, a path that goes on means the one with children.
const Property& rowFor(Node node, const PathStep& step) {
    for (const Property& row : node.table->rows) {
        if (row.key == step.key && row.hasChildren() && !step.rest.empty() &&
            row.appliesTo(node.object)) {
            return row;
        }
    }
    if (const Property* row = node.table->find(step.key, node.object)) {
        return *row;
    }
    throw InputError("", unknownKeyCause(*node.table, step.key, node.object));
}

Node childFor(Node node, const Property& row, const PathStep& step) {
    const std::size_t count = row.count(node.object);
    if (row.kind == Kind::List && (!step.index || *step.index >= count)) {
        throw InputError(
            "", fmt::format("{0} is a list of {1}; its first would be {0}[0]", row.key, count));
    }
    if (count == 0) {
        throw InputError("", fmt::format("there is no {0}; set {0}={{}} to add one", row.key));
    }
    return {&row.table(), row.child(node.object, step.index.value_or(0))};
}

Value wholeValue(const Slot& slot, const Scene& scene) {
    if (!slot.row->defaultsTo.empty() && !slot.isOwn()) {
        return slot.owner.table->find(slot.row->defaultsTo, slot.owner.object)
            ->get(slot.owner.object);
    }
    if (slot.row->derive && !slot.isOwn()) {
        return slot.row->derive(scene, slot.thing.object);
    }
    return slot.row->get(slot.owner.object);
}

} // namespace

bool Slot::isOwn() const {
    return isGiven(row->get(owner.object)) && !isOverridden(*owner.table, *row, owner.object);
}

Value Slot::get(const Scene& scene) const {
    if (row->hasChildren()) {
        throw InputError("", "is a group of properties, and not one value");
    }
    Value whole = wholeValue(*this, scene);
    return component && isGiven(whole) ? Value(numbersIn(whole)[*component]) : whole;
}

void Slot::set(const Scene& scene, const Value& value) const {
    Value whole = value;
    if (component) {
        whole = wholeValue(*this, scene);
        if (!isGiven(whole)) {
            throw InputError("", fmt::format("{} is not given, so set all of it", row->key));
        }
        numbersIn(whole)[*component] = std::get<double>(value);
    }
    if (auto* rotation = std::get_if<Quat>(&whole)) {
        *rotation = normalisedRotation(*rotation);
    }
    row->set(owner.object, whole);
}

void adoptUnit(const Slot& slot, std::string_view text) {
    const Property* unit =
        slot.row->hasOwnUnit ? slot.owner.table->find("unit", slot.owner.object) : nullptr;
    if (unit != nullptr && unit->get(slot.owner.object) == unit->initial) {
        unit->set(slot.owner.object, unitWrittenIn(text));
    }
}

Node nodeOf(Scene& scene, Id id) {
    if (id == Id::World) {
        return {&sceneTable().find("world", &scene)->table(), &scene.world};
    }
    if (id == Id::Match && scene.match) {
        return {&sceneTable().find("match", &scene)->table(), &*scene.match};
    }
    Node node;
    visitThing(scene, id, [&]<class Thing>(Thing& thing) {
        node = {&thingDescription<Thing>().table(), &thing};
    });
    return node;
}

Slot findSlot(Node thing, std::string_view keys) {
    if (thing.table == nullptr) {
        throw InputError("", "it is no longer in the scene");
    }
    Node node = thing;
    while (true) {
        const PathStep step = firstStep(keys);
        const Property& row = rowFor(node, step);
        if (step.index && (row.kind != Kind::List || step.rest.empty())) {
            throw InputError("", "an index must follow a list, and a key must follow the index");
        }
        if (step.rest.empty()) {
            return {thing, node, &row, {}};
        }
        if (!row.hasChildren()) {
            const auto component = componentIndex(row.kind, step.rest);
            if (!component) {
                throw InputError("", fmt::format("{} has no part \"{}\"", row.key, step.rest));
            }
            return {thing, node, &row, component};
        }
        node = childFor(node, row, step);
        keys = step.rest;
    }
}

Slot slotToRead(const Scene& scene, Id thing, std::string_view keys) {
    return findSlot(nodeOf(const_cast<Scene&>(scene), thing), keys);
}

bool keysLieWithin(std::string_view keys, std::string_view outer) {
    return keys == outer ||
           (keys.starts_with(outer) && keys.find_first_of(".[", outer.size()) == outer.size());
}

PropertyPath splitPath(const Scene& scene, std::string_view path) {
    std::optional<PropertyPath> best;
    std::vector<std::string_view> names;
    const auto consider = [&](std::string_view name, Id id) {
        names.push_back(name);
        if (path.starts_with(name) && path.substr(name.size()).starts_with('.') &&
            (!best || path.size() - name.size() <= best->rest.size())) {
            best = {id, path.substr(name.size() + 1)};
        }
    };
    consider("world", Id::World);
    if (scene.match) {
        consider("match", Id::Match);
    }
    forEachThing(scene, [&](const auto& thing) { consider(thing.name, thing.id); });
    if (best) {
        return *best;
    }
    const std::size_t dot = path.find('.');
    if (dot == std::string_view::npos) {
        throw InputError("", "a path is a name, a dot and a key");
    }
    const std::string_view name = path.substr(0, dot);
    if (name == "match") {
        throw InputError("", "the scene has no match");
    }
    throw InputError("", fmt::format("nothing is named \"{}\"{}", name, didYouMean(name, names)));
}

Value getProperty(const Scene& scene, Id thing, std::string_view keys) {
    return slotToRead(scene, thing, keys).get(scene);
}

std::string joinPath(std::string_view outer, std::string_view key) {
    return fmt::format("{}{}{}", outer, outer.empty() || key.empty() ? "" : ".", key);
}

std::string childPath(const std::string& list, std::size_t index, Node child) {
    if (child.table->id != nullptr) {
        auto name = std::get<std::string>(child.table->rows.front().get(child.object));
        if (!name.empty()) {
            return name;
        }
    }
    return fmt::format("{}[{}]", list, index);
}

void rethrowUnder(std::string_view outer, const InputError& error) {
    std::string_view place = error.what();
    place.remove_suffix(
        std::min(place.size(), error.cause().size() + std::string_view(": ").size()));
    InputError placed(joinPath(outer, place), error.cause());
    placed.character = error.character;
    throw InputError(placed);
}

} // namespace polhode
