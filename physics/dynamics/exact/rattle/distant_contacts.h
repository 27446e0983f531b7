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
    /// A limit on the step of the last review, in case the bodies have sped up since.
    double safeStep(const Island& island) const;
    bool empty() const { return distant_.empty(); }
    /// Forgets them, as a tick begins.
    void clear(Island& island);
    /// Gives them all back, as the tick ends.
    void restore(Island& island);

private:
    struct Distant {
        Contact* contact;
        int slotA;
        int slotB;
        double reach; ///< the sum of the bodies' `travel` at which it could have closed (m)

        double room() const { return reach - contact->a->travel - contact->b->travel; }
    };

    static Distant asDistant(Contact& contact, const Island& island);
    static void bringBack(Contact& contact, Island& island);
    bool isFar(const Distant& pair) const {
        return pair.reach > travels_[pair.slotA] + travels_[pair.slotB];
    }

    std::vector<Distant> distant_;
    double step_ = 0;             ///< of the last review
    std::vector<double> travels_; ///< by slot: the most that each body's `travel` may be after that
};

} // namespace polhode
