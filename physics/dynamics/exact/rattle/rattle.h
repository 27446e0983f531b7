#pragma once

#include "physics/dynamics/exact/impacts/cascade.h"
#include "physics/dynamics/exact/rattle/distant_contacts.h"

namespace polhode {

/// Its storage is reused.
class Rattle {
public:
    /// Advances an island by `duration`, in as many steps of RATTLE with friction as it needs. If
    /// it `shouldGiveUp`, it is left part of the way.
    void advance(Island& island, double duration);

private:
    Cascade cascade_;
    DistantContacts distant_;
};

} // namespace polhode
