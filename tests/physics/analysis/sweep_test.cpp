#include "physics/analysis/sweep.h"
#include "physics/io/scene_file.h"
#include "physics/run/channels.h"
#include "tests/support/input_error.h"
#include "tests/support/test.h"

#include <numeric>

namespace polhode {

class PropertySweepTest : public QObject {
    Q_OBJECT

    Measure measure(Statistic statistic, std::string_view channel, double threshold = 0) const {
        return {statistic, parseChannels(scene_, channel).front(), threshold};
    }

    std::vector<SweepRow> rowsOf(const SweepPlan& plan) const {
        std::vector<std::size_t> indices(runCountOf(plan));
        std::iota(indices.begin(), indices.end(), 0);
        std::vector<SweepRow> rows;
        runSweep(scene_, plan, indices, {}, [&](const SweepRow& row) { rows.push_back(row); });
        return rows;
    }

    const Scene scene_ = parseScene(R"({"world": {"gravity": [0, 0, -10]},
        "bodies": [{"name": "ball", "shape": {"type": "sphere", "radius": 0.1}, "rigidbody": {}}],
        "tops": [{"name": "top", "position": [5, 0, 0]}]})");

private Q_SLOTS:
    void measuresOfAThrowAreThoseOfTheParabola() {
        using enum Statistic;
        const double end = 1.0005; // between two ticks
        SweepPlan plan{{{"ball.rigidbody.velocity.z", 1, 3, 3}}, {}, end};
        for (const Statistic statistic : {Final, Min, Max, Mean, TimeBelow}) {
            plan.measures.push_back(measure(statistic, "ball.position.z", -2.5));
        }
        const std::vector<SweepRow> rows = rowsOf(plan);
        QCOMPARE(rows.size(), 3);
        for (const SweepRow& row : rows) {
            const double v = row.values[0];
            VERIFY_NEAR(row.measures[0], v * end - 5 * end * end, 1e-9);
            QCOMPARE(row.measures[1], row.measures[0]);
            VERIFY_NEAR(row.measures[2], v * v / 20, 1e-9);
            VERIFY_NEAR(row.measures[3], v * end / 2 - 5 * end * end / 3, 1e-6);
        }
        VERIFY_NEAR(rows[0].measures[4], (1 + std::sqrt(51.0)) / 10, 1e-6);
        QVERIFY(std::isnan(rows[2].measures[4]));
        plan.measures.resize(1);
        QCOMPARE(rowsOf(plan)[1].measures[0], rows[1].measures[0]);
    }

    void slowingIsTimedInEitherDirectionAndEndsTheRun() {
        for (const double sign : {1.0, -1.0}) {
            const SweepPlan plan{{{"ball.rigidbody.velocity.z", 4 * sign, 0.5 * sign, 2},
                                  {"world.gravity.z", -7 * sign, 0, 1}},
                                 {measure(Statistic::TimeBelow, "ball.velocity.z", 1)},
                                 1e7};
            const std::vector<SweepRow> rows = rowsOf(plan);
            VERIFY_NEAR(rows[0].measures[0], 3.0 / 7, 1e-9);
            QCOMPARE(rows[1].measures[0], 0);
        }
    }

    void theLastAxisChangesFastestInRoundSteps() {
        const SweepPlan plan{{{"top.layer.blades", 2, 6, 3}, {"top.tilt", 0.1, 0.7, 7}}, {}, 0};
        const std::vector<SweepRow> rows = rowsOf(plan);
        QCOMPARE(rows.size(), 21);
        QVERIFY(rows[9].values == (std::vector{4.0, 0.3}));
        QCOMPARE(sceneOfRun(scene_, plan, 9).tops[0].layer.blades, 4);
    }

    void faultsShowBeforeAnyRun() {
        const auto refusal = [&](const std::vector<SweepAxis>& axes) {
            return test::inputErrorOf([&] { checkSweep(scene_, {axes, {}, 1}); });
        };
        QCOMPARE(refusal({{"top.layer.blades", 2, 3, 3}}),
                 "top.layer.blades: must be a whole number, not 2.5");
        QVERIFY(refusal({{"top.disc.mass", 1, -1, 9}}).startsWith("top.disc.mass: "));
        QCOMPARE(refusal({{"top.spin", 0, 1, 2000}, {"top.tilt", 0, 1, 2000}}),
                 "a sweep has at most 1000000 runs");
    }

    void aNumberThatAnotherOverridesIsRefused() {
        const SweepPlan plan{
            {{"ball.rigidbody.density", 1, 3, 2}, {"ball.rigidbody.mass", 1, 2, 2}},
            {measure(Statistic::Final, "ball.speed")},
            1};
        QCOMPARE(test::inputErrorOf([&] { checkSweep(scene_, plan); }),
                 "ball.rigidbody.density: has no effect while ball.rigidbody.mass is varied");
    }
};

POLHODE_TEST(PropertySweepTest);

} // namespace polhode

#include "sweep_test.moc"
