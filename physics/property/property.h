#pragma once

#include "physics/core/dimension.h"
#include "physics/property/value.h"

#include <functional>
#include <limits>
#include <string_view>
#include <vector>

namespace polhode {

struct Range {
    double low = -infinity;
    double high = infinity;
    bool excludesLow = false;

    bool contains(double x) const { return (excludesLow ? x > low : x >= low) && x <= high; }
};

inline constexpr Range positive{0, infinity, true};
inline constexpr Range notNegative{0, infinity};
inline constexpr Range zeroToOne{0, 1};

struct Scene;
struct Table;

/// One row of the property table: all that files, paths, validation and the inspector know of a
/// key. Its functions take the struct that its table describes; `Slot` keeps the two together.
struct Property {
    std::string_view key;
    std::string_view label;
    std::string_view sentence;
    Kind kind = Kind::Number;
    Dimension dimension = Dimension::None;
    Range range;
    Value initial; ///< the default, from the struct's initialiser
    std::vector<std::string_view> choices;
    std::size_t mostItems = std::numeric_limits<std::size_t>::max(); ///< of a list of any kind

    bool required = false;
    bool optional = false;       ///< it can be absent
    bool saved = true;           ///< false if it only sets other rows, as a top's whole mass does
    bool isState = false;        ///< it is part of the starting state, which a run moves on from
    bool isRare = false;         ///< the inspector folds it away while it has its default
    bool hasOwnUnit = false;     ///< its owner's "unit" key gives its dimension
    bool namesAxle = false;      ///< it refers to a hinge or a slider, and not to a body
    bool mayBeLive = false;      ///< it takes a formula of the time and of channels
    bool isWhole = false;        ///< the numbers of its vector are counts
    std::string_view defaultsTo; ///< the key whose value it takes when it is absent
    std::string_view yieldsTo;   ///< a key that overrides this one when it is given
    std::string_view section;    ///< the inspector's heading for it
    std::string_view unit;       ///< to show it in, if not SI

    /// Whether the row exists for this owner, as `radius` does for a sphere. Empty for always.
    std::function<bool(const void* owner)> applies;
    std::function<Value(const void* owner)> get;
    std::function<void(void* owner, const Value&)> set;
    /// The value in effect when it is absent or overridden. `thing` is the body, top or joint.
    std::function<Value(const Scene&, const void* thing)> derive;

    /// A list has any number of children of this table, and a group has one or none.
    const Table& (*table)() = nullptr;
    std::function<std::size_t(const void* owner)> count;
    std::function<void(void* owner, std::size_t count)> resize;
    std::function<void*(void* owner, std::size_t index)> child;
    std::function<void(void* owner, std::size_t index)> erase; ///< only of a list

    bool hasChildren() const { return table != nullptr; }
    bool appliesTo(const void* owner) const { return !applies || applies(owner); }
};

/// The rows of one struct, in the order in which they are read. Two may share a key if they apply
/// to different owners or are of different kinds.
struct Table {
    std::vector<Property> rows;
    /// Rules that span rows, or that a range cannot state. Throws `InputError` placed at a key.
    std::function<void(const void* owner)> check;
    /// Null unless its structs are things, whose first row is their name.
    Id& (*id)(void* owner) = nullptr;

    /// The first row with this key that applies to `owner`, or null.
    const Property* find(std::string_view key, const void* owner) const;
};

/// Whether another key of the owner overrides this row, as `mass` does `density`.
bool isOverridden(const Table& table, const Property& row, const void* owner);

/// The row's dimension for this owner. Throws `InputError`.
Dimension dimensionOf(const Table& table, const Property& row, const void* owner);

/// Throws `InputError` if the row's list cannot be this long.
void checkItemCount(const Property& row, std::size_t count);

/// Why `key` is not one of this owner's, with the nearest that is.
std::string unknownKeyCause(const Table& table, std::string_view key, const void* owner);

} // namespace polhode
