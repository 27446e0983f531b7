#include "physics/run/replay/recording.h"
#include "tests/support/test.h"

namespace polhode {

class RecordingTest : public QObject {
    Q_OBJECT

    static Frame sampleNumber(int index) {
        return {.time = index / samplesPerSecond, .bodies = std::vector<BodySample>(3)};
    }

private Q_SLOTS:
    void findsSamplesByTime() {
        Recording recording;
        QVERIFY(!recording.nearest(0));
        for (int index = 0; index < 10; ++index) {
            recording.append(sampleNumber(index));
        }
        QCOMPARE(recording.indexAfter(0.03), 4U);
        QCOMPARE(recording.nearest(0.036)->time, 0.04);
        QCOMPARE(recording.nearest(-1)->time, 0.0);
        QCOMPARE(recording.nearest(5)->time, 0.09);
        QCOMPARE(recording.stride(), 1);
    }

    void aLongRunIsThinnedEvenlyWithinItsBudget() {
        const std::size_t budget = 200 * bytesOf(sampleNumber(0));
        Recording recording(budget);
        for (int index = 0; index <= 20'000; ++index) {
            recording.append(sampleNumber(index));
            QVERIFY(recording.bytes() <= budget);
        }
        const auto& samples = recording.samples();
        QCOMPARE(recording.bytes(), samples.size() * bytesOf(samples[0]));
        QCOMPARE(samples.front().time, 0.0);
        QCOMPARE(samples.back().time, 200.0);
        QVERIFY(recording.thinnedUntil() <= 199.5);
        QVERIFY(samples.size() > 75);
        for (std::size_t index = 1; index < samples.size(); ++index) {
            const auto gap = std::llround((samples[index].time - samples[index - 1].time) * 100);
            if (samples[index].time < recording.thinnedUntil()) {
                QCOMPARE(gap, recording.stride());
            } else if (samples[index].time > recording.thinnedUntil()) {
                QCOMPARE(gap, 1);
            }
        }
    }
};

POLHODE_TEST(RecordingTest);

} // namespace polhode

#include "recording_test.moc"
