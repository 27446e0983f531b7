#include "physics/analysis/round_robin.h"

#include "physics/core/error.h"
#include "physics/core/limits.h"
#include "physics/run/battle/set_down.h"
#include "physics/scene/edit/follow_edit.h"
#include "physics/scene/formula/formulas.h"
#include "physics/scene/things.h"
#include "physics/scene/top/catalogue.h"
#include "physics/scene/validate.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace polhode {
namespace {

std::size_t pairCountOf(const RoundRobin& plan) {
    return plan.entrants.size() * (plan.entrants.size() - 1) / 2;
}

std::vector<RoundResult> playFixture(const RoundRobin& plan, const Fixture& fixture,
                                     const std::stop_token& stop) {
    const Top& first = plan.entrants[fixture.sides[0]];
    const Top& second = plan.entrants[fixture.sides[1]];
    const std::string title = fmt::format("{} against {}", first.name, second.name);
    try {
        const Scene scene = sceneOfFixture(plan, fixture);
        std::vector<RoundResult> rounds = playBout(scene, fixture.bout, stop);
        for (auto& [round, verdict] : rounds) {
            if (verdict.winner) {
                verdict.winner = verdict.winner == scene.tops[0].id ? first.id : second.id;
            }
        }
        return rounds;
    } catch (const InputError& error) {
        throw error.within(title);
    } catch (const DivergenceError& error) {
        throw DivergenceError(title + ": " + error.what());
    }
}

} // namespace

void RoundRobin::enter(const std::string& name, const Top& top) {
    const Scene roster{.tops = entrants};
    entrants.push_back(fit(Shelf::Tops, top, {nextId(roster), uniqueName(roster, name)}));
}

std::size_t fixtureCountOf(const RoundRobin& plan) {
    requireMatch(plan.arena);
    if (plan.entrants.size() < 2 || plan.entrants.size() > mostRoundRobinTops) {
        throw InputError("", fmt::format("a round robin needs from 2 to {} tops, and has {}",
                                         mostRoundRobinTops, plan.entrants.size()));
    }
    const std::size_t count = pairCountOf(plan) * static_cast<std::size_t>(plan.boutsOfPair);
    requireBouts(*plan.arena.match, count);
    return count;
}

Fixture fixtureAt(const RoundRobin& plan, std::size_t index) {
    std::size_t first = 0;
    std::size_t rival = index % pairCountOf(plan);
    while (rival >= plan.entrants.size() - 1 - first) {
        rival -= plan.entrants.size() - 1 - first++;
    }
    Fixture fixture{{first, first + 1 + rival}, static_cast<int>(index / pairCountOf(plan)) + 1};
    if (fixture.bout % 2 == 0) {
        std::ranges::reverse(fixture.sides);
    }
    return fixture;
}

Scene sceneOfFixture(const RoundRobin& plan, const Fixture& fixture) {
    Scene before = plan.arena;
    std::vector<Id> others;
    std::ranges::transform(std::span(before.tops).subspan(fixture.sides.size()),
                           std::back_inserter(others), &Top::id);
    removeThings(before, others);
    Scene scene = before;
    for (std::size_t side = 0; side < fixture.sides.size(); ++side) {
        Top& top = scene.tops[side];
        top = fit(Shelf::Tops, plan.entrants[fixture.sides.at(side)], top);
        for (const Shelf shelf : partShelves) {
            clearFormulas(scene, top.id, keyOf(shelf));
        }
        clearFormulas(scene, top.id, "mass");
    }
    validate(scene);
    followEdit(before, scene);
    keepTopsDown(before, scene);
    return scene;
}

void playRoundRobin(const RoundRobin& plan, std::span<const std::size_t> indices,
                    const JobOptions& options,
                    const std::function<void(const Fixture&, Bout)>& report) {
    std::vector<std::vector<RoundResult>> played(indices.size());
    runJobs(
        indices.size(), options,
        [&](std::size_t i, const std::stop_token& stop) {
            played[i] = playFixture(plan, fixtureAt(plan, indices[i]), stop);
        },
        [&](std::size_t i) { report(fixtureAt(plan, indices[i]), std::exchange(played[i], {})); });
}

RoundRobinTable::RoundRobinTable(const RoundRobin& plan) {
    for (const Top& entrant : plan.entrants) {
        overall.tops.push_back({.top = entrant.id});
        against.emplace_back(plan.entrants.size(), overall.tops.back());
    }
}

void RoundRobinTable::add(const RoundRobin& plan, const Fixture& fixture, Bout bout) {
    const Match& match = *plan.arena.match;
    ++overall.bouts;
    overall.draws += winnerOf(match, bout) ? 0 : 1;
    const auto [first, second] = fixture.sides;
    for (const auto& [own, rival] : {std::pair(first, second), std::pair(second, first)}) {
        overall.tops[own].add(match, bout, plan.entrants[own].id);
        against[own][rival].add(match, bout, plan.entrants[own].id);
    }
}

std::vector<std::size_t> RoundRobinTable::ranking() const {
    std::vector<std::size_t> order(overall.tops.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t entrant) {
        return std::pair(overall.tops[entrant].rate().share, overall.tops[entrant].points);
    });
    return order;
}

} // namespace polhode
