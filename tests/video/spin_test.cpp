#include "tests/support/clips.h"
#include "tests/support/input_error.h"
#include "tests/support/test.h"
#include "ui/video_analysis/spin/spin_meter.h"

#include <QProcess>
#include <QTemporaryDir>

Q_DECLARE_METATYPE(polhode::test::TopClip)

namespace polhode::test {

using vision::AliasBasis;
using vision::SpinGap;

class SpinTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;
    std::vector<double> times_;

    std::string file() const { return folder_.filePath("top.mp4").toStdString(); }

    /// The circle is drawn as roughly as a hand would.
    vision::SpinReading readFrom(const std::string& path, const TopClip& clip,
                                 const vision::FrameProgress& progress = {}) {
        VideoReader video(path);
        times_ = video.times();
        const vision::Disc circle{clip.centreAt(0) + Vec2(2, -2), 1.06 * clip.radius};
        return vision::measureSpin(video, {{0, video.frameCount() - 1}, circle}, times_, progress);
    }

    vision::SpinReading read(const TopClip& clip) {
        clip.write(file());
        return readFrom(file(), clip);
    }

    /// Of the frames that were read.
    double worstError(const vision::SpinReading& reading, const TopClip& clip) const {
        double worst = 0;
        for (int k = 0; const double spin : spinOf(reading, times_)) {
            const auto frame = std::lround(times_[k++] * clip.format.framesPerSecond);
            worst = std::fmax(worst, std::abs(spin - clip.spinAt(static_cast<int>(frame))));
        }
        return worst;
    }

private Q_SLOTS:
    void aMarkedTopIsRead_data() {
        QTest::addColumn<TopClip>("clip");
        QTest::newRow("one mark") << TopClip{};
        QTest::newRow("clockwise, over half a turn in a frame")
            << TopClip{.startSpin = -1100, .endSpin = -200};
        QTest::newRow("three blades, through an alias of rest")
            << TopClip{.frames = 480, .startSpin = 800, .blades = 3};
        QTest::newRow("from a slant, with a precessing stem")
            << TopClip{.squash = 0.7, .stem = 0.3};
        QTest::newRow("slow") << TopClip{.startSpin = 9, .endSpin = 5};
        QTest::newRow("30 frames a second")
            << TopClip{.format = {96, 96, 30}, .startSpin = 160, .endSpin = 20};
    }

    void aMarkedTopIsRead() {
        QFETCH(TopClip, clip);
        const vision::SpinReading reading = read(clip);
        QVERIFY(gapsOf(reading).empty());
        QCOMPARE(reading.symmetry, clip.blades);
        VERIFY_NEAR(worstError(reading, clip), 0, 0.3);
        VERIFY_NEAR(reading.frames.back().angle, clip.angleAt(clip.frames - 1), 0.15);
        VERIFY_NEAR((reading.frames.back().disc.centre - clip.centreAt(clip.frames - 1)).norm(), 0,
                    0.6);
    }

    void whatShowsNoTurningIsUnreadable_data() {
        QTest::addColumn<TopClip>("clip");
        QTest::addColumn<SpinGap>("reason");
        QTest::newRow("unmarked") << TopClip{.blades = 0} << SpinGap::NoPattern;
        QTest::newRow("unmarked, with a precessing stem")
            << TopClip{.frames = 480, .blades = 0, .stem = 0.3} << SpinGap::Precession;
        QTest::newRow("blurred") << TopClip{.format = {96, 96, 30},
                                            .startSpin = 1500,
                                            .endSpin = 1200,
                                            .blades = 6,
                                            .exposure = 1.0 / 30}
                                 << SpinGap::NoPattern;
        QTest::newRow("still, which glare is too")
            << TopClip{.startSpin = 0, .endSpin = 0} << SpinGap::NoPattern;
    }

    void whatShowsNoTurningIsUnreadable() {
        QFETCH(TopClip, clip);
        QFETCH(SpinGap, reason);
        const std::vector<vision::SpinGapSpan> gaps = gapsOf(read(clip));
        QCOMPARE(gaps.size(), 1U);
        QCOMPARE(gaps[0].frames.count(), clip.frames);
        QCOMPARE(gaps[0].gap, reason);
    }

    void aHiddenTopLeavesAGapAndKeepsItsAlias() {
        const TopClip clip{.frames = 360, .startSpin = 1100, .hidden = {100, 150}};
        const vision::SpinReading reading = read(clip);
        const std::vector<vision::SpinGapSpan> gaps = gapsOf(reading);
        QCOMPARE(gaps.size(), 1U);
        QCOMPARE(gaps[0].gap, SpinGap::Hidden);
        QVERIFY(gaps[0].frames == (vision::FrameRange{100, 149}));
        VERIFY_NEAR(worstError(reading, clip), 0, 0.5);
    }

    void restSettlesTheAlias() {
        const TopClip clip{.frames = 480, .startSpin = 100, .endSpin = 0, .restFrames = 200};
        const vision::SpinReading reading = read(clip);
        QCOMPARE(reading.basis, AliasBasis::Rest);
        QVERIFY(gapsOf(reading).empty());
        QVERIFY(!reading.repeats);
        VERIFY_NEAR(spinOf(reading, times_)[400], 0, 0.05);
    }

    /// The aliases are 503 rad/s apart, so this one is not the slowest.
    void aFastEndIsLeftOpenUntilASpinIsGiven() {
        const TopClip clip{.startSpin = -900, .endSpin = -700, .blades = 3};
        const vision::SpinReading reading = read(clip);
        QCOMPARE(reading.basis, AliasBasis::Slowest);
        VERIFY_NEAR(aliasSpacing(reading, times_), 2 * pi * 240 / 3, 1e-6);
        VERIFY_NEAR(worstError(aliasOf(reading, times_, -1), clip), 0, 0.3);
        for (const double guess : {-1000, 1000}) {
            VERIFY_NEAR(worstError(aliasNear(reading, times_, guess), clip), 0, 0.3);
        }
    }

