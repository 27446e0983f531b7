#include "physics/analysis/fit.h"
#include "physics/analysis/spin_decay.h"
#include "physics/core/random.h"
#include "tests/support/input_error.h"
#include "tests/support/test.h"

#include <algorithm>
#include <numeric>

namespace polhode {

class CurveFitTest : public QObject {
    Q_OBJECT

    using Function = std::function<double(double)>;

    struct Case {
        FitModel model;
        std::vector<double> truth;
        Function curve;
    };

    static Series recorded(const Function& curve, int count, double span, double noise, int seed) {
        Random random{seed};
        Series data;
        for (int i = 0; i < count; ++i) {
            const double time = span * i / (count - 1);
            data.add(time, curve(time) + noise * random.normal());
        }
        return data;
    }

    static Function ringing(double rate, double omega) {
        return [=](double t) { return 30 * std::exp(-rate * t) * std::cos(omega * t + 1) + 5; };
    }

    static std::vector<Case> cases() {
        return {{FitModel::SpinDecay, {800, 4, 0.01, 3e-5}, SpinDecay(800, 4, 0.01, 3e-5)},
                {FitModel::SpinDecay, {-300, 5, 0.05, 2e-4}, SpinDecay(-300, 5, 0.05, 2e-4)},
                {FitModel::Exponential,
                 {-40, 0.2, 7},
                 [](double t) { return 7 - 40 * std::exp(-t / 5); }},
                {FitModel::Line, {2, -3}, [](double t) { return 2 * t - 3; }},
                {FitModel::Parabola, {-0.5, 20, 1}, [](double t) { return 1 + t * (20 - t / 2); }},
                {FitModel::DampedSine, {30, 0.05, 3, 1, 5}, ringing(0.05, 3)}};
    }

    static void verifyRecovered(const Fit& fit, const std::vector<double>& truth) {
        for (std::size_t i = 0; i < truth.size(); ++i) {
            QVERIFY(std::isfinite(fit.parameters[i].error));
            VERIFY_NEAR(fit.parameters[i].value, truth[i], 4 * fit.parameters[i].error);
        }
    }

private Q_SLOTS:
    void theErrorsOfSharesAndHalfLifeMatchTheirScatter() {
        constexpr int trials = 40;
        const SpinDecay truth(800, 4, 0.01, 3e-5);
        double air = 0;
        double halfLife = 0;
        for (int seed = 1; seed <= trials; ++seed) {
            const Fit fit =
                fitCurve(recorded(truth, 300, 50, 1, seed), FitModel::SpinDecay, Glitches::Keep);
            QVERIFY(fit.suitsData);
            air += square((fit.losses->air - truth.lossesUntil(50)->air) / fit.lossErrors.air);
            halfLife += square((*fit.halfLife - truth.timeAt(0.5)) / fit.halfLifeError);
        }
        VERIFY_NEAR(std::sqrt(air / trials), 1, 0.35);
        VERIFY_NEAR(std::sqrt(halfLife / trials), 1, 0.35);
    }

    void aShortRangeCannotTellTheLossesApart() {
        QVERIFY(fitCurve(recorded(SpinDecay(800, 4, 0.01, 3e-5), 100, 1, 1, 1), FitModel::SpinDecay)
                    .lossErrors.air > 0.25);
    }

    void aRangeThatSpansAHitDoesNotSuit() {
        const auto hit = [](double t) { return 800 - 10 * t - (t > 8 ? 90 : 0); };
        QVERIFY(!fitCurve(recorded(hit, 400, 20, 0.5, 1), FitModel::SpinDecay).suitsData);
    }
    void theClosedFormSolvesTheEquationInEveryBranch() {
        for (const double a : {0.0, 1e-13, 2.5}) {
            for (const double b : {0.0, 1e-13, 0.1, 0.5}) { // 0.1 makes k nearly 0
                for (const double c : {0.0, 1e-16, 1e-3}) {
                    const SpinDecay decay(100, a, b, c);
                    const auto slope = [&](double w) { return -(a + b * w + c * w * w); };
                    double w = 100;
                    for (int i = 1; i <= 30'000; ++i) {
                        w = std::max(0.0, w + 1e-3 * slope(w + 5e-4 * slope(w)));
                        if (i % 1000 == 0) {
                            VERIFY_NEAR(decay(i * 1e-3), w, 1e-5);
                        }
                    }
                    if (a + b + c > 0) {
                        VERIFY_NEAR(decay(decay.timeAt(0.5)), 50, 1e-9);
                    }
                    QCOMPARE(std::isfinite(decay.timeAt(0)), a > 0);
                }
            }
        }
    }

