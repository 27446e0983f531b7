#pragma once

#include "physics/core/math.h"

#include <algorithm>

namespace polhode {

/// Tells that one contact of a cascade is collapsing, however irregular its impacts are.
///
/// Without friction a cascade is successive over-relaxation with the factor 1 + e. Any part of it
/// that would end in a rebound oscillates, and shrinks by e in each round. So a contact that is
/// still being struck when e^n has faded is taken to be creeping towards a plastic impact. Under a
/// far heavier body that creeping takes a number of impacts in proportion to the ratio of the
/// masses.
class Echo {
public:
    void noteStrike(double restitution) {
        // A contact with no restitution already joins any plastic impact that reaches it.
        share_ *= restitution > 0 ? restitution : 1;
    }

    /// Whether it has next to no rebound left.
    bool isFaint() const { return share_ <= faintShare; }
    /// It waits twice as long for this, so that its partners are faint too.
    bool hasFaded() const { return share_ <= square(faintShare); }
    /// After a plastic impact, which the contacts round it may undo.
    void restart() { share_ = std::max(share_, faintShare); }

private:
    /// The share of a blow's speed that may be lost as a rebound.
    static constexpr double faintShare = 1e-3;

    double share_ = 1; ///< e^n, after n strikes
};

} // namespace polhode
