#include "physics/scene/formula/formulas.h"
#include "tests/support/test.h"
#include "tests/ui/charts/bench.h"
#include "ui/charts/fit/fit_panel.h"
#include "ui/document/editing/parameters.h"
#include "ui/kit/fit_report.h"
#include "ui/kit/shown_text.h"

#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QPushButton>

#include <random>

namespace polhode::ui {

class FitPanelTest : public QObject {
    Q_OBJECT

    /// dw/dt = -(2 + 0.001 w^2) from 300 rad/s, with noise and two missed pulses.
    static Measurement timedTop() {
        Measurement measurement{"<b>x", {}, Dimension::AngularSpeed};
        std::mt19937 random(3);
        std::normal_distribution noise(0.0, 0.3);
        const double scale = std::sqrt(2 / 0.001);
        for (int row = 0; row < 300; ++row) {
            const double time = 0.1 * row;
            const double spin = scale * std::tan(std::atan(300 / scale) - 0.001 * scale * time);
            measurement.data.add(time, (row == 40 || row == 90 ? spin / 2 : spin) + noise(random));
        }
        return measurement;
    }

    static bool finishes(const FitPanel& panel) {
        return test::eventually([&] { return !panel.isBusy(); });
    }

private Q_SLOTS:
    void aMeasuredSpinIsFittedAndFollowsTheControls() {
        test::ChartBench bench;
        QVERIFY(bench.runFor(1));
        bench.document.measurements().add(timedTop());
        FitPanel panel(bench.document);
        panel.fitRangeOf(bench.panel.current());
        QVERIFY(panel.isBusy());
        QVERIFY(finishes(panel) && panel.fit() != nullptr);
        VERIFY_NEAR(panel.fit()->parameters[1].value, 2, 4 * panel.fit()->parameters[1].error);
        QCOMPARE(bench.chart().points(4).size(), 2); // the crosses
        panel.findChild<QPushButton*>("fit-copy")->click();
        for (const char* text : {"“<b>x”", "tip friction took", " rpm/s\n", " 1/(rpm s)\n",
                                 "half-life", "stops after", "2 of 300 points"}) {
            QVERIFY2(QGuiApplication::clipboard()->text().contains(text), text);
        }

        panel.findChild<QCheckBox*>("fit-keep-all")->click();
        bench.click(10);
        bench.click(20);
        QVERIFY(finishes(panel) && panel.fit() != nullptr);
        VERIFY_NEAR(panel.fit()->start, 10, 0.11);
        VERIFY_NEAR(static_cast<double>(panel.fit()->points), 101, 2);
        QCOMPARE(bench.chart().fitCurves().size(), 1U);
        QVERIFY(panel.text().contains("cannot tell tip friction") &&
                !panel.text().contains("took"));

        QVERIFY(bench.choose({"Remove “<b>x"}));
        QVERIFY(panel.fit() == nullptr && bench.chart().fitCurves().empty());
    }

    void aSimulatedCurveIsFittedUntilItsRunIsReset() {
        test::ChartBench bench;
        QVERIFY(bench.runFor(0.2));
        bench.panel.add({"Fall", {{test::brickId, "velocity.z"}}, {{test::brickId, "speed"}}});
        FitPanel panel(bench.document);
        panel.fitRangeOf(*bench.panel.charts().back());
        QVERIFY(finishes(panel) && panel.fit() != nullptr);
        VERIFY_NEAR(panel.fit()->parameters[0].value, -1, 1e-3);

        bench.document.run().reset();
        QVERIFY(bench.settle() && panel.fit() == nullptr);
        panel.findChild<QPushButton*>("fit-again")->click();
        QVERIFY(finishes(panel));
        QVERIFY2(panel.text().contains("needs at least 2 points"), qPrintable(panel.text()));
        bench.panel.remove(*bench.panel.charts().back());
        QVERIFY(!panel.findChild<QComboBox*>("fit-source")->isEnabled());
    }

    void theFitOfAMeterLastsUntilItsFormulaChanges() {
        test::ChartBench bench;
        QVERIFY(bench.runFor(0.2));
        Id meter = Id::World;
        QVERIFY(bench.document.edit(
            "Add", [&](Scene& scene) { meter = addMeter(bench.document, scene, "meter"); }));
        bench.panel.add({"Meter", {{meter, "value"}}});
        QVERIFY(bench.settle());
        FitPanel panel(bench.document);
        panel.fitRangeOf(*bench.panel.charts().back());
        QVERIFY(finishes(panel) && panel.fit() != nullptr);

        QVERIFY(bench.document.edit("Write", [](Scene& scene) { scene.notes = "An answer"; }));
        QVERIFY(bench.settle() && panel.fit() != nullptr);
        QVERIFY(bench.document.edit("Double", [&](Scene& scene) {
            setFormula(scene, {meter, "formula", 0,
                               "=2*" + formulaAt(scene, meter, "formula")->text.substr(1)});
        }));
        QVERIFY(panel.fit() == nullptr);
    }

    void anErrorSetsTheDigits() {
        QCOMPARE(valueWithError(12.3456, 0.214), "12.35 ± 0.21");
        QCOMPARE(valueWithError(8412.7, 35), "8413 ± 35");
        QCOMPARE(valueWithError(1.2341e-5, 2.1e-7), "(1.234 ± 0.021)e-5");
        QCOMPARE(valueWithError(0, 0), "0");
        QCOMPARE(valueWithError(2.5, 3.1e-17), "2.5");
    }

    void roundingIsNotShownAsAnError() {
        Fit fit;
        fit.model = FitModel::Line;
        fit.parameters = {{"slope", 2.5, 4e-16, 1, -1}, {"intercept", -8e-17, 3.1e-17, 1, 0}};
        fit.rms = 2e-16;
        const auto shown = [&](int row) {
            return FitReport(fit, siUnit(Dimension::Time), siUnit(Dimension::Length))
                .rows()
                .at(row)
                .value;
        };
        QCOMPARE(shown(0), "2.5 m/s");
        QCOMPARE(shown(1), "0 m");
        QCOMPARE(shown(2), "0 m");

        // Small numbers that were measured keep their errors.
        fit.parameters[0] = {"slope", 2.5e-15, 4e-17, 1, -1};
        QCOMPARE(shown(1), "(-8.0 ± 3.1)e-17 m");
    }
};

POLHODE_TEST(FitPanelTest);

} // namespace polhode::ui

#include "fit_panel_test.moc"
