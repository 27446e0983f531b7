#include "physics/scene/match/stadiums.h"

#include "physics/geometry/bowl_surface.h"

#include <algorithm>
#include <numeric>

namespace polhode {
namespace {

constexpr Material stadiumPlastic{.friction = 0.3, .restitution = 0.2};
constexpr double firstExitWidth = pi / 4;

/// Counter-clockwise from one azimuth to another, from 0 up to a whole turn.
double angleRound(double from, double to) {
    return to - from - 2 * pi * std::floor((to - from) / (2 * pi));
}

std::vector<BowlExit> threeExits(double width) {
    return {{0, width}, {2 * pi / 3, width}, {-2 * pi / 3, width}};
}

} // namespace

std::span<const StadiumPreset> stadiumPresets() {
    static const std::vector<StadiumPreset> presets{
        {"Arena",
         "320 mm across, with three wide exits. Knock-outs are common.",
         {.radius = 0.16, .depth = 0.04, .wall = 0.05, .exits = threeExits(1)},
         stadiumPlastic},
        {"Classic",
         "A 250 mm bowl inside a 340 mm shell, with a ledge and three narrow exits.",
         {.profile = BowlProfile::Drawn,
          .points = {{0, 0}, {0.06, 0.007}, {0.11, 0.024}, {0.125, 0.03}, {0.17, 0.037}},
          .wall = 0.06,
          .exits = threeExits(pi / 5)},
         stadiumPlastic},
        {"Cauldron",
         "240 mm across, steep and closed. The longest spin wins.",
         {.profile = BowlProfile::Spherical, .radius = 0.12, .depth = 0.04, .wall = 0.06},
         stadiumPlastic},
    };
    return presets;
}

Bowl withWidth(Bowl bowl, double width) {
    const double factor = width / (2 * BowlSurface(bowl).radius());
    for (Vec2& point : bowl.points) {
        point *= factor;
    }
    bowl.radius *= factor;
    bowl.depth *= factor;
    bowl.wall *= factor;
    return bowl;
}

void addExit(Bowl& bowl) {
    BowlExit added{0, firstExitWidth};
    double longest = -infinity;
    for (const BowlExit& before : bowl.exits) {
        double stretch = 2 * pi - before.width;
        for (const BowlExit& after : bowl.exits) {
            if (&after != &before) {
                stretch = std::min(stretch, angleRound(before.azimuth, after.azimuth) -
                                                (before.width + after.width) / 2);
            }
        }
        if (stretch > longest) {
            longest = stretch;
            added = {std::remainder(before.azimuth + (before.width + stretch) / 2, 2 * pi),
                     std::clamp(stretch / 2, 0.0, bowl.exits.back().width)};
        }
    }
    bowl.exits.push_back(added);
}

void spaceExitsEvenly(Bowl& bowl) {
    std::vector<BowlExit>& exits = bowl.exits;
    std::vector<std::size_t> order(exits.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) {
        return angleRound(exits.front().azimuth, exits[i].azimuth);
    });
    for (std::size_t place = 1; place < order.size(); ++place) {
        const double share = static_cast<double>(place) / static_cast<double>(order.size());
        exits[order[place]].azimuth =
            std::remainder(exits.front().azimuth + 2 * pi * share, 2 * pi);
    }
}

} // namespace polhode
