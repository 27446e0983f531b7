#include "tests/support/test.h"
#include "ui/charts/plot/drawing.h"
#include "ui/charts/plot/envelope.h"
#include "ui/charts/plot/path.h"
#include "ui/kit/plot/scale.h"

#include <algorithm>
#include <random>

namespace polhode::ui {

class EnvelopeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void spikesOfOneSampleSurviveAnHour() {
        Envelope envelope;
        for (int index = 0; index <= 360'000; ++index) {
            const double spike = index == 1234 ? 50 : (index == 300'001 ? -50 : 0);
            envelope.add(index / 100.0, spike != 0 ? spike : std::sin(index));
        }
        const QList<QPointF> points = envelope.points({0, 3600}, 200);
        QVERIFY(points.size() <= 2 * 201 + 4);
        QVERIFY(points.contains(QPointF(12.34, 50)));
        QVERIFY(points.contains(QPointF(3000.01, -50)));
        QCOMPARE(points.front().x(), 0.0);
        QCOMPARE(points.back().x(), 3600.0);
        QVERIFY(std::ranges::is_sorted(points, {}, &QPointF::x));
        QVERIFY(envelope.series().size() <= Envelope::mostPoints);
        QCOMPARE(envelope.countWithin({3500, 3600}), 10'001U);
    }

    void aShortCurveIsDrawnWholeButForItsGaps() {
        Envelope envelope;
        envelope.add(0, std::nan(""));
        envelope.add(0.01, 3);
        envelope.add(0.02, 1);
        envelope.add(0.03, 2);
        QCOMPARE(envelope.points({0, 1}, 10), (QList<QPointF>{{0.01, 3}, {0.02, 1}, {0.03, 2}}));
    }

    void everyRangeKeepsItsExtremes() {
        std::mt19937 random(7);
        auto series = std::make_shared<Series>();
        for (int index = 0; index < 5000; ++index) {
            series->add(index, static_cast<double>(random()));
        }
        const Envelope envelope(series);
        for (int trial = 0; trial < 300; ++trial) {
            const auto first = static_cast<int>(random() % 2500);
            const auto last = first + 1 + static_cast<int>(random() % 2499);
            const Interval range{first * 1.0, last * 1.0};
            const QList<QPointF> line = cutTo(envelope.points(range, 3), range);
            const auto [low, high] = std::ranges::minmax(line, {}, &QPointF::y);
            const auto truth =
                std::minmax_element(series->y.begin() + first, series->y.begin() + last + 1);
            QCOMPARE(low.y(), *truth.first);
            QCOMPARE(high.y(), *truth.second);
        }
    }

    void aLineIsCutAtTheEndsOfItsRange() {
        QCOMPARE(cutTo({{0, 0}, {10, 20}}, {2, 3}), (QList<QPointF>{{2, 4}, {3, 6}}));
        QVERIFY(cutTo({{0, 0}, {1, 20}}, {2, 3}).empty());
    }

    void aPathIsClippedAndItsRepeatsCostNothing() {
        Path path;
        for (int index = 0; index < 60'000; ++index) {
            path.add(index, 100 * std::cos(index * 0.05), 100 * std::sin(index * 0.05));
        }
        qsizetype points = 0;
        for (const QPolygonF& stroke : path.strokes(std::identity(), {0, 0, 200, 200})) {
            points += stroke.size();
            QVERIFY(stroke.boundingRect().left() > -1e-9 && stroke.boundingRect().top() > -1e-9);
        }
        QVERIFY(points > 30 && points < 300);
    }

    void straighteningKeepsCornersAndSpikes() {
        QList<QPointF> ramp;
        for (int time = 0; time <= 100; ++time) {
            ramp.emplace_back(time, time == 70 ? 99 : std::min(time, 40));
        }
        QCOMPARE(straightened(ramp, 0.1),
                 (QList<QPointF>{{0, 0}, {40, 40}, {69, 40}, {70, 99}, {71, 40}, {100, 40}}));
    }

    void scalesAreRoundAndDoNotMagnifyNoise() {
        QVERIFY(valueScale(-1e-9, 8000.0000001, 4) == (Scale{0, 8000, 2000}));
        QVERIFY(valueScale(-50, 8000, 5) == (Scale{-200, 8000, 2000}));
        QVERIFY(valueScale(-2.1, 2.1, 2) == (Scale{-5, 5, 5}));
        const Scale constant = valueScale(9.81, 9.81 + 1e-9, 4);
        QVERIFY(constant.low < 9.5 && constant.high > 10.1);
        QVERIFY(valueScale(-1e-12, 3e-12, 4) == (Scale{-1, 1, 1}));
        QVERIFY(timeScale(12.4) == (Scale{0, 20, 5}));
    }

    void aNarrowChartHasFewerTimeLabels() {
        Drawing drawing;
        drawing.reach = {0, 0.9};
        QCOMPARE(layOut(drawing, {200, 200}, 17).across.labels,
                 (QStringList{"0.0 s", "0.5 s", "1.0 s"}));
        QCOMPARE(layOut(drawing, {800, 200}, 17).across.labels.size(), 6);
    }
};

POLHODE_TEST(EnvelopeTest);

} // namespace polhode::ui

#include "envelope_test.moc"
