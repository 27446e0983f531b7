#include "tests/support/clips.h"
#include "tests/support/input_error.h"
#include "tests/support/test.h"
#include "ui/video_analysis/point/point_tracker.h"

#include <QTemporaryDir>

namespace polhode::test {

class PointTrackerTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    std::string file() const { return folder_.filePath("throw.mp4").toStdString(); }

    vision::PointTrack track(const Vec2& start, double size,
                             const vision::FrameProgress& progress = {}) const {
        VideoReader video(file());
        return vision::trackPoint(video, {{0, video.frameCount() - 1}, start, size}, progress);
    }

private Q_SLOTS:
    void aBallIsFollowedWithinAPixel() {
        for (const double radius : {3, 6, 18}) {
            const ThrowClip clip{.radius = radius};
            clip.write(file());
            const vision::PointTrack found = track(clip.origin, 3 * radius);
            QCOMPARE(std::ssize(found), clip.frames);
            for (int k = 0; k < clip.frames; ++k) {
                QVERIFY(found[k]);
                VERIFY_NEAR((*found[k] - clip.placeAt(k)).norm(), 0, 0.7);
            }
        }
    }

    void repeatedFramesLeaveNoStaircase() {
        const ThrowClip clip;
        film(file(), {240, 160, 120}, 2 * clip.frames,
             [&](int k, const Vec2& pixel) { return clip.shade(k / 2, pixel); });
        vision::PointTrack found = track(clip.origin, 18);
        QVERIFY(vision::undoRepeats(found, VideoReader(file()).times()));
        const ThrowClip unrepeated{.format = {240, 160, 120}};
        for (int k = 0; k < 2 * clip.frames; ++k) {
            QVERIFY(found[k]);
            VERIFY_NEAR((*found[k] - unrepeated.placeAt(k)).norm(), 0, 0.7);
        }
    }

    /// Its period is four frames, so each place is shown twice.
    void aVibrationIsNotTakenForRepeats() {
        film(file(), {96, 64, 60}, 40, [](int k, const Vec2& pixel) {
            const Vec2 place(k % 4 < 2 ? 40 : 45, 30);
            return covered(tiledFloor(pixel), Rgb(240, 140, 40), 6 - (pixel - place).norm());
        });
        vision::PointTrack found = track(Vec2(40, 30), 18);
        QVERIFY(!vision::undoRepeats(found, VideoReader(file()).times()));
    }

    void aHiddenBallIsLostAndFoundAgain() {
        const ThrowClip clip{.post = {90, 150}};
        clip.write(file());
        const vision::PointTrack found = track(clip.origin, 18);
        for (int k = 0; k < clip.frames; ++k) {
            const double clear = std::abs(clip.placeAt(k).x() - 120) - 30;
            QVERIFY2(clear > -clip.radius || !found[k], qPrintable(QString::number(k)));
            QVERIFY2(clear < clip.radius + 3 || found[k], qPrintable(QString::number(k)));
            if (found[k]) {
                VERIFY_NEAR((*found[k] - clip.placeAt(k)).norm(), 0, clear > clip.radius ? 1 : 3);
            }
        }
    }

    /// A twin that never moves lies on its way.
    void aBallThatComesBackElsewhereIsFound() {
        const auto placeAt = [](int k) {
            return k < 20 ? Vec2(30 + 2 * k, 30) : Vec2(330 - 2 * k, 170);
        };
        film(file(), {320, 200, 30}, 70, [&](int k, const Vec2& pixel) {
            const Rgb wall =
                covered(tiledFloor(pixel), Rgb(240, 140, 40), 5 - (pixel - Vec2(110, 34)).norm());
            return k >= 20 && k < 40
                       ? wall
                       : covered(wall, Rgb(240, 140, 40), 5 - (pixel - placeAt(k)).norm());
        });
        const vision::PointTrack found = track(placeAt(0), 15);
        for (int k = 20; k < 70; ++k) {
            QVERIFY2(k < 40 ? !found[k] : k < 48 || found[k], qPrintable(QString::number(k)));
            VERIFY_NEAR((found[k].value_or(placeAt(k)) - placeAt(k)).norm(), 0, 1);
        }
    }

    void aBallThatStopsIsKept() {
        const auto placeAt = [](int k) { return Vec2(100 - square(std::max(16 - k, 0)) / 4, 40); };
        film(file(), {128, 80, 30}, 80, [&](int k, const Vec2& pixel) {
            return covered(tiledFloor(pixel), Rgb(240, 140, 40), 6 - (pixel - placeAt(k)).norm());
        });
        for (int k = 0; const std::optional<Vec2>& place : track(placeAt(0), 18)) {
            QVERIFY2(place, qPrintable(QString::number(k)));
            VERIFY_NEAR((*place - placeAt(k++)).norm(), 0, 1);
        }
    }

    void aClickOnAGridInventsNoPath() {
        film(file(), {160, 96, 30}, 20, [](int, const Vec2& pixel) {
            const bool onLine =
                static_cast<int>(pixel.x()) % 16 == 0 || static_cast<int>(pixel.y()) % 16 == 0;
            return Rgb(Rgb::Constant(onLine ? 205 : 230) - pixel.x() / 20);
        });
        for (const Vec2& click : {Vec2(48, 48), Vec2(36, 30), Vec2(104, 56)}) {
            for (const std::optional<Vec2>& place : track(click, 20)) {
                VERIFY_NEAR((place.value_or(click) - click).norm(), 0, 1.5);
            }
        }
    }

    void aStopKeepsWhatWasFollowed() {
        const ThrowClip clip{.frames = 12};
        clip.write(file());
        QCOMPARE(track(clip.origin, 18, [](int frame) { return frame < 5; }).size(), 6U);
        QVERIFY(inputErrorOf([&] { track({-1, 5}, 18); }).contains("outside the picture"));
        QVERIFY(inputErrorOf([&] { track(clip.origin, 1000); }).contains("from 5 to 160 pixels"));
        for (const Vec2& corner : {Vec2(0, 0), Vec2(240, 160)}) {
            for (const double size : {5, 160}) {
                QCOMPARE(std::ssize(track(corner, size)), clip.frames);
            }
        }
    }
};

POLHODE_TEST(PointTrackerTest);

} // namespace polhode::test

#include "point_tracker_test.moc"
