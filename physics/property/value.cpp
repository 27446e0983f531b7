#include "physics/property/value.h"

#include "physics/core/error.h"
#include "physics/core/variants.h"

#include <fmt/format.h>

#include <charconv>

namespace polhode {
namespace {

/// Well above what normalising leaves behind, and well below any effect on the motion.
constexpr double unitLengthTolerance = 1e-14;

template <class Matrix>
std::span<double> coefficientsOf(Matrix& matrix) {
    return {matrix.data(), static_cast<std::size_t>(matrix.size())};
}

} // namespace

std::span<double> numbersIn(Value& value) {
    using Numbers = std::span<double>;
    return std::visit(
        Overloaded{
            [](double& number) { return Numbers(&number, 1); },
            [](Vec2& pair) { return coefficientsOf(pair); },
            [](Vec3& vector) { return coefficientsOf(vector); },
            [](Mat3& tensor) { return coefficientsOf(tensor); },
            [](Quat& rotation) { return coefficientsOf(rotation.coeffs()); },
            [](std::vector<Vec2>& list) {
                return list.empty() ? Numbers() : Numbers(list[0].data(), 2 * list.size());
            },
            [](std::vector<Vec3>& list) {
                return list.empty() ? Numbers() : Numbers(list[0].data(), 3 * list.size());
            },
            [](auto&) { return Numbers(); },
        },
        value);
}

std::optional<std::size_t> componentIndex(Kind kind, std::string_view name) {
    if (kind == Kind::Pair && (name == "low" || name == "high")) {
        return name == "low" ? 0 : 1;
    }
    if (kind == Kind::UprightPair && (name == "x" || name == "z")) {
        return name == "x" ? 0 : 1;
    }
    const std::size_t axis = name.size() == 1 ? std::string_view("xyzw").find(name) : 4;
    if ((kind == Kind::Vector && axis < 3) || (kind == Kind::Rotation && axis < 4)) {
        return axis;
    }
    if (kind == Kind::Tensor && axis < 3) {
        return 4 * axis; // on the diagonal
    }
    return std::nullopt;
}

Quat normalisedRotation(const Quat& rotation) {
    const double length = rotation.coeffs().stableNorm();
    if (!(length > 0)) {
        throw InputError("", "a quaternion cannot be zero; [1, 0, 0, 0] is unturned");
    }
    return std::abs(length - 1) <= unitLengthTolerance ? rotation
                                                       : Quat(rotation.coeffs() / length);
}

Color parseColor(std::string_view text) {
    constexpr int hexadecimal = 16;
    unsigned rgb = 0;
    const char* end = text.data() + text.size();
    if (text.size() != std::string_view("#rrggbb").size() || text.front() != '#' ||
        std::from_chars(&text[1], end, rgb, hexadecimal).ptr != end) {
        throw InputError("", fmt::format(R"("{}" is not a colour such as "#d55e00")", text));
    }
    return {static_cast<int>(rgb >> 16U), static_cast<int>((rgb >> 8U) & 0xffU),
            static_cast<int>(rgb & 0xffU)};
}

std::string formatColor(const Color& color) {
    return fmt::format("#{:02x}{:02x}{:02x}", color.red, color.green, color.blue);
}

} // namespace polhode