    void theCameraSettlesAFastEnd_data() {
        QTest::addColumn<TopClip>("clip");
        QTest::addColumn<AliasBasis>("basis");
        QTest::newRow("rolling shutter") << TopClip{.frames = 600,
                                                    .startSpin = 900,
                                                    .endSpin = 550,
                                                    .blades = 3,
                                                    .readout = 0.003}
                                         << AliasBasis::Skew;
        QTest::newRow("blur") << TopClip{.frames = 900,
                                         .startSpin = 950,
                                         .endSpin = 550,
                                         .blades = 3,
                                         .exposure = 0.001}
                              << AliasBasis::Blur;
    }

    void theCameraSettlesAFastEnd() {
        QFETCH(TopClip, clip);
        QFETCH(AliasBasis, basis);
        const vision::SpinReading reading = read(clip);
        QCOMPARE(reading.basis, basis);
        QVERIFY(gapsOf(reading).empty());
        VERIFY_NEAR(worstError(reading, clip), 0, 1);
    }

    void droppedFramesDoNoHarm() {
        const TopClip clip{.startSpin = 1100};
        clip.write(file());
        const QString dropped = folder_.filePath("dropped.mp4");
        QCOMPARE(QProcess::execute("ffmpeg", {"-v", "error", "-i", file().c_str(), "-vf",
                                              "select=mod(n+1\\,17)", "-fps_mode", "vfr", dropped}),
                 0);
        const vision::SpinReading reading = readFrom(dropped.toStdString(), clip);
        QVERIFY(gapsOf(reading).empty());
        VERIFY_NEAR(worstError(reading, clip), 0, 0.3);
    }

    /// Each frame has noise of its own, so no copy equals its original.
    void repeatedFramesAreSeenThrough_data() {
        QTest::addColumn<TopClip>("clip");
        QTest::addColumn<double>("framesPerExposure");
        QTest::newRow("doubled") << TopClip{.frames = 120, .startSpin = 1100} << 2.0;
        QTest::newRow("3:2, to rest")
            << TopClip{.frames = 160, .startSpin = 100, .endSpin = 0, .restFrames = 70} << 2.5;
        QTest::newRow("5:6, through an alias of rest")
            << TopClip{.startSpin = 700, .blades = 3} << 1.2;
        QTest::newRow("none, through an alias of rest")
            << TopClip{.startSpin = 700, .blades = 3} << 1.0;
    }

    void repeatedFramesAreSeenThrough() {
        QFETCH(TopClip, clip);
        QFETCH(double, framesPerExposure);
        const auto shown = [&](int k) { return static_cast<int>((k + 0.51) / framesPerExposure); };
        MovieFormat format = clip.format;
        format.framesPerSecond *= framesPerExposure;
        film(file(), format, static_cast<int>(clip.frames * framesPerExposure) - 1,
             [&](int k, const Vec2& pixel) { return clip.shade(shown(k), pixel); });
        const vision::SpinReading reading = readFrom(file(), clip);
        QVERIFY(gapsOf(reading).empty());
        QCOMPARE(static_cast<bool>(reading.repeats), framesPerExposure > 1);
        VERIFY_NEAR(aliasSpacing(reading, times_) * clip.blades / (2 * pi), 240, 0.05);
        const vision::Exposures exposures = reading.repeats.exposures(times_);
        for (int k = 0; k < reading.range().count(); ++k) {
            QCOMPARE(exposures.shownIn(k), shown(k));
        }
        // The pictures fix the times only up to a shift of under a frame.
        const double time = 0.1;
        const auto frame = std::lround(time * format.framesPerSecond);
        const double expected =
            clip.startSpin - clip.slowing() * (times_[frame] - exposures.times[0]);
        VERIFY_NEAR(spinOf(reading, times_)[frame], expected, 0.5);
        VERIFY_NEAR(spinOf(aliasOf(reading, times_, 1), times_)[frame],
                    expected + aliasSpacing(reading, times_), 0.5);
    }

    void copiesMayStandForDroppedFrames() {
        const TopClip clip{.frames = 160, .startSpin = 600, .endSpin = 300};
        film(file(), clip.format, clip.frames,
             [&](int k, const Vec2& pixel) { return clip.shade(k % 6 == 4 ? k - 1 : k, pixel); });
        const vision::SpinReading reading = readFrom(file(), clip);
        QVERIFY(gapsOf(reading).empty());
        VERIFY_NEAR(worstError(reading, clip), 0, 0.3);
    }

    void aStopKeepsWhatWasRead() {
        const TopClip clip{.frames = 80, .endSpin = 400};
        clip.write(file());
        for (const int last : {0, 1, 2, 8, 60}) {
            const vision::SpinReading reading =
                readFrom(file(), clip, [&](int frame) { return frame < last; });
            QCOMPARE(reading.range().last, last);
            VERIFY_NEAR(worstError(reading, clip), 0, 3);
            QVERIFY(last < 60 || gapsOf(reading).empty());
        }
        VideoReader video(file());
        QVERIFY(inputErrorOf([&] {
                    vision::measureSpin(video, {{0, 9}, {Vec2(40, 40), 2}}, times_);
                }).contains("top.mp4: the disc's radius must be from 8"));
    }
};

POLHODE_TEST(SpinTest);

} // namespace polhode::test

#include "spin_test.moc"
