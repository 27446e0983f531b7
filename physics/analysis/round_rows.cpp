#include "physics/analysis/round_rows.h"

#include <algorithm>

namespace polhode {
namespace {

void writeHeadingsOfSides(const Match& match, std::span<const std::string> sides, CsvWriter& csv) {
    if (match.firstTo == 0) {
        for (const std::string_view heading : {"round", "winner", "finish", "time (s)", "hits"}) {
            csv.text(heading);
        }
    } else {
        for (const std::string_view heading : {"match", "winner", "first_round", "rounds"}) {
            csv.text(heading);
        }
        for (const std::string& side : sides) {
            csv.text(side + ".points");
        }
    }
    csv.endRow();
}

void writeBoutOfSides(const Match& match, std::span<const Top* const> sides, Bout bout,
                      CsvWriter& csv) {
    const auto winner = std::ranges::find(sides, winnerOf(match, bout), &Top::id);
    const auto& [round, verdict] = bout.front();
    csv.number(boutOfRound(match, round));
    csv.text(winner != sides.end() ? (*winner)->name : "");
    if (match.firstTo == 0) {
        csv.text(wordFor(verdict.finish));
        csv.number(verdict.time);
        csv.number(verdict.hits);
    } else {
        csv.number(round);
        csv.number(static_cast<double>(bout.size()));
        for (const Top* side : sides) {
            csv.number(pointsIn(match, bout, side->id));
        }
    }
    csv.endRow();
}

} // namespace

void writeBoutHeadings(const Scene& scene, CsvWriter& csv) {
    std::vector<std::string> names(scene.tops.size());
    std::ranges::transform(scene.tops, names.begin(), &Top::name);
    writeHeadingsOfSides(*scene.match, names, csv);
}

void writeBout(const Scene& scene, Bout bout, CsvWriter& csv) {
    std::vector<const Top*> sides(scene.tops.size());
    std::ranges::transform(scene.tops, sides.begin(), [](const Top& top) { return &top; });
    writeBoutOfSides(*scene.match, sides, bout, csv);
}

void writeFixtureHeadings(const RoundRobin& plan, CsvWriter& csv) {
    const std::array<std::string, 2> sides{"first", "second"};
    for (const std::string& side : sides) {
        csv.text(side);
    }
    writeHeadingsOfSides(*plan.arena.match, sides, csv);
}

void writeFixture(const RoundRobin& plan, const Fixture& fixture, Bout bout, CsvWriter& csv) {
    const std::array sides{&plan.entrants[fixture.sides[0]], &plan.entrants[fixture.sides[1]]};
    for (const Top* side : sides) {
        csv.text(side->name);
    }
    writeBoutOfSides(*plan.arena.match, sides, bout, csv);
}

} // namespace polhode
