#pragma once

#include "physics/dynamics/model/model.h"
#include "physics/dynamics/model/state.h"
#include "physics/run/battle/stadium_limits.h"
#include "physics/scene/frame/standing.h"

namespace polhode {

/// Applies the rules of the scene's match to a run. It only watches, so the motion is the same with
/// no match.
class Referee {
public:
    /// Reads the rules of a new or edited scene. Earlier decisions stand, except those about a top
    /// that has been removed.
    void follow(const Model& model);

    /// Whether there is a match that has yet to be decided.
    bool isWatching() const { return stadium_ >= 0 && !standing_.verdict; }
    /// Checks for eliminations and for the end of the match. Call it after each tick.
    void judge(const Model& model, const State& state, double time);

    const Standing& standing() const { return standing_; }

private:
    bool isOut(Id top) const;
    void callEliminations(const Model& model, const State& state, double time);

    Standing standing_;
    int stadium_ = -1; ///< its index among the bodies; -1 with no match
    StadiumLimits limits_;
};

} // namespace polhode
