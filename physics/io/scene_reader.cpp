#include "physics/io/scene_reader.h"

#include "physics/core/quantity.h"
#include "physics/core/text.h"
#include "physics/io/value_reader.h"
#include "physics/scene/formula/formulas.h"
#include "physics/scene/things.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace polhode {
namespace {

/// Among the rows that share a key, the one whose form the JSON has, or else the first.
const Property* rowToRead(Node node, std::string_view key, const Json& json) {
    for (const Property& row : node.table->rows) {
        if (row.key == key && row.appliesTo(node.object) && looksLike(json, row.kind)) {
            return &row;
        }
    }
    return node.table->find(key, node.object);
}

/// With `anyType`, passes keys that would apply if the node were of another type.
void rejectUnknownKeys(const Json& json, Node node, bool anyType) {
    for (auto entry = json.begin(); entry != json.end(); ++entry) {
        const std::string& key = entry.key();
        if (std::ranges::none_of(node.table->rows, [&](const Property& row) {
                return row.key == key && row.saved && (anyType || row.appliesTo(node.object));
            })) {
            throw InputError(key, unknownKeyCause(*node.table, key, node.object));
        }
    }
}

/// Calls `visit` on each item of a number, a list of numbers or a list of such lists.
template <class AnyJson, class Visitor>
void forEachItem(AnyJson& json, Visitor visit) {
    if (!json.is_array()) {
        visit(json);
        return;
    }
    for (AnyJson& item : json) {
        item.is_array() ? static_cast<void>(std::for_each(item.begin(), item.end(), visit))
                        : visit(item);
    }
}

bool isFormulaText(const Json& json) {
    return json.is_string() && isFormula(json.get_ref<const std::string&>());
}

bool takesFormulas(const Json& json, const Property& row) {
    bool found = false;
    forEachItem(json, [&](const Json& item) { found = found || isFormulaText(item); });
    return found && row.kind != Kind::Text && row.kind != Kind::Reference &&
           row.kind != Kind::Channels;
}

/// Where a file's item is among `numbersIn` its value.
std::size_t partOfItem(std::size_t item, const Json& whole, Kind kind) {
    if (kind == Kind::Rotation) {
        return (item + 3) % 4;
    }
    if (kind != Kind::Tensor || !whole.is_array()) {
        return item;
    }
    // A file gives a tensor's diagonal or its rows, and a value holds its columns.
    return whole[0].is_array() ? item % 3 * 3 + item / 3 : 4 * item;
}

bool givesKey(const Json& json, std::string_view key) {
    const auto found = json.find(key);
    return found != json.end() && !found->is_null();
}

} // namespace

SceneReader::SceneReader(Scene& scene, IdSource idSource)
    : scene_(&scene), ids_{{"world", Id::World}}, nextId_(nextId(scene)),
      idSource_(std::move(idSource)) {
    forEachList(scene, [&](const auto& list) {
        for (const auto& thing : list) {
            ids_.emplace(thing.name, thing.id);
        }
    });
}

void SceneReader::readNode(const Json& json, Node node) {
    expectJson(json.is_object(), "an object in braces", json);
    std::size_t keysRead = 0;
    for (const Property& row : node.table->rows) {
        if (!row.saved || !row.appliesTo(node.object)) {
            continue;
        }
        const auto found = json.find(row.key);
        if (found == json.end()) {
            if (row.required) {
                // A misspelling is the likelier fault, and the more useful one to report.
                rejectUnknownKeys(json, node, row.key == "name" || row.key == "type");
                throw InputError(std::string(row.key), "missing, and it has no default");
            }
        } else if (rowToRead(node, row.key, *found) == &row) {
            if (!row.yieldsTo.empty() && givesKey(json, row.yieldsTo)) {
                throw InputError(std::string(row.key), fmt::format("give either {} or {}, not both",
                                                                   row.key, row.yieldsTo));
            }
            readRow(*found, row, node);
            ++keysRead;
        }
    }
    if (keysRead != json.size()) {
        rejectUnknownKeys(json, node, false);
    }
}

void SceneReader::readKey(const Json& json, Id thing, std::string_view keys) {
    const Slot slot = findSlot(nodeOf(*scene_, thing), keys);
    clearFormulas(*scene_, thing, keys);
    thing_ = thing;
    keys_ = keys.substr(0, std::max(keys.size() - slot.row->key.size(), std::size_t{1}) - 1);
    readRow(json, *rowToRead(slot.owner, slot.row->key, json), slot.owner);
}

