#pragma once

#include "physics/property/property.h"
#include "physics/scene/scene.h"

#include <array>

namespace polhode {

enum class Shelf { Layers, Discs, Drivers, Tops };

inline constexpr std::array partShelves{Shelf::Layers, Shelf::Discs, Shelf::Drivers};
inline constexpr std::array allShelves{Shelf::Layers, Shelf::Discs, Shelf::Drivers, Shelf::Tops};

/// A named part, or a whole top with no launch.
struct CatalogueEntry {
    std::string name;
    std::string description;
    Top top; ///< only the parts for its shelf are used; the rest has its defaults
    bool operator==(const CatalogueEntry&) const = default;
};

/// The parts and tops that come with the program, or a user's own. Names are unique on a shelf.
struct Catalogue {
    std::vector<CatalogueEntry> layers;
    std::vector<CatalogueEntry> discs;
    std::vector<CatalogueEntry> drivers;
    std::vector<CatalogueEntry> tops;
    bool operator==(const Catalogue&) const = default;

    std::vector<CatalogueEntry>& on(Shelf shelf);
    const std::vector<CatalogueEntry>& on(Shelf shelf) const;

    /// Null if there is none.
    const CatalogueEntry* find(Shelf shelf, std::string_view name) const;

    /// Stores the part of `top` that belongs on `shelf`, replacing any entry of that name.
    void put(Shelf shelf, const std::string& name, const std::string& description, const Top& top);
    /// Throws `InputError` if the old name is missing or the new one is taken.
    void rename(Shelf shelf, const std::string& from, const std::string& to);
    void remove(Shelf shelf, const std::string& name);
};

/// A top's key for the shelf's part: "layer", "disc" or "driver". For whole tops, "top".
std::string_view keyOf(Shelf shelf);

/// The part of `top` that belongs on one of the `partShelves`.
template <class TopType>
auto& partOf(TopType& top, Shelf shelf) {
    const std::array parts{&top.layer.part, &top.disc.part, &top.driver.part};
    return *parts.at(static_cast<std::size_t>(shelf));
}

/// `onto` with one part of `from`, or for `Shelf::Tops` all three and the colour. The name and the
/// launch stay.
Top fit(Shelf shelf, const Top& from, Top onto);

/// The catalogue's property table. Entries have the same properties as a scene's tops.
const Table& catalogueTable();

} // namespace polhode
