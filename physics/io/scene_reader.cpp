#include "physics/io/scene_reader.h"

#include "physics/core/text.h"
#include "physics/io/value_reader.h"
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
            readRow(*found, row, node.object);
            ++keysRead;
        }
    }
    if (keysRead != json.size()) {
        rejectUnknownKeys(json, node, false);
    }
}

void SceneReader::readKey(const Json& json, Node node, std::string_view key) {
    readRow(json, *rowToRead(node, key, json), node.object);
}

void SceneReader::readRow(const Json& json, const Property& row, void* owner) {
    try {
        checkItemCount(row, json.is_array() ? json.size() : 0);
        if (row.kind == Kind::List) {
            expectJson(json.is_array(), "a list in brackets", json);
        } else if (!row.hasChildren()) {
            row.set(owner, readValue(json, row));
        } else if (json.is_null() && row.optional) {
            row.resize(owner, 0);
        } else {
            row.resize(owner, 1);
            readNode(json, {&row.table(), row.child(owner, 0)});
        }
    } catch (const InputError& error) {
        rethrowUnder(row.key, error);
    }
    // Its children have paths of their own.
    if (row.kind == Kind::List) {
        readList(json, row, owner);
    }
}

void SceneReader::readList(const Json& json, const Property& row, void* owner) {
    row.resize(owner, 0);
    row.resize(owner, json.size());
    for (std::size_t i = 0; i < json.size(); ++i) {
        const Node child{&row.table(), row.child(owner, i)};
        try {
            readNode(json[i], child);
        } catch (const InputError& error) {
            rethrowUnder(childPath(std::string(row.key), i, child), error);
        }
        if (child.table->id != nullptr) {
            const std::string name = json[i].at("name");
            const Id id = idSource_
                              ? idSource_(name)
                              : std::exchange(nextId_, Id{static_cast<std::uint32_t>(nextId_) + 1});
            child.table->id(child.object) = id;
            ids_.emplace(name, id);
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
