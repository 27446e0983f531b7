#include "physics/scene/top/catalogue.h"

#include "physics/core/error.h"

#include <fmt/format.h>

namespace polhode {
namespace {

constexpr std::array shelfMembers{&Catalogue::layers, &Catalogue::discs, &Catalogue::drivers,
                                  &Catalogue::tops};

/// A part is labelled with its entry's name, so that a top shows what it was built from.
CatalogueEntry entryFor(Shelf shelf, const std::string& name, const std::string& description,
                        Top top) {
    if (shelf != Shelf::Tops) {
        partOf(top, shelf).label = name;
    }
    return {name, description, fit(shelf, top, {})};
}

} // namespace

std::vector<CatalogueEntry>& Catalogue::on(Shelf shelf) {
    return this->*shelfMembers.at(static_cast<std::size_t>(shelf));
}

const std::vector<CatalogueEntry>& Catalogue::on(Shelf shelf) const {
    return this->*shelfMembers.at(static_cast<std::size_t>(shelf));
}

const CatalogueEntry* Catalogue::find(Shelf shelf, std::string_view name) const {
    const auto found = std::ranges::find(on(shelf), name, &CatalogueEntry::name);
    return found == on(shelf).end() ? nullptr : &*found;
}

void Catalogue::put(Shelf shelf, const std::string& name, const std::string& description,
                    const Top& top) {
    CatalogueEntry entry = entryFor(shelf, name, description, top);
    const auto found = std::ranges::find(on(shelf), name, &CatalogueEntry::name);
    if (found == on(shelf).end()) {
        on(shelf).push_back(std::move(entry));
    } else {
        *found = std::move(entry);
    }
}

void Catalogue::rename(Shelf shelf, const std::string& from, const std::string& to) {
    const auto found = std::ranges::find(on(shelf), from, &CatalogueEntry::name);
    if (found == on(shelf).end()) {
        throw InputError("", fmt::format("no {} is named \"{}\"", keyOf(shelf), from));
    }
    if (from != to && find(shelf, to) != nullptr) {
        throw InputError("", fmt::format("another {} is named \"{}\"", keyOf(shelf), to));
    }
    *found = entryFor(shelf, to, found->description, found->top);
}

void Catalogue::remove(Shelf shelf, const std::string& name) {
    std::erase_if(on(shelf), [&](const CatalogueEntry& entry) { return entry.name == name; });
}

std::string_view keyOf(Shelf shelf) {
    constexpr std::array keys{"layer", "disc", "driver", "top"};
    return keys.at(static_cast<std::size_t>(shelf));
}

Top fit(Shelf shelf, const Top& from, Top onto) {
    const bool whole = shelf == Shelf::Tops;
    if (whole || shelf == Shelf::Layers) {
        onto.layer = from.layer;
    }
    if (whole || shelf == Shelf::Discs) {
        onto.disc = from.disc;
    }
    if (whole || shelf == Shelf::Drivers) {
        onto.driver = from.driver;
    }
    if (whole) {
        onto.appearance.color = from.appearance.color;
    }
    return onto;
}

} // namespace polhode
