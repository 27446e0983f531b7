#include "physics/run/channels.h"
#include "tests/support/runs.h"
#include "tests/support/test.h"
#include "ui/charts/chart.h"
#include "ui/charts/chart_panel.h"
#include "ui/document/colors.h"
#include "ui/document/display_units.h"
#include "ui/document/document.h"
#include "ui/document/run.h"

#include <QWindow>

#include <sstream>

namespace polhode::ui {

class ChartTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Document> document_;
    std::unique_ptr<ChartPanel> panel_;

    Chart& spin() const { return *panel_->charts().front(); }

    bool settle() {
        return test::eventually([&] { return document_->run().isIdle() && panel_->isUpToDate(); });
    }

    QStringList csvLines() const {
        std::ostringstream csv;
        writeChartCsv(csv, spin());
        return QString::fromStdString(csv.str()).split('\n', Qt::SkipEmptyParts);
    }

private Q_SLOTS:
    void init() {
        document_ = std::make_unique<Document>();
        document_->load(test::ballAndBrick());
        panel_ = std::make_unique<ChartPanel>(*document_);
        panel_->resize(1200, 200);
        panel_->show();
        QVERIFY(QTest::qWaitForWindowExposed(panel_.get()));
        document_->run().runTo(5);
        QVERIFY(settle());
    }

    void cleanup() {
        panel_.reset();
        document_.reset();
    }

    void spinIsInThePreferredUnitAndTheBodysColour() {
        QCOMPARE(panel_->charts().size(), 3);
        QCOMPARE(spin().curves().size(), 2U);
        QCOMPARE(spin().curves()[0].pen.color(), colorOf(document_->scene(), test::ballId));
        QCOMPARE(spin().unitText(), "rpm");
        VERIFY_NEAR(spin().points(0).front().y(), 3000 / pi, 1e-9);

        document_->units().choose(Dimension::AngularSpeed, "rad/s");
        QVERIFY(settle());
        QCOMPARE(spin().unitText(), "rad/s");
        VERIFY_NEAR(spin().points(0).front().y(), 100, 1e-9);
    }

    void aNewSelectionBringsItsWholeHistory() {
        for (const Id id : {test::ballId, test::brickId}) {
            document_->selection().set({id});
            QVERIFY(settle());
            QCOMPARE(spin().curves().size(), 1U);
            QCOMPARE(spin().curves()[0].channel.subject, id);
            QCOMPARE(spin().points(0).front().x(), 0.0);
            QCOMPARE(spin().points(0).back().x(), 5.0);
        }
    }

    void theScenesChartsAreFollowedHoweverMany() {
        document_->run().seek(1);
        document_->edit("Plot", [](Scene& scene) {
            scene.view.charts.assign(9, {"Speed", {{test::ballId, "speed"}}});
        });
        QVERIFY(settle());
        const QList<Chart*>& charts = panel_->charts();
        QCOMPARE(charts.size(), 9);
        QCOMPARE(charts.back()->points(0).back().x(), 5.0);
        QCOMPARE(panel_->width(), 1200);
        QVERIFY(charts.back()->width() >= 14 * panel_->fontMetrics().height());
        QCOMPARE(charts.back()->y(), 0);

        panel_->resize(1200, 600);
        QVERIFY(test::eventually([&] { return charts.back()->y() > 0; }));
        panel_->remove(*charts.back());
        QVERIFY(test::eventually([&] { return charts.size() == 8; }));
    }

    void resetClearsTheCurves() {
        document_->run().reset();
        QVERIFY(settle());
        QCOMPARE(spin().points(0).size(), 1);
    }

    void hoveringReadsTheNearestSample() {
        const QPointF point(spin().xOf(2), spin().area().center().y());
        QTest::mouseMove(panel_->windowHandle(), spin().mapTo(panel_.get(), point.toPoint()));
        const QList<ReadoutRow> rows = spin().readout();
        QCOMPARE(rows.size(), 3);
        const double time = rows[0].value.chopped(2).toDouble();
        VERIFY_NEAR(time, 2, 0.02);
        const Frame sample = Simulation(test::ballAndBrick()).sample(time);
        QCOMPARE(rows[1].label, "ball spin");
        VERIFY_NEAR(rows[1].value.chopped(4).toDouble(),
                    readChannel(sample, {test::ballId, "spin"}) * 30 / pi, 0.01);
    }

    void exportHoldsEverySampleAndKeepsNamesAsText() {
        document_->edit("Rename", [](Scene& scene) { scene.bodies[1].name = "=1+1"; });
        QVERIFY(settle());
        const QStringList lines = csvLines();
        QCOMPARE(lines.size(), 502);
        QCOMPARE(lines[0], "time (s),'=1+1.spin (rad/s),brick.angular_speed (rad/s)");
        const Frame last = Simulation(test::ballAndBrick()).sample(5);
        QVERIFY(lines.back().section(',', 2).toDouble() ==
                readChannel(last, {test::brickId, "angular_speed"}));
    }
};

POLHODE_TEST(ChartTest);

} // namespace polhode::ui

#include "chart_test.moc"
