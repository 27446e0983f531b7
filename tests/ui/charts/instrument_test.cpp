#include "physics/core/error.h"
#include "physics/run/channels.h"
#include "physics/scene/things.h"
#include "tests/support/test.h"
#include "tests/ui/charts/bench.h"
#include "ui/document/display_units.h"

#include <QClipboard>
#include <QUndoStack>
#include <QXmlStreamReader>

#include <sstream>

namespace polhode::ui {

class InstrumentTest : public QObject {
    Q_OBJECT

    std::unique_ptr<test::ChartBench> bench_;

    Chart& chart() const { return bench_->chart(); }
    Document& document() const { return bench_->document; }

    bool plot(const ChartSettings& settings) {
        document().edit("Plot", [&](Scene& scene) { scene.view.charts = {settings}; });
        return bench_->settle();
    }

    bool measure(const QString& name, Dimension dimension, int rows) {
        Measurement measurement{name, {}, dimension};
        for (int row = 0; row < rows; ++row) {
            measurement.data.add(5.0 * row / rows, row == rows / 2 ? 500 : row % 7);
        }
        document().measurements().add(std::move(measurement));
        return bench_->settle();
    }

private Q_SLOTS:
    void init() {
        bench_ = std::make_unique<test::ChartBench>();
        QVERIFY(bench_->runFor(5));
    }

    void cleanup() { bench_.reset(); }

    void twoCursorsGiveTheSlopeOfAFall() {
        document().edit("Vacuum", [](Scene& scene) { scene.world.airDensity = 0; });
        document().run().reset();
        document().run().runTo(5);
        QVERIFY(plot({"Fall", {{test::brickId, "velocity.z"}}}));
        bench_->click(1);
        bench_->click(3);
        bench_->drag(3, 4);
        VERIFY_NEAR(chart().range().times.low, 1, 0.011);
        VERIFY_NEAR(chart().range().times.high, 4, 0.011);
        const ReadoutRow row = chart().readout().at(1);
        QCOMPARE(row.slope.section(' ', 1), "m/s²");
        VERIFY_NEAR(row.slope.section(' ', 0, 0).toDouble(), document().scene().world.gravity.z(),
                    1e-3);

        QVERIFY(bench_->choose({"Copy Data"}));
        QCOMPARE(QGuiApplication::clipboard()->text().count('\n'),
                 2 + qRound(chart().range().times.width() * 100));
    }

    void theWheelZoomsADragPansAndADoubleClickShowsAll() {
        bench_->wheel(2, 6);
        const Interval zoomed = chart().zoom().across.value();
        VERIFY_NEAR(zoomed.shareOf(2), 0.4, 1e-6);
        QVERIFY(zoomed.width() < 1.1);
        bench_->drag(2.3, 2);
        VERIFY_NEAR(chart().zoom().across->low, zoomed.low + 0.3, 0.01);
        VERIFY_NEAR(chart().points(0).front().x(), chart().zoom().across->low, 1e-12);
        QTest::mouseDClick(bench_->panel.windowHandle(), Qt::LeftButton, {}, bench_->at(2.3));
        QVERIFY(!chart().zoom().across);
        QVERIFY(chart().cursors().empty());
    }

    void aMillionRowsKeepTheirSpikeAndTheirDetail() {
        QVERIFY(measure("tachometer", Dimension::AngularSpeed, 1'000'000));
        document().units().choose(Dimension::AngularSpeed, "rad/s");
        QVERIFY(bench_->settle());
        QVERIFY(chart().points(2).size() < 1000);
        QVERIFY(chart().points(2).contains(QPointF(2.5, 500)));
        bench_->wheel(2.5, 40);
        const Series inSight =
            samplesOf(document().run(), chart().measuredCurves()[0], chart().range());
        QVERIFY(inSight.size() > 20);
        QCOMPARE(chart().points(2).size(), std::ssize(inSight.x));
    }

    void aMeasurementOfAnotherKindGetsItsOwnChart() {
        QVERIFY(measure("scales", Dimension::Inertia, 50));
        QCOMPARE(bench_->panel.charts().size(), 4);
        QCOMPARE(bench_->panel.current().unitText(), "kg m²");
        bench_->panel.remove(bench_->panel.current());
        QVERIFY(document().measurements().all().empty());
        QCOMPARE(bench_->panel.charts().size(), 3);
    }

