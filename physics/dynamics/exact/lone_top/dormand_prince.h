// The tableau of Dormand and Prince's fifth-order Runge-Kutta method (1980). Its last stage is at
// the result, and so is the first of the next step.
#pragma once

#include <array>
#include <utility>

namespace polhode::dormand_prince {

inline constexpr std::size_t stages = 7;
using Weights = std::array<double, stages>;

/// As shares of the step.
inline constexpr Weights times{0, 1. / 5, 3. / 10, 4. / 5, 8. / 9, 1, 1};

/// For each stage, the weights of the rates that lead to it. The last row has those that give the
/// error of the embedded fourth-order result, which is an overestimate.
inline constexpr std::array<Weights, stages + 1> weights{
    {{},
     {1. / 5},
     {3. / 40, 9. / 40},
     {44. / 45, -56. / 15, 32. / 9},
     {19372. / 6561, -25360. / 2187, 64448. / 6561, -212. / 729},
     {9017. / 3168, -355. / 33, 46732. / 5247, 49. / 176, -5103. / 18656},
     {35. / 384, 0, 500. / 1113, 125. / 192, -2187. / 6784, 11. / 84},
     {71. / 57600, 0, -71. / 16695, 71. / 1920, -17253. / 339200, 22. / 525, -1. / 40}}};
inline constexpr std::size_t resultRow = stages - 1;
inline constexpr std::size_t errorRow = stages;

/// The weighted sum of the stages' rates, as an expression that refers to them.
template <std::size_t Row, class Vector>
auto sum(const std::array<Vector, stages>& rates) {
    return [&]<std::size_t... K>(std::index_sequence<K...>) {
        return (... + (weights[Row][K] * rates[K]));
    }(std::make_index_sequence<Row>());
}

} // namespace polhode::dormand_prince
