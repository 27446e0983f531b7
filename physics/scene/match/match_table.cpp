#include "physics/property/row.h"
#include "physics/scene/things.h"

#include <fmt/format.h>

namespace polhode {
namespace {

const Table& pointsTable() {
    // Small enough that the total of the longest tournament fits an int.
    constexpr Range worth{0, 100};
    static const Table table = tableOf<MatchPoints>({
        field<&MatchPoints::spin>("spin", "Spin finish",
                                  "The points for a win by outlasting the last rival.")
            .within(worth),
        field<&MatchPoints::over>(
            "over", "Over finish",
            "The points for a win in which the last rival leaves the stadium.")
            .within(worth),
    });
    return table;
}

const Table& scatterTable() {
    using enum Dimension;
    static const Table table = tableOf<Scatter>({
        field<&Scatter::spin>(
            "spin", "Spin", "The standard deviation of the spin, as a share of the launch's spin.")
            .within(zeroToOne),
        field<&Scatter::position>("position", "Position",
                                  "The standard deviation of the position, along x and along y.")
            .measures(Length, notNegative)
            .shownIn("mm"),
        field<&Scatter::velocity>("velocity", "Velocity",
                                  "The standard deviation of the velocity, along x and along y.")
            .measures(Speed, notNegative),
        field<&Scatter::tilt>("tilt", "Tilt",
                              "The standard deviation of the tilt, towards x and towards y.")
            .measures(Angle, notNegative),
    });
    return table;
}

} // namespace

const Table& matchTable() {
    using enum Dimension;
    constexpr Range winningPoints{0, 100};
    static const Table table = tableOf<Match>({
        field<&Match::stadium>("stadium", "Stadium",
                               "The scenery that the tops must stay in, or on.")
            .required()
            .under("Match"),
        field<&Match::stopSpin>("stop_spin", "Stop spin",
                                "A top is out when its spin, either way, falls below this.")
            .measures(AngularSpeed, notNegative)
            .under("Match"),
        field<&Match::timeLimit>("time_limit", "Time limit",
                                 "A round that lasts this long is a draw.")
            .measures(Time, positive)
            .under("Match"),
        field<&Match::firstTo>(
            "first_to", "First to",
            "The points that win a match of several rounds. With 0, each round stands alone.")
            .within(winningPoints)
            .under("Match"),
        nested<&Match::points>("points", "Points", pointsTable, "What a win is worth."),
        nested<&Match::scatter>("scatter", "Scatter", scatterTable,
                                "The standard deviations of the launches, from round 1 on."),
    });
    return table;
}

bool canBeStadium(const Body& body) {
    return std::holds_alternative<Bowl>(body.shape) || (body.collides && !body.isDynamic());
}

void checkMatch(const Scene& scene) {
    if (!scene.match) {
        return;
    }
    const Body* stadium = findById(scene.bodies, scene.match->stadium);
    requireOf(stadium != nullptr && canBeStadium(*stadium), "match.stadium",
              fmt::format("must name a body that is scenery, and \"{}\" is not one",
                          nameOf(scene, scene.match->stadium)));
    requireOf(scene.tops.size() >= 2, "match",
              fmt::format("needs at least two tops, and the scene has {}", scene.tops.size()));
}

} // namespace polhode