    void zerosDoNotEraseALogarithmicCurve() {
        QVERIFY(plot({"Speed", {{test::brickId, "speed"}}}));
        QVERIFY(bench_->choose({"Logarithmic"}));
        QCOMPARE(chart().points(0).front().y(), chart().plotLayout().up.range.low);
        const double last = readChannel(*document().run().frame(), {test::brickId, "speed"});
        VERIFY_NEAR(chart().points(0).back().y(), std::log10(last), 1e-12);
        document().undoStack().undo();
        QVERIFY(!chart().settings().logarithmic);
    }

    void theLedgerStacksToTheStartingEnergy() {
        QVERIFY(bench_->choose({"New Chart", "Energy Ledger"}));
        const QList<QPointF> top = bench_->panel.charts().back()->points(6);
        QCOMPARE(top.back().x(), 5.0);
        for (const QPointF& point : top) {
            VERIFY_NEAR(point.y() / document().run().frame()->world.startingEnergy, 1, 1e-6);
        }
    }

    void aChannelTakesThePlaceOfTimeUntilItsBodyGoes() {
        QVERIFY(bench_->choose({"Against", "brick", "speed"}));
        QVERIFY((chart().settings().against == std::vector<Channel>{{test::brickId, "speed"}}));
        QVERIFY(chart().plotLayout().across.labels.back().endsWith("m/s"));
        QVERIFY(!chart().strokes(0).empty());
        QVERIFY(!document().edit("Two", [](Scene& scene) {
            scene.view.charts[0].against.push_back({test::ballId, "speed"});
        }));
        document().edit("Delete", [](Scene& scene) { removeThings(scene, {test::brickId}); });
        QVERIFY(chart().settings().against.empty());
    }

    void namesStayTextInEveryExport() {
        QVERIFY(plot({"<i>&", {{test::ballId, "spin"}}}));
        document().edit("Rename", [](Scene& scene) { scene.bodies[1].name = "<b>x"; });
        QVERIFY(measure("=1+1", Dimension::AngularSpeed, 600));
        QTest::mouseMove(bench_->panel.windowHandle(), bench_->at(2));
        QCOMPARE(chart().readout().at(1).label, "<b>x");

        std::ostringstream csv;
        writeChartCsv(csv, chart());
        const QStringList lines = QString::fromStdString(csv.str()).split('\n', Qt::SkipEmptyParts);
        QCOMPARE(lines.front(), "time (s),<b>x.spin (rad/s),time of =1+1 (s),'=1+1 (rad/s)");
        QCOMPARE(lines.size(), 601);
        QVERIFY(lines.back().startsWith(",,4.99"));

        const auto svgTexts = [this] {
            QStringList texts;
            QXmlStreamReader svg(reportSvg(chart()));
            while (!svg.atEnd()) {
                if (svg.readNext() == QXmlStreamReader::Characters) {
                    texts.append(svg.text().trimmed().toString());
                }
            }
            return svg.hasError() ? QStringList() : texts;
        };
        for (const char* text : {"<i>&", "<b>x", "=1+1", "time", "0 rpm"}) {
            QVERIFY2(svgTexts().contains(text), text);
        }
        QVERIFY(plot({"Phase", {{test::ballId, "spin"}}, {{test::ballId, "speed"}}}));
        QVERIFY(svgTexts().contains("<b>x.speed"));
    }

    void aReportIsWhiteInADarkWindow() {
        chart().setPalette(QPalette(Qt::black));
        const QImage image = reportImage(chart());
        QCOMPARE(image.pixelColor(2, 2), QColor(Qt::white));
        VERIFY_NEAR(1000.0 * image.width() / image.dotsPerMeterX(), 160, 0.1);
        QVERIFY(reportSvg(chart()).contains(", sans-serif\""));
        QVERIFY(reportPdf(chart()).trimmed().endsWith("%%EOF"));
    }

    void cursorsStayWithTheirChartWhenAnotherGoes() {
        Chart* second = bench_->panel.charts().at(1);
        second->setCursors({1, 2});
        bench_->panel.remove(chart());
        QCOMPARE(&chart(), second);
        QCOMPARE(chart().cursors(), (std::vector{1.0, 2.0}));
    }

    void escapeCancelsADrag() {
        bench_->click(1);
        const std::vector<double> before = chart().cursors();
        QWindow* window = bench_->panel.windowHandle();
        QTest::mousePress(window, Qt::LeftButton, {}, bench_->at(1));
        QTest::mouseMove(window, bench_->at(3));
        QVERIFY(chart().cursors() != before);
        QTest::keyClick(window, Qt::Key_Escape);
        QTest::mouseRelease(window, Qt::LeftButton, {}, bench_->at(3));
        QCOMPARE(chart().cursors(), before);
    }
};

POLHODE_TEST(InstrumentTest);

} // namespace polhode::ui

#include "instrument_test.moc"
