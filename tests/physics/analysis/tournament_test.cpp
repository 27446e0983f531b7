#include "physics/analysis/tournament.h"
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
                       [&](const RoundResult& result) { results.push_back(result); });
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
        QVERIFY(summarise(scene, play(scene, 40)).tops[1].low > 0.75);
    }

    void threadsChangeNothing() {
        const Scene scene = test::quickMatch();
        const auto results = play(scene, 24, 1);
        QVERIFY(results == play(scene, 24, 5));
        QVERIFY(results[16] == (RoundResult{17, playRound(scene, 17).value()}));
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
        const TournamentSummary summary = summarise(scene, results);
        const TopRecord& winner = summary.tops[0];
        QVERIFY(summary.rounds == 10 && summary.draws == 2);
        QVERIFY(winner.spinWins == 7 && winner.overWins == 1 && winner.points == 19);
        QCOMPARE(winner.winRate, 0.8);
        // The roots p of (rate - p)^2 = z^2 p (1 - p) / 10, to four places.
        VERIFY_NEAR(winner.low, 0.4902, 5e-5);
        VERIFY_NEAR(winner.high, 0.9433, 5e-5);
        VERIFY_NEAR(summary.tops[1].low, 0, 0);
        VERIFY_NEAR(summary.tops[1].high, 0.2775, 5e-5);

        const TopRecord unplayed = summarise(scene, {}).tops[0];
        QVERIFY(unplayed.winRate == 0 && unplayed.low == 0 && unplayed.high == 1);
    }
};

POLHODE_TEST(TournamentTest);

} // namespace polhode

#include "tournament_test.moc"
