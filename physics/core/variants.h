#pragma once

#include <array>
#include <type_traits>
#include <utility>
#include <variant>

namespace polhode {

/// Joins lambdas into one visitor for `std::visit`.
template <class... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};

template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

/// An argument that carries only a type, to choose among overloads.
template <class T>
using Tag = std::type_identity<T>;

/// A default value of each of a variant's types, in the order in which it lists them.
template <class Variant>
auto oneOfEach() {
    return []<class... Types>(Tag<std::variant<Types...>> /*list*/) {
        return std::array{Variant(std::in_place_type<Types>)...};
    }(Tag<Variant>());
}

template <class Variant>
bool haveSameType(const Variant& first, const Variant& second) {
    return first.index() == second.index();
}

} // namespace polhode
