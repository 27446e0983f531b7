#pragma once

#include "physics/property/property.h"

#include <string>
#include <vector>

// The keys of a scene file, as the schema and the reference list them.

namespace polhode {

/// The saved rows of an object of one `type`, which is empty where there is no such key.
struct KeyForm {
    std::string_view type;
    std::vector<const Property*> rows;

    /// Whether every row of this key is.
    bool isRequired(std::string_view key) const;
};

/// One kind of object in a scene file.
struct KeyGroup {
    std::string name; ///< unique: the first key that leads to it
    const Table* table = nullptr;
    std::vector<KeyForm> forms;
};

/// The file itself first, and then each group in the order in which it is first met.
const std::vector<KeyGroup>& keyGroups();

/// The group of a row's children.
const KeyGroup& groupOf(const Property& row);

/// Whether a row has a default that a file could spell out.
bool hasWritableDefault(const Property& row);

} // namespace polhode
