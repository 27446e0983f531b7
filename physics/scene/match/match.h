#pragma once

#include "physics/core/id.h"

namespace polhode {

/// Points for a win: `spin` if the last rival stopped spinning, and `over` if it left the stadium.
struct MatchPoints {
    int spin = 1;
    int over = 2;
    bool operator==(const MatchPoints&) const = default;
};

/// The standard deviations of a human launch.
struct Scatter {
    double spin = 0.05;      ///< relative
    double position = 0.005; ///< horizontal
    double velocity = 0.05;  ///< horizontal
    double tilt = 0.03;
    bool operator==(const Scatter&) const = default;
};

/// The rules by which every top of the scene plays.
struct Match {
    Id stadium = Id::World; ///< a body
    double stopSpin = 30;
    double timeLimit = 300;
    MatchPoints points;
    Scatter scatter;
    int firstTo = 0; ///< the points that win it; with 0, each round stands alone
    bool operator==(const Match&) const = default;
};

struct Body;
struct Scene;
struct Table;

const Table& matchTable();

/// Any bowl can, and any other body that collides and is not dynamic.
bool canBeStadium(const Body& body);

/// Checks that the match's stadium can be one, and that there are at least two tops. Throws
/// `InputError`.
void checkMatch(const Scene& scene);

} // namespace polhode