void SceneReader::readRow(const Json& json, const Property& row, Node node) {
    void* owner = node.object;
    try {
        checkItemCount(row, json.is_array() ? json.size() : 0);
        if (row.kind == Kind::List) {
            expectJson(json.is_array(), "a list in brackets", json);
        } else if (!row.hasChildren() && (row.hasOwnUnit || takesFormulas(json, row))) {
            readFormulaRow(json, row, node);
        } else if (!row.hasChildren()) {
            row.set(owner, readValue(json, row));
        } else if (json.is_null() && row.optional) {
            row.resize(owner, 0);
        } else {
            row.resize(owner, 1);
            const Node child{&row.table(), row.child(owner, 0)};
            if (owner == scene_ && row.key != "view") {
                readChild(json, child, {}, row.key == "world" ? Id::World : Id::Match);
            } else {
                readChild(json, child, joinPath(keys_, row.key), thing_);
            }
        }
    } catch (const InputError& error) {
        rethrowUnder(row.key, error);
    }
    // Its children have paths of their own.
    if (row.kind == Kind::List) {
        readList(json, row, owner);
    }
}

// A formula's number is read as 1, which any row can hold until the formulas are settled.
void SceneReader::readFormulaRow(Json json, const Property& row, Node node) {
    const bool hasFormulas = takesFormulas(json, row);
    const bool isReal = row.kind != Kind::Integer && row.kind != Kind::Color && !row.isWhole &&
                        row.kind != Kind::Indices && row.kind != Kind::IndexPairs &&
                        row.kind != Kind::Choice && row.kind != Kind::Flag;
    if (hasFormulas && (!thing_ || !isReal || !row.saved)) {
        throw InputError("", "a formula cannot stand here");
    }
    std::size_t item = 0;
    forEachItem(json, [&](Json& each) {
        const std::size_t part = partOfItem(item++, json, row.kind);
        // A rotation is scaled as a whole, so its plain parts must keep their sizes too.
        if (hasFormulas && row.kind == Kind::Rotation && each.is_number() && each != 0) {
            each = '=' + formatNumber(each.get<double>());
        }
        if (isFormulaText(each)) {
            setFormula(*scene_, {*thing_, joinPath(keys_, row.key), part, each.get<std::string>()});
            each = 1;
        }
    });
    Property measured = row;
    if (row.hasOwnUnit) {
        adoptUnit({.owner = node, .row = &row}, json.is_string() ? json.get<std::string>() : "");
        measured.dimension = dimensionOf(*node.table, row, node.object);
    }
    row.set(node.object, readPlainValue(json, measured));
}

void SceneReader::readChild(const Json& json, Node child, const std::string& keys,
                            std::optional<Id> thing) {
    std::string outerKeys = std::exchange(keys_, keys);
    const std::optional<Id> outerThing = std::exchange(thing_, thing);
    readNode(json, child);
    keys_ = std::move(outerKeys);
    thing_ = outerThing;
}

void SceneReader::readList(const Json& json, const Property& row, void* owner) {
    row.resize(owner, 0);
    row.resize(owner, json.size());
    const bool isThing = row.table().id != nullptr;
    // All are named first, since a gear may come before its hinges.
    for (std::size_t i = 0; isThing && i < json.size(); ++i) {
        if (const auto name = json[i].find("name"); name != json[i].end() && name->is_string()) {
            const Id id = idSource_
                              ? idSource_(name->get<std::string>())
                              : std::exchange(nextId_, Id{static_cast<std::uint32_t>(nextId_) + 1});
            ids_.emplace(name->get<std::string>(), row.table().id(row.child(owner, i)) = id);
        }
    }
    for (std::size_t i = 0; i < json.size(); ++i) {
        const Node child{&row.table(), row.child(owner, i)};
        try {
            if (isThing) {
                readChild(json[i], child, {},
                          owner == scene_ ? std::optional(child.table->id(child.object))
                                          : std::nullopt);
            } else {
                readChild(json[i], child, fmt::format("{}[{}]", joinPath(keys_, row.key), i),
                          thing_);
            }
        } catch (const InputError& error) {
            rethrowUnder(childPath(std::string(row.key), i, child), error);
        }
    }
}

Value SceneReader::readValue(const Json& json, const Property& row) const {
    if (row.kind == Kind::Reference) {
        return idNamed(json);
    }
    if (row.kind != Kind::Channels) {
        return readPlainValue(json, row);
    }
    expectJson(json.is_array(), "a list of channels", json);
    std::vector<Channel> channels;
    for (const Json& name : json) {
        expectJson(name.is_string(), "a channel's name", name);
        const PropertyPath path = splitPath(*scene_, name.get_ref<const std::string&>());
        channels.push_back({path.thing, std::string(path.rest)});
    }
    return channels;
}

Id SceneReader::idNamed(const Json& name) const {
    expectJson(name.is_string(), "the name of a body, a top or a soft body", name);
    const auto& text = name.get_ref<const std::string&>();
    if (const auto found = ids_.find(text); found != ids_.end()) {
        return found->second;
    }
    std::vector<std::string_view> names;
    names.reserve(ids_.size());
    for (const auto& [known, id] : ids_) {
        names.emplace_back(known);
    }
    std::ranges::sort(names);
    throw InputError(
        "", fmt::format("no body or top is named \"{}\"{}", text, didYouMean(text, names)));
}

} // namespace polhode
