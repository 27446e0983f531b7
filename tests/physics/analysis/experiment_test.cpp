#include "physics/analysis/period.h"
#include "physics/analysis/sweep_table.h"
#include "physics/io/scene_file.h"
#include "physics/io/setting.h"
#include "physics/run/channels.h"
#include "tests/support/input_error.h"
#include "tests/support/test.h"

#include <numeric>

namespace polhode {

/// Periods, start-ups, stops, calculated columns and the results of fits.
class ExperimentTest : public QObject {
    Q_OBJECT

    template <class Function>
    static double periodOver(double seconds, Function function) {
        Series record;
        for (int tick = 0; tick <= seconds * 1000; ++tick) {
            record.add(tick / 1000.0, function(tick / 1000.0));
        }
        return periodOf(record);
    }

    static Scene thrown(const std::vector<std::string>& settings = {}) {
        Scene scene = parseScene(R"({"world": {"gravity": [0, 0, -10]}, "bodies": [{"name": "ball",
            "shape": {"type": "sphere", "radius": 0.1}, "rigidbody": {"mass": "=2*v", "velocity": [1, 0, "=v"]}}],
            "parameters": [{"name": "v", "value": 1}]})");
        applySettings(scene, settings, {});
        return scene;
    }

    static Measure measure(Statistic statistic, const char* channel) {
        return {statistic, parseChannels(thrown(), channel).at(0)};
    }

    static std::vector<double> lastRow(const Scene& scene, const SweepPlan& plan) {
        std::vector<double> cells;
        runSweep(scene, plan, std::vector{runCountOf(plan) - 1}, {},
                 [&](const SweepRow& row) { cells = SweepTable(scene, plan).cellsOf(row); });
        return cells;
    }

