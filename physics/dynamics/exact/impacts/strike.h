#pragma once

#include "physics/dynamics/exact/island.h"

namespace polhode {

/// The contacts, joints and bodies that are solved together as one impact.
struct Strike {
    std::vector<std::pair<Contact*, PointSet>> contacts;
    std::vector<JointConstraint*> joints;
    std::vector<Mover*> movers; ///< every dynamic body of those
    double speed = 0;           ///< the fastest closing
    bool rebounds = true;

    void clear() {
        contacts.clear();
        joints.clear();
        movers.clear();
        rebounds = true;
    }
};

/// Gives the impulses of one impact, and books its loss.
void resolve(const Strike& strike, Island& island);

} // namespace polhode
