#pragma once

// Drives a `Playback` with no worker and no clock.

#include "physics/run/replay/playback.h"

namespace polhode::test {

inline Frame catchUp(Playback& playback) {
    while (playback.advance()) {
    }
    return playback.frame();
}

inline Frame runTo(Playback& playback, double time) {
    playback.runTo(time);
    return catchUp(playback);
}

inline Frame seek(Playback& playback, double time) {
    playback.seek(time);
    return catchUp(playback);
}

/// To the bit.
inline bool same(const Frame& a, const Frame& b) {
    return a.time == b.time && a.bodies == b.bodies && a.joints == b.joints && a.world == b.world;
}

} // namespace polhode::test