private Q_SLOTS:
    void thePeriodOfManyKindsOfRecord() {
        constexpr double period = 0.8317;
        constexpr double w = 2 * pi / period;
        VERIFY_NEAR(periodOver(10, [](double t) { return 100 + std::sin(w * t); }), period, 1e-6);
        VERIFY_NEAR(periodOver(10, [](double t) { return 3 + std::exp(-2 * t) * std::cos(w * t); }),
                    period, 1e-5);
        VERIFY_NEAR(periodOver(10, [](double t) { return 2 * t + std::cos(w * t); }), period, 1e-5);
        VERIFY_NEAR(
            periodOver(10, [](double t) { return std::sin(w * t) + 0.3 * std::sin(7 * w * t); }),
            period, 1e-5);
        VERIFY_NEAR(periodOver(10, [](double t) { return std::sin(w * t) > 0.9 ? 1 : 0; }), period,
                    2e-4);
        VERIFY_NEAR(periodOver(10, [](double t) { return std::abs(std::sin(w * t / 2)); }), period,
                    2e-4);
        VERIFY_NEAR(periodOver(1.2, [](double t) { return std::cos(w * t); }), period, 1e-6);
    }

    void aRecordThatDoesNotRepeatHasNoPeriod() {
        QVERIFY(std::isnan(periodOver(5, [](double t) { return t * t; })));
        QVERIFY(std::isnan(periodOver(5, [](double t) { return std::sin(t); })));
        QVERIFY(std::isnan(periodOver(5, [](double t) { return 1 + 1e-13 * std::sin(50 * t); })));
        QVERIFY(std::isnan(periodOf({})));
    }

    void fromLeavesTheStartOutOfEveryMeasure() {
        using enum Statistic;
        SweepPlan plan{{{"v.value", 1, 2, 2}}, {}, 1, 0.5004};
        for (const Statistic statistic : {Max, Mean, Amplitude, TimeBelow}) {
            plan.measures.push_back(measure(statistic, "ball.velocity.z"));
        }
        plan.measures.back().threshold = -1;
        const std::vector<double> cells = lastRow(thrown(), plan);
        VERIFY_NEAR(cells[1], -3.004, 1e-9);
        VERIFY_NEAR(cells[2], (-3.004 - 8) / 2, 1e-9);
        VERIFY_NEAR(cells[3], (8 - 3.004) / 2, 1e-9);
        VERIFY_NEAR(cells[4], 0.5004, 1e-12);
        plan.from = 2;
        QVERIFY(test::inputErrorOf([&] { checkSweep(thrown(), plan); }).contains("from"));
    }

    void aChannelMayStartWithNoValueButNotEndSo() {
        for (const Statistic statistic : {Statistic::Final, Statistic::Mean}) {
            Tally tally(thrown(), measure(statistic, "ball.speed"));
            tally.add(0, std::nan(""));
            tally.add(1, 3);
            tally.add(2, 3);
            QCOMPARE(tally.result(), 3);
            tally.add(3, std::nan(""));
            QVERIFY(std::isnan(tally.result()));
        }
    }

    void aFinalValueIsTheOneAtTheStop() {
        SweepPlan plan{{{"v.value", 1, 1.2345, 2}},
                       {measure(Statistic::Final, "ball.position.x"),
                        measure(Statistic::Min, "ball.position.z")}};
        const Scene scene = thrown({"world.stop_when==ball.position.z < 0 and t > 0.01"});
        VERIFY_NEAR(lastRow(scene, plan)[1], 0.2469, 1e-10);
        VERIFY_NEAR(lastRow(scene, plan)[2], 0, 1e-10);
        plan.from = 1;
        VERIFY_NEAR(lastRow(scene, plan)[1], 0.2469, 1e-10);
        QVERIFY(std::isnan(lastRow(scene, plan)[2]));
    }

    void columnsNameMeasuresParametersPropertiesAndEachOther() {
        SweepPlan plan{{{"v.value", 1, 3, 2}},
                       {measure(Statistic::Final, "ball.velocity.x"),
                        measure(Statistic::Final, "ball.position.x")},
                       2};
        for (const char* text : {"p = ball.rigidbody.mass*final", "'final:ball.position.x'^2",
                                 "q=p/final2", "1/(v - 3)", "v>=3"}) {
            plan.columns.push_back(Calculation::from(text));
        }
        const std::vector<double> cells = lastRow(thrown(), plan);
        VERIFY_NEAR(cells[3], 6, 1e-9);
        VERIFY_NEAR(cells[4], 4, 1e-9);
        VERIFY_NEAR(cells[5], 3, 1e-9);
        QVERIFY(std::isnan(cells[6]));
        QCOMPARE(cells[7], 1);
        QCOMPARE(SweepTable(thrown(), plan).columns()[3].dimension, Dimension::Momentum);

        for (const auto& [text, cause] :
             {std::pair("fnal", "final"), std::pair("final + final2", "m/s"),
              std::pair("ball.speed", "channel"), std::pair("v = 2", "another column")}) {
            plan.columns = {Calculation::from(text)};
            const QString error = test::inputErrorOf([&] { return SweepTable(thrown(), plan); });
            QVERIFY2(error.contains(cause), qPrintable(error));
        }
    }

    void aResultHasTheErrorOfItsParameters() {
        Series points;
        for (int i = 0; i < 8; ++i) {
            points.add(10 + i, 4 * (10 + i) + (i % 3 - 1) * 0.1);
        }
        const Fit fit = fitCurve(points, FitModel::Line, Glitches::Keep);
        const FitParameter& slope = fit.parameters[0];
        const Dimension squared = dimensionOf(BasePowers{0, 0, 2});
        const FitResult g =
            resultOf(Calculation::from("g = 4*pi^2/slope"), fit, Dimension::Length, squared);
        VERIFY_NEAR(g.value, 4 * pi * pi / slope.value, 1e-12);
        VERIFY_NEAR(g.error / g.value, slope.error / slope.value, 1e-8);
        QCOMPARE(g.dimension, Dimension::Acceleration);
        // At the mean of x the two parameters' errors cancel, down to s / sqrt(n).
        const FitResult middle = resultOf(Calculation::from("slope*13.5 m + intercept"), fit,
                                          Dimension::Length, squared);
        VERIFY_NEAR(middle.error, fit.rms * std::sqrt(8.0 / 6 / 8), 1e-7);
    }

    void aSineFitGivesThePeriod() {
        Series points;
        for (int i = 0; i < 200; ++i) {
            points.add(i / 50.0, std::cos(5 * i / 50.0) + (i % 3 - 1) * 0.01);
        }
        const FitParameter period = *fitCurve(points, FitModel::DampedSine).period();
        QVERIFY(period.error > 0 && period.error < 1e-3);
        VERIFY_NEAR(period.value, 2 * pi / 5, 3 * period.error);
    }
};

POLHODE_TEST(ExperimentTest);

} // namespace polhode

#include "experiment_test.moc"
