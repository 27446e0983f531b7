#include "physics/analysis/round_robin.h"
#include "physics/analysis/sweep_table.h"
#include "physics/core/error.h"
#include "physics/scene/things.h"
#include "tests/support/matches.h"
#include "tests/support/test.h"

#include <numeric>

namespace polhode {

class TournamentTest : public QObject {
    Q_OBJECT

    static std::vector<RoundResult> play(const Scene& scene, std::size_t count, int threads = 0) {
        std::vector<int> rounds(count);
        std::iota(rounds.begin(), rounds.end(), 1);
        std::vector<RoundResult> results;
        playTournament(scene, rounds, {threads},
                       [&](Bout bout) { results.insert(results.end(), bout.begin(), bout.end()); });
        return results;
    }

private Q_SLOTS:
    void twinsWinEquallyOften() {
        constexpr int rounds = 400;
        const Scene scene = test::quickMatch();
        const auto results = play(scene, rounds);
        const TournamentSummary summary = summarise(scene, results);
        // For a fair coin the difference has a deviation of sqrt(rounds).
        VERIFY_NEAR(summary.tops[0].wins() - summary.tops[1].wins(), 0, 3 * std::sqrt(rounds));
        QVERIFY(summary.draws < rounds / 10);
        QVERIFY(std::ranges::count_if(results, [](const RoundResult& result) {
                    return result.verdict.hits > 0;
                }) > rounds / 2);
    }

    void theFasterLaunchWins() {
        Scene scene = test::quickMatch();
        scene.tops[1].spin = 800;
        QVERIFY(summarise(scene, play(scene, 40)).tops[1].rate().low > 0.75);
    }

    void threadsChangeNothing() {
        const Scene scene = test::quickMatch();
        const auto results = play(scene, 24, 1);
        QVERIFY(results == play(scene, 24, 5));
        QVERIFY(results[16] == (RoundResult{17, playRound(scene, 17).value()}));
    }

    void aMatchEndsWhenOneTopHasThePoints() {
        Scene scene = test::quickMatch();
        scene.match->firstTo = 3;
        const auto results = play(scene, 4);
        const std::vector<Bout> matches = boutsAmong(*scene.match, results);
        QCOMPARE(matches.size(), 4U);
        QCOMPARE(matches[2].front().round, 2001);
        for (const Bout match : matches) {
            const Id winner = winnerOf(*scene.match, match).value();
            QCOMPARE_GE(pointsIn(*scene.match, match, winner), 3);
            for (const Top& top : scene.tops) {
                QCOMPARE_LT(pointsIn(*scene.match, match.first(match.size() - 1), top.id), 3);
            }
            QVERIFY(match.back().verdict == playRound(scene, match.back().round));
        }
        const TournamentSummary summary = summarise(scene, results);
        QVERIFY(summary.bouts == 4 && summary.tops[0].wins() + summary.tops[1].wins() == 4);
    }

    void aMatchOfEndlessDrawsIsADraw() {
        Scene scene = test::quickMatch();
        scene.match->firstTo = 2;
        scene.match->timeLimit = 0.002;
        const std::vector<RoundResult> match = playBout(scene, 1);
        QVERIFY(match.size() == 20 && !winnerOf(*scene.match, match));
    }

    void aSweptWinRateIsThatOfEachRunsTournament() {
        const Scene scene = test::quickMatch();
        const Top& top = scene.tops[1];
        const SweepPlan plan{
            .axes = {{top.name + ".spin", 560, 700, 3}},
            .measures = {Measure::winRateOf(top.id), {Statistic::Max, {top.id, "spin"}}},
            .duration = 0.01,
            .columns = {Calculation::from("width=win_rate_high - win_rate_low")},
            .bouts = 12};
        std::vector<std::vector<double>> rows;
        runSweep(scene, plan, std::array<std::size_t, 2>{0, 2}, {3}, [&](const SweepRow& row) {
            rows.push_back(SweepTable(scene, plan).cellsOf(row));
        });
        const Scene fastest = sceneOfRun(scene, plan, 2);
        const WinRate rate = summarise(fastest, play(fastest, 12)).tops[1].rate();
        QCOMPARE(rows.at(1), (std::vector<double>{700, rate.share, rate.low, rate.high, 700,
                                                  rate.high - rate.low}));
        QCOMPARE_LT(rows[0][3], rate.low);
    }

    void aRoundRobinRanksItsTopsWhicheverLaunchIsBetter() {
        RoundRobin plan{test::quickMatch(), {}, 4};
        plan.arena.tops[0].spin = 620;
        test::addPlayer(plan.arena, {0, 0.1}, 2000);
        for (const double drag : {3.0, 12.0, 1.0}) {
            plan.enter("twin", {.layer = {.attack = 0, .spinDrag = drag},
                                .driver = {.tipRadius = drag / 4000}});
        }
        std::vector<std::size_t> all(fixtureCountOf(plan));
        std::iota(all.begin(), all.end(), 0);
        RoundRobinTable table(plan);
        std::map<std::array<std::size_t, 2>, int> sides;
        playRoundRobin(plan, all, {}, [&](const Fixture& fixture, Bout bout) {
            table.add(plan, fixture, bout);
            ++sides[fixture.sides];
        });
        QVERIFY(sides.size() == 6 &&
                std::ranges::all_of(sides, [](auto s) { return s.second == 2; }));
        QCOMPARE(table.ranking(), (std::vector<std::size_t>{2, 0, 1}));
        QVERIFY(table.against[0][1].wins() == 4 && table.against[0][2].wins() == 0);
        QCOMPARE(table.overall.tops[0].rate().share, 0.5);
        QCOMPARE(plan.entrants[2].name, "twin 3");
    }

    void aRoundThatDivergesIsNamed() {
        Scene scene = test::quickMatch();
        scene.forces.push_back({nextId(scene), "blast", scene.tops[0].id, {0, 0, 1e15}});
        QString message;
        try {
            play(scene, 8, 4);
        } catch (const DivergenceError& error) {
            message = error.what();
        }
        QVERIFY2(message.startsWith("round 1: "), qPrintable(message));
    }

    void theSummaryCountsFinishesPointsAndIntervals() {
        Scene scene = test::quickMatch();
        scene.match->points = {2, 5};
        std::vector<RoundResult> results(7, {0, {scene.tops[0].id, Finish::Spin}});
        results.push_back({0, {scene.tops[0].id, Finish::Over}});
        results.resize(10);
        for (int round = 0; RoundResult & result : results) {
            result.round = ++round;
        }
        const TournamentSummary summary = summarise(scene, results);
        const TopRecord& winner = summary.tops[0];
        QVERIFY(summary.bouts == 10 && summary.draws == 2);
        QVERIFY(winner.spinWins == 7 && winner.overWins == 1 && winner.points == 19);
        QCOMPARE(winner.rate().share, 0.8);
        // The roots p of (rate - p)^2 = z^2 p (1 - p) / 10, to four places.
        VERIFY_NEAR(winner.rate().low, 0.4902, 5e-5);
        VERIFY_NEAR(winner.rate().high, 0.9433, 5e-5);
        VERIFY_NEAR(summary.tops[1].rate().low, 0, 0);
        VERIFY_NEAR(summary.tops[1].rate().high, 0.2775, 5e-5);

        const TopRecord unplayed = summarise(scene, {}).tops[0];
        QVERIFY(unplayed.rate().share == 0 && unplayed.rate().low == 0 &&
                unplayed.rate().high == 1);
    }
};

POLHODE_TEST(TournamentTest);

} // namespace polhode

#include "tournament_test.moc"
