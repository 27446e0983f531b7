#pragma once

#include "physics/core/channel.h"
#include "physics/core/color.h"
#include "physics/core/math.h"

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

/// How a property is written in a file, and which editor it gets.
enum class Kind {
    Flag,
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

/// The kind of a property whose `Value` holds a `T`. A type with no line here does not compile.
template <class T>
inline constexpr Kind usualKind = T::isNoValue;
template <>
inline constexpr Kind usualKind<bool> = Kind::Flag;
template <>
inline constexpr Kind usualKind<std::int64_t> = Kind::Integer;
template <>
inline constexpr Kind usualKind<double> = Kind::Number;
template <>
inline constexpr Kind usualKind<std::string> = Kind::Text;
template <>
inline constexpr Kind usualKind<Color> = Kind::Color;
template <>
inline constexpr Kind usualKind<Vec2> = Kind::Pair;
template <>
inline constexpr Kind usualKind<Vec3> = Kind::Vector;
template <>
inline constexpr Kind usualKind<Quat> = Kind::Rotation;
template <>
inline constexpr Kind usualKind<Mat3> = Kind::Tensor;
template <>
inline constexpr Kind usualKind<std::vector<Vec2>> = Kind::Pairs;
template <>
inline constexpr Kind usualKind<std::vector<Vec3>> = Kind::Points;
template <>
inline constexpr Kind usualKind<Id> = Kind::Reference;
template <>
inline constexpr Kind usualKind<std::vector<Channel>> = Kind::Channels;
template <>
inline constexpr Kind usualKind<std::vector<int>> = Kind::Indices;
template <>
inline constexpr Kind usualKind<std::vector<std::array<int, 2>>> = Kind::IndexPairs;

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
