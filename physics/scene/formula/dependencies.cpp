#include "physics/scene/formula/dependencies.h"

#include "physics/scene/formula/formulas.h"
#include "physics/scene/things.h"
#include "physics/scene/top/catalogue.h"

#include <algorithm>
#include <array>

namespace polhode {
namespace {

/// Whether the row gives a thing its size or its mass, or a joint its ends.
bool isOfForm(std::string_view keys) {
    constexpr std::array stems{
        "shape", "collider", "rigidbody.mass", "rigidbody.density", "rigidbody.center_of_mass",
        "layer", "disc",     "driver",         "anchor_",           "over_"};
    return std::ranges::any_of(stems, [&](const char* stem) { return keys.starts_with(stem); });
}

/// A part's size counts only if its mass follows from a density.
bool changesMassOf(const Top& top, std::string_view keys) {
    return keys.ends_with(".mass") || std::ranges::any_of(partShelves, [&](Shelf shelf) {
               return partOf(top, shelf).density &&
                      std::ranges::any_of(std::array{"density", "radius", "height", "shape"},
                                          [&](const char* key) {
                                              return keys.starts_with(joinPath(keyOf(shelf), key));
                                          });
           });
}

} // namespace

bool isOfPlacement(std::string_view keys) {
    return keys == "position" || keys == "orientation" || keys == "tilt" || keys == "lean";
}

std::vector<const Formula*> formulasBehind(const Scene& scene, Id thing, std::string_view keys,
                                           const Slot& slot) {
    std::vector<const Formula*> found;
    const auto addFormulasOf = [&](Id id, const auto& isWanted) {
        for (const Formula& formula : formulasOf(scene, id)) {
            if (isWanted(std::string_view(formula.keys))) {
                found.push_back(&formula);
            }
        }
    };
    const Property& row = *slot.row;
    if (row.kind == Kind::Rotation) {
        // It is scaled to unit length, so each part depends on the others.
        addFormulasOf(thing, [&](std::string_view each) { return each == keys; });
    } else if (const Top* top = findById(scene.tops, thing); top != nullptr && keys == "mass") {
        addFormulasOf(thing, [&](std::string_view each) { return changesMassOf(*top, each); });
    } else if (row.hasChildren() || slot.isOwn()) {
        return {};
    } else if (!row.defaultsTo.empty() || row.isState) {
        // One other row decides it, as friction does static friction, and an orientation a top's
        // lean.
        const std::string source = std::string(keys.substr(0, keys.rfind('.') + 1))
                                       .append(row.isState ? row.yieldsTo : row.defaultsTo);
        addFormulasOf(thing, [&](std::string_view each) { return each == source; });
    } else {
        addFormulasOf(thing, isOfForm);
        for (const Id held : referencesOf(scene, thing)) {
            addFormulasOf(held, isOfPlacement);
        }
    }
    return found;
}

} // namespace polhode
