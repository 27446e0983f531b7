#pragma once

#include "physics/scene/top/top.h"

namespace polhode {

/// How far a top is from spinning smoothly about its axis.
struct Imbalance {
    Vec2 offset = Vec2::Zero(); ///< of the centre of mass from the axis: the static imbalance
    double skew = 0;            ///< of the nearest principal axis from it (rad): the dynamic one

    /// Whether it is less than any real top's.
    bool isNegligible() const;
};

Imbalance imbalanceOf(const Top& top);

/// Replaces the part's weights by those that cancel both kinds of its imbalance: none, one, or one
/// on each of its faces. They lie a little inside its rim.
void balance(TopPart& part);

} // namespace polhode
