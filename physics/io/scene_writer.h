#pragma once

#include "physics/scene/property_path.h"

#include <string>
#include <unordered_map>
#include <vector>

namespace polhode {

/// Writes a scene as JSON that is easy to read and to diff: keys follow the property table's order,
/// defaults are left out, and an object goes on one line if it fits.
class SceneWriter {
public:
    explicit SceneWriter(const Scene& scene);

    /// One `"key": value` for each property that needs saving, at `depth` levels of indentation.
    std::vector<std::string> entries(Node node, std::size_t depth) const {
        return entries(node, depth, {});
    }

    std::string valueText(const Value& value, std::size_t depth = 0) const;

private:
    /// Where a node is, to find its formulas.
    struct Place {
        std::span<const Formula> formulas; ///< of its thing
        std::string keys;
    };

    std::vector<std::string> entries(Node node, std::size_t depth, const Place& place) const;
    Place placeOfChild(const Property& row, Node child, std::size_t index,
                       const Place& outer) const;
    std::string childrenText(const Property& row, void* owner, std::size_t depth,
                             const Place& place) const;

    std::unordered_map<Id, std::string> names_;
    std::vector<Formula> formulas_;
};

/// Items between brackets, one to a line.
std::string blockOf(const std::vector<std::string>& items, std::string_view brackets,
                    std::size_t depth);

} // namespace polhode
