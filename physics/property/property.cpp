#include "physics/property/property.h"

#include "physics/core/error.h"
#include "physics/core/text.h"
#include "physics/core/units.h"

#include <fmt/format.h>

#include <algorithm>

namespace polhode {

const Property* Table::find(std::string_view key, const void* owner) const {
    const auto found = std::ranges::find_if(
        rows, [&](const Property& row) { return row.key == key && row.appliesTo(owner); });
    return found == rows.end() ? nullptr : &*found;
}

bool isOverridden(const Table& table, const Property& row, const void* owner) {
    if (row.yieldsTo.empty()) {
        return false;
    }
    const Property& other = *table.find(row.yieldsTo, owner);
    return other.hasChildren() ? other.count(owner) > 0 : isGiven(other.get(owner));
}

Dimension dimensionOf(const Table& table, const Property& row, const void* owner) {
    return row.hasOwnUnit
               ? dimensionOfUnit(std::get<std::string>(table.find("unit", owner)->get(owner)))
               : row.dimension;
}

void checkItemCount(const Property& row, std::size_t count) {
    if (count > row.mostItems) {
        throw InputError("", fmt::format("may hold at most {}, not {}", row.mostItems, count));
    }
}

std::string unknownKeyCause(const Table& table, std::string_view key, const void* owner) {
    std::vector<std::string_view> keys;
    bool belongsToAnotherType = false;
    for (const Property& row : table.rows) {
        if (!row.appliesTo(owner)) {
            belongsToAnotherType = belongsToAnotherType || row.key == key;
        } else if (row.saved) {
            keys.push_back(row.key);
        }
    }
    const Property* type = belongsToAnotherType ? table.find("type", owner) : nullptr;
    const std::string scope =
        type == nullptr ? ""
                        : fmt::format(" for type \"{}\"", std::get<std::string>(type->get(owner)));
    return "unknown key" + scope + didYouMean(key, keys);
}

} // namespace polhode
