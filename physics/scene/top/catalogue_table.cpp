#include "physics/property/row.h"
#include "physics/scene/top/catalogue.h"

#include <fmt/format.h>

#include <unordered_set>

namespace polhode {
namespace {

void checkCatalogueEntry(const CatalogueEntry& entry) {
    requireOf(!entry.name.empty(), "name", "a name cannot be empty");
    topTable().check(&entry.top);
}

Table entryTableFor(Shelf shelf) {
    Table table = tableOf<CatalogueEntry>(
        {
            field<&CatalogueEntry::name>("name", "Name", "What the workshop lists it as.")
                .required(),
            field<&CatalogueEntry::description>("description", "Description",
                                                "One line on what it is good for."),
        },
        checkCatalogueEntry);
    if (shelf == Shelf::Tops) {
        table.rows.push_back(field<&CatalogueEntry::top, &Top::appearance, &Appearance::color>(
                                 "color", "Colour", "Of the layer.")
                                 .property);
    }
    const Top plain;
    for (const Shelf part : partShelves) {
        if (shelf == part || shelf == Shelf::Tops) {
            Property row = *topTable().find(keyOf(part), &plain);
            row.child = [child = row.child](void* entry, std::size_t index) {
                return child(&Row<CatalogueEntry>::owner(entry).top, index);
            };
            table.rows.push_back(std::move(row));
        }
    }
    return table;
}

template <Shelf Which>
const Table& entryTable() {
    static const Table table = entryTableFor(Which);
    return table;
}

void checkCatalogue(const Catalogue& catalogue) {
    for (const Shelf shelf : allShelves) {
        std::unordered_set<std::string_view> names;
        for (const CatalogueEntry& entry : catalogue.on(shelf)) {
            const std::string place = fmt::format("{}s[{}].name", keyOf(shelf), names.size());
            requireOf(names.insert(entry.name).second, place,
                      fmt::format("another {} is named \"{}\"", keyOf(shelf), entry.name));
        }
    }
}

Table catalogueRoot() {
    using enum Shelf;
    return tableOf<Catalogue>(
        {
            nested<&Catalogue::layers>("layers", "Layer", entryTable<Layers>, "Uppermost parts."),
            nested<&Catalogue::discs>("discs", "Disc", entryTable<Discs>, "Middle parts."),
            nested<&Catalogue::drivers>("drivers", "Driver", entryTable<Drivers>, "Lowest parts."),
            nested<&Catalogue::tops>("tops", "Top", entryTable<Tops>, "Whole tops."),
        },
        checkCatalogue);
}

} // namespace

const Table& catalogueTable() {
    static const Table root = catalogueRoot();
    return root;
}

} // namespace polhode
