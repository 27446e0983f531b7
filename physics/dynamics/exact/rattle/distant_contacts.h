#pragma once

#include "physics/dynamics/exact/island.h"

#include <vector>

namespace polhode {

/// In a tick of many steps, most pairs that could touch at some time are far apart during any one
/// step. Those are set aside from the island's contacts until their bodies have travelled far
/// enough to matter, so that a step costs only what is near. Its storage is reused.
class DistantContacts {
public:
    /// Sets aside the contacts that cannot close within `step`, and brings back those that can.
    /// Returns whether any came back.
    bool review(Island& island, double step);
    /// The longest step in which none of them can close, at the bodies' present speeds.
    double safeStep(const Island& island);
    bool empty() const { return distant_.empty(); }
    /// Forgets them, as a tick begins.
    void clear(Island& island);
    /// Gives them all back, as the tick ends.
    void restore(Island& island);

private:
    struct Distant {
        Contact* contact;
        const Mover* a;
        const Mover* b;
        double reach; ///< the sum of the bodies' `travel` at which it could have closed (m)

        double room() const { return reach - a->travel - b->travel; }
    };

    static Distant asDistant(Contact& contact);
    static void bringBack(Contact& contact, Island& island);

    std::vector<Distant> distant_;
    std::vector<double> rates_; ///< each mover's `travelRate`, by slot
};

} // namespace polhode
