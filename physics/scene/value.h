#pragma once

#include "physics/scene/surface.h"
#include "physics/scene/view_settings.h"

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace polhode {

/// What any property holds. `std::monostate` is "not given", and a choice is its word.
using Value = std::variant<std::monostate, bool, std::int64_t, double, std::string, Color, Vec2,
                           Vec3, Quat, Mat3, std::vector<Vec2>, std::vector<Vec3>, Id,
                           std::vector<Channel>, std::vector<int>, std::vector<std::array<int, 2>>>;

/// The first ones follow the alternatives of `Value`.
enum class Kind {
    Flag = 1,
    Integer,
    Number,
    Text,
    Color,
    Pair,
    Vector,
    Rotation,
    Tensor,
    Pairs,
    Points,
    Reference,
    Channels,
    Indices,
    IndexPairs,
    UprightPair, ///< a `Vec2` whose parts are x and z
    Choice,
    Group,
    List,
};

inline bool isGiven(const Value& value) {
    return !std::holds_alternative<std::monostate>(value);
}

/// Every real number in a value. A quaternion's are x, y, z, w.
std::span<double> numbersIn(Value& value);

/// Where "x" or "low" is among the numbers of a value of this kind.
std::optional<std::size_t> componentIndex(Kind kind, std::string_view name);

/// Scaled to unit length, unless it is that already to within rounding: so reading a saved file
/// changes no bit. Throws `InputError` for a zero quaternion.
Quat normalisedRotation(const Quat& rotation);

/// "#rrggbb". Reading throws `InputError`.
Color parseColor(std::string_view text);
std::string formatColor(const Color& color);

} // namespace polhode
