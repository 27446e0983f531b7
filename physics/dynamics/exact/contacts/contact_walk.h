#pragma once

#include "physics/dynamics/exact/contacts/contact.h"

#include <ranges>

namespace polhode {

inline constexpr std::size_t mostContactsInCache = 64;

/// A view of the contacts, for one pass. A crowd's contacts do not fit the cache, so it prefetches
/// the given `ContactPart`s of those that come next.
template <unsigned Parts = 0>
auto withPrefetch(std::span<Contact* const> contacts) {
    constexpr std::size_t lead = 2;
    const std::size_t last = contacts.size() > mostContactsInCache ? contacts.size() - 2 * lead : 0;
    return std::views::iota(std::size_t{0}, contacts.size()) |
           std::views::transform([contacts, last](std::size_t i) {
               if (i < last) {
                   contacts[i + 2 * lead]->prefetchScalars();
                   contacts[i + lead]->prefetchParts<Parts>();
               }
               return contacts[i];
           });
}

} // namespace polhode