    void errorsCoverTheTruthAsOftenAsTheyShould() {
        constexpr int trials = 100;
        for (const auto& [model, truth, curve] : cases()) {
            std::vector<int> covered(truth.size());
            for (int seed = 0; seed < trials; ++seed) {
                const Fit fit = fitCurve(recorded(curve, 150, 60, 0.3, seed), model);
                QCOMPARE(fit.outliers.size(), 0);
                for (std::size_t i = 0; i < truth.size(); ++i) {
                    const double miss = std::abs(fit.parameters[i].value - truth[i]);
                    VERIFY_NEAR(miss, 0, 5 * fit.parameters[i].error);
                    covered[i] += miss <= fit.parameters[i].error ? 1 : 0;
                }
            }
            for (const int count : covered) {
                VERIFY_NEAR(count, 68, 14); // three deviations of the binomial
            }
        }
    }

    /// A moving mean of nine points leaves the errors of independent points three times too small.
    void errorsAllowForSmoothedNoise() {
        constexpr int trials = 60;
        constexpr int window = 9;
        double missed = 0;
        for (int seed = 0; seed < trials; ++seed) {
            Series data = recorded([](double t) { return 2 * t; }, 600, 60, 0.3, seed);
            for (std::size_t i = 0; i + window <= data.size(); ++i) {
                data.x[i] = std::reduce(&data.x[i], &data.x[i] + window) / window;
                data.y[i] = std::reduce(&data.y[i], &data.y[i] + window) / window;
            }
            data.x.resize(data.x.size() - window);
            data.y.resize(data.x.size());
            const auto slope = fitCurve(data, FitModel::Line, Glitches::Keep).parameters[0];
            missed += square((slope.value - 2) / slope.error);
        }
        VERIFY_NEAR(std::sqrt(missed / trials), 1, 0.3);
    }

    void exactCurvesAreFoundExactlyAndLoseNoPoint() {
        for (const auto& [model, truth, curve] : cases()) {
            const Fit fit = fitCurve(recorded(curve, 500, 60, 0, 0), model);
            QCOMPARE(fit.outliers.size(), 0);
            for (std::size_t i = 0; i < truth.size(); ++i) {
                VERIFY_NEAR(fit.parameters[i].value / truth[i], 1, 1e-8);
            }
            VERIFY_NEAR(fit(12.34), curve(12.34), 1e-7);
        }
    }

    void missedPulsesAreSetAsideAndNothingElse() {
        for (const auto& [model, truth, curve] : cases()) {
            Series data = recorded(curve, 600, 60, 0.1, 1);
            Random random{2};
            std::vector<std::size_t> spoilt;
            for (std::size_t i = 0; i < data.size(); ++i) {
                const bool isDropout = i >= 100 && i < 112 && model == FitModel::SpinDecay;
                if ((i == 0 || isDropout || random.uniform() < 0.12) && std::abs(data.y[i]) > 4) {
                    data.y[i] /= static_cast<double>(2 + random.bits() % 3);
                    spoilt.push_back(i);
                }
            }
            const Fit fit = fitCurve(data, model);
            QCOMPARE(fit.outliers, spoilt);
            verifyRecovered(fit, truth);
            QCOMPARE(fitCurve(data, model, Glitches::Keep).outliers.size(), 0);
        }
    }

    void aQuarterOfThePulsesMayBeMissed() {
        for (int seed = 0; seed < 10; ++seed) {
            Series data = recorded(SpinDecay(800, 4, 0.01, 3e-5), 500, 40, 1, seed);
            Random random{seed, 1};
            for (double& value : data.y) {
                value /= random.uniform() < 0.25 ? 2 : 1;
            }
            verifyRecovered(fitCurve(data, FitModel::SpinDecay), {800, 4, 0.01, 3e-5});
            VERIFY_NEAR(fitCurve(data, FitModel::SpinDecay).rms, 1, 0.15);
        }
    }

    void aWildReadingDoesNotSpoilTheStart() {
        for (const auto& [model, truth, curve] : cases()) {
            Series data = recorded(curve, 200, 60, 0.3, 3);
            data.y[77] = 1e9;
            const Fit fit = fitCurve(data, model);
            QCOMPARE(fit.outliers, std::vector<std::size_t>{77});
            verifyRecovered(fit, truth);
        }
    }

    void smoothMisfitIsNoGlitch() {
        const SpinDecay decay(800, 4, 0.01, 3e-5);
        const std::vector<Function> curves{
            [&](double t) { return decay(t) + 50 * std::exp(-square(t - 30)); },
            [&](double t) { return decay(t) * std::min(1.0, 60.2 - t); },
            [&](double t) { return t < 58 ? decay(t) : 0; },
            [&](double t) { return decay(t) + 40 * std::exp(-2 * t); }};
        for (const Function& curve : curves) {
            for (const FitModel model : fitModels()) {
                QCOMPARE(fitCurve(recorded(curve, 600, 60, 0, 0), model).outliers.size(), 0);
            }
        }
    }

