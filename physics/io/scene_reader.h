#pragma once

#include "physics/io/json_text.h"
#include "physics/io/scene_file.h"
#include "physics/scene/property_path.h"

#include <string>
#include <unordered_map>

namespace polhode {

/// Fills a scene's structs from JSON, as their tables direct. Failures throw `InputError`, placed
/// at the keys that lead to them.
class SceneReader {
public:
    /// Things that are already in `scene` can be referred to by name.
    explicit SceneReader(Scene& scene, IdSource idSource = {});

    void readNode(const Json& json, Node node);

    /// Reads the row at these keys of a thing, leaving the others as they are.
    void readKey(const Json& json, Id thing, std::string_view keys);

private:
    void readRow(const Json& json, const Property& row, Node node);
    void readFormulaRow(Json json, const Property& row, Node node);
    void readChild(const Json& json, Node child, const std::string& keys, std::optional<Id> thing);
    void readList(const Json& json, const Property& row, void* owner);
    Value readValue(const Json& json, const Property& row) const;
    Id idNamed(const Json& name) const;

    Scene* scene_;
    std::optional<Id> thing_; ///< whose keys are being read, if they may have formulas
    std::string keys_;        ///< from there to the node
    std::unordered_map<std::string, Id> ids_;
    Id nextId_;
    IdSource idSource_;
};

} // namespace polhode
