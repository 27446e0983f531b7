#pragma once

#include "physics/analysis/tournament.h"

#include <array>

namespace polhode {

/// Six tops then play 100 bouts each, which gives their win rates to within ten percentage points.
inline constexpr int usualBoutsOfPair = 20;

/// Every entrant plays every other, in the stadium and by the rules of a scene's match. The two
/// take the launches of the scene's first two tops, and change sides after each bout.
struct RoundRobin {
    Scene arena;
    std::vector<Top> entrants; ///< only their ids, names, parts and colours count
    int boutsOfPair = 0;

    /// Gives it an id, and a name that no other entrant has.
    void enter(const std::string& name, const Top& top);
};

/// One bout of a round robin.
struct Fixture {
    std::array<std::size_t, 2> sides{}; ///< the entrants, in the order of their launches
    int bout = 1;
};

/// Throws `InputError` if it cannot be played.
std::size_t fixtureCountOf(const RoundRobin& plan);
/// Every pair has its first bout before any has its second, so a part of the whole is fair too.
Fixture fixtureAt(const RoundRobin& plan, std::size_t index);

/// The arena with the two entrants' parts and colours on its first two tops, and no other top.
/// Throws `InputError`.
Scene sceneOfFixture(const RoundRobin& plan, const Fixture& fixture);

/// Hands each of these fixtures to `report` in order, from any thread. The winners of its rounds
/// are entrants. Throws `InputError` and `DivergenceError`.
void playRoundRobin(const RoundRobin& plan, std::span<const std::size_t> indices,
                    const JobOptions& options,
                    const std::function<void(const Fixture&, Bout)>& report);

struct RoundRobinTable {
    RoundRobinTable() = default;
    explicit RoundRobinTable(const RoundRobin& plan);

    void add(const RoundRobin& plan, const Fixture& fixture, Bout bout);
    /// The entrants by their win rates, the best first, and then by their points.
    std::vector<std::size_t> ranking() const;

    TournamentSummary overall;                   ///< in the order of the entrants
    std::vector<std::vector<TopRecord>> against; ///< each entrant's record against each other one
};

} // namespace polhode
