#include "tests/support/test.h"
#include "ui/charts/envelope.h"
#include "ui/document/scale.h"

#include <algorithm>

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
        const QList<QPointF> points = envelope.points(3600.0 / 200);
        QVERIFY(points.size() <= 2 * 201 + 2);
        QVERIFY(points.contains(QPointF(12.34, 50)));
        QVERIFY(points.contains(QPointF(3000.01, -50)));
        QCOMPARE(points.front().x(), 0.0);
        QCOMPARE(points.back().x(), 3600.0);
        QVERIFY(std::ranges::is_sorted(points, {}, &QPointF::x));
        QVERIFY(envelope.points(1e-3).size() <= qsizetype{2 * Envelope::mostSlices + 2});
    }

    void aShortCurveIsDrawnWholeButForItsGaps() {
        Envelope envelope;
        envelope.add(0, std::nan(""));
        envelope.add(0.01, 3);
        envelope.add(0.02, 1);
        envelope.add(0.03, 2);
        QCOMPARE(envelope.points(0.005), (QList<QPointF>{{0.01, 3}, {0.02, 1}, {0.03, 2}}));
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
};

POLHODE_TEST(EnvelopeTest);

} // namespace polhode::ui

#include "envelope_test.moc"