    void aSpinThatRestsForMostOfTheRecord() {
        Series data = recorded(SpinDecay(-200, 10, 0, 0), 1000, 200, 0.5, 4);
        std::fill(data.y.begin() + 100, data.y.end(), 0);
        const Fit fit = fitCurve(data, FitModel::SpinDecay);
        QCOMPARE(fit.outliers.size(), 0);
        VERIFY_NEAR(fit.halfLife.value(), 10, 0.05);
        VERIFY_NEAR(fit.stopTime.value(), 20, 0.1);
        VERIFY_NEAR(fit.losses.value().friction, 1, 0.03);
        QCOMPARE(fit(100), 0);
    }

    void lossesAreSharedByEnergy() {
        // Friction takes a times the angle turned, which is ln(1 + c w0^2 / a) / 2c.
        const Fit fit =
            fitCurve(recorded(SpinDecay(100, 2, 0, 1e-3), 200, 40, 0, 0), FitModel::SpinDecay);
        VERIFY_NEAR(fit.losses.value().friction, 2 * std::log(6.0) / 2e-3 / 5000, 1e-5);
        VERIFY_NEAR(fit.losses.value().viscous, 0, 1e-6);
        VERIFY_NEAR(fit.losses->friction + fit.losses->air, 1, 1e-6);
    }

    void aSpinThatGrowsNeverHalves() {
        const Fit fit = fitCurve(recorded([](double t) { return 50 + t; }, 50, 10, 0.1, 5),
                                 FitModel::SpinDecay);
        QVERIFY(!fit.halfLife && !fit.stopTime && !fit.losses);
        QCOMPARE(fit.parameters[1].value, 0);
    }

    void sinesAreFoundInUnevenSamplesAtAnyPace() {
        for (const auto& [rate, omega] :
             {std::pair(0.0, 40.0), {0.02, 0.08}, {0.5, 9.0}, {-0.02, 1.0}}) {
            Random random{6};
            Series data;
            double t = 0;
            while (t < 60) {
                data.add(t, ringing(rate, omega)(t) + 0.5 * random.normal());
                t += 0.08 * random.uniform() + (random.uniform() < 0.003 ? 3 : 0);
            }
            verifyRecovered(fitCurve(data, FitModel::DampedSine), {30, rate, omega, 1, 5});
        }
    }

    void longRecordsUseEveryPoint() {
        std::vector<Case> all = cases();
        all.push_back({FitModel::DampedSine, {30, 0.01, 1500, 1, 5}, ringing(0.01, 1500)});
        for (const auto& [model, truth, curve] : all) {
            const Fit fit = fitCurve(recorded(curve, 100'000, 60, 1, 7), model);
            QCOMPARE(fit.outliers.size(), 0);
            VERIFY_NEAR(fit.rms, 1, 0.01);
            verifyRecovered(fit, truth);
        }
    }

    void epochSecondsSpoilNothing() {
        constexpr double epoch = 1.7e9;
        const Series near = recorded([](double t) { return 1 + t * (20 - t / 2); }, 65, 8, 0.1, 8);
        Series late = near;
        for (double& time : late.x) {
            time += epoch;
        }
        for (const FitModel model : {FitModel::Line, FitModel::Parabola}) {
            const Fit expected = fitCurve(near, model);
            const Fit fit = fitCurve(late, model);
            QCOMPARE(fit.parameters[0].value, expected.parameters[0].value);
            QCOMPARE(fit.parameters[0].error, expected.parameters[0].error);
            QCOMPARE(fit(epoch + 3), expected(3));
            VERIFY_NEAR(fit.parameters.back().value / expected(-epoch), 1, 1e-12);
        }
    }

    void whatTheDataLeavesOpenHasAnInfiniteError() {
        const Fit flat =
            fitCurve(recorded([](double) { return 3.0; }, 20, 5, 0, 0), FitModel::Exponential);
        QCOMPARE(flat.parameters[1].error, infinity);
        VERIFY_NEAR(flat(2), 3, 1e-12);
        const Fit line = fitCurve({{1, 3}, {5, 9}}, FitModel::Line);
        VERIFY_NEAR(line.parameters[1].value, 3, 1e-12);
        QCOMPARE(line.parameters[0].error, infinity);
        for (const FitModel model : fitModels()) {
            QCOMPARE(fitCurve(recorded([](double) { return 0.0; }, 20, 5, 0, 0), model).rms, 0);
        }
    }

    void tooLittleDataIsRefused() {
        QCOMPARE(test::inputErrorOf([] { fitCurve({{0, 1}, {2, 1}}, FitModel::SpinDecay); }),
                 "the spin-decay model needs at least 4 points, and has 2");
        QCOMPARE(test::inputErrorOf([] { fitCurve({{1, 1, 1}, {2, 1, 0}}, FitModel::Line); }),
                 "all the points are at the same time");
    }
};

POLHODE_TEST(CurveFitTest);

} // namespace polhode

#include "fit_test.moc"
