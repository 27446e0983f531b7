#include "physics/io/scene_file.h"
#include "tests/support/clips.h"
#include "tests/support/test.h"
#include "tests/ui/drop.h"
#include "tests/ui/shell/counted_user.h"
#include "ui/kit/jobs/job_runner.h"
#include "ui/studies/calibration/calibrate_panel.h"
#include "ui/video/model/video_player.h"
#include "ui/video/model/video_session.h"
#include "ui/video/panel/frame_strip.h"
#include "ui/video/panel/video_canvas.h"
#include "ui/video/video_panel.h"
#include "ui/view/scene_view.h"

#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace polhode::ui {

class VideoTest : public QObject, CountedUser {
    Q_OBJECT

    static constexpr int patience = 120'000;
    const test::TopClip top_{.startSpin = -900, .endSpin = -700, .blades = 3, .hidden = {100, 120}};
    const test::ThrowClip throw_{.post = {130, 160}};
    QTemporaryDir clips_;

    VideoPanel& panel() const { return *user->window.findChild<VideoPanel*>(); }
    VideoSession& session() const { return panel().session(); }
    CalibratePanel& calibration() const { return *user->window.findChild<CalibratePanel*>(); }
    template <class Widget>
    Widget* part(const QString& name) const {
        return user->window.findChild<Widget*>(name);
    }
    QString findings() const { return part<QLabel>("video-findings")->text(); }

    Measurement curve(const QString& name) const {
        for (const SharedMeasurement& each : user->document.measurements().all()) {
            if (each->name == name) {
                return *each;
            }
        }
        return {};
    }

    bool isShown() const {
        return QTest::qWaitFor(
            [&] {
                const VideoPlayer& player = panel().player();
                return !session().opening().isRunning() && !player.picture().isNull() &&
                       player.shownFrame() == player.frame();
            },
            patience);
    }

    void drop(const QStringList& files) {
        ++gestures;
        test::dropFiles(user->window.view().surface(), files);
    }

    /// A scene may be dropped with it.
    bool open(const QString& file, const QStringList& others = {}) {
        drop(others + QStringList{file});
        const auto isOpen = [&] { return session().video() && session().work()->file == file; };
        return QTest::qWaitFor(isOpen, patience) && isShown() && panel().isVisible();
    }

    /// In the picture's pixels. It waits for whatever that measures.
    bool dragInVideo(const Vec2& from, const Vec2& to) {
        ++gestures;
        VideoCanvas& canvas = panel().canvas();
        const auto send = [&](QEvent::Type type, const Vec2& pixel, Qt::MouseButtons held) {
            const QPointF at = canvas.toWidget().map(QPointF(pixel.x(), pixel.y()));
            QMouseEvent event(type, at, canvas.mapToGlobal(at), Qt::LeftButton, held, {});
            QCoreApplication::sendEvent(&canvas, &event);
        };
        send(QEvent::MouseButtonPress, from, Qt::LeftButton);
        send(QEvent::MouseButtonRelease, to, {});
        return QTest::qWaitFor([&] { return !session().measuring().isRunning(); }, patience);
    }

    void typeInto(const QString& name, const QString& text) {
        ++gestures;
        auto* entry = part<QLineEdit>(name);
        entry->selectAll();
        QTest::keyClicks(entry, text);
        QTest::keyClick(entry, Qt::Key_Return);
    }

    bool clickButton(const QString& action) {
        ++gestures;
        return user->clickButton(action);
    }

    bool calibrate() {
        ++gestures;
        QTest::mouseClick(part<QPushButton>("calibrate-start"), Qt::LeftButton);
        return QTest::qWaitFor([&] { return !calibration().runner().isRunning(); }, patience) &&
               calibration().result() != nullptr;
    }

    /// Its time, its size, the dialog's button and the file's name are a gesture each.
    bool exportMovie(const QString& file) {
        gestures += 4;
        user->willAccept([](QWidget& dialog) {
            auto* until = dialog.findChild<QLineEdit*>("movie-until");
            until->selectAll();
            QTest::keyClicks(until, "5\t");
            for (QComboBox* box : dialog.findChildren<QComboBox*>()) {
                if (box->accessibleName() == "Usual sizes") {
                    QTest::keyClick(box, Qt::Key_Down);
                }
            }
        });
        user->willChooseFile(file);
        return command("export movie") &&
               QTest::qWaitFor([&] { return QFile::exists(file); }, patience);
    }

    bool readTop(const QString& file) {
        return open(file) && dragInVideo(top_.centreAt(0), top_.centreAt(0) + Vec2(31, 0));
    }

    bool followBall() {
        return open(clips_.filePath("throw.mp4")) && clickButton("video-point") &&
               dragInVideo(throw_.origin, throw_.origin + Vec2(9, 0));
    }

private Q_SLOTS:
    void initTestCase() {
        top_.write(clips_.filePath("top.mp4").toStdString());
        throw_.write(clips_.filePath("throw.mp4").toStdString());
    }
    void init() { QVERIFY(start()); }
    void cleanup() { user.reset(); }

    void aFilmedTopGivesItsLossesBackInTwelveGestures() {
        const Scene truth = parseScene(R"({"world": {"air_density": 1.2},
            "bodies": [{"name": "floor", "shape": {"type": "plane"}}],
            "tops": [{"name": "top", "spin": "3000 rpm", "tilt": "2 deg", "layer": {"spin_drag": 0.3},
                      "driver": {"tip": "sharp", "patch_radius": "1.5 mm"}}],
            "view": {"camera": {"target": [0, 0, 0.02], "distance": 0.1, "elevation": "75 deg"}}})");
        Scene guess = truth;
        guess.tops[0].spin = 250;
        guess.tops[0].layer.spinDrag = 0.1;
        guess.tops[0].driver.patchRadius = 8e-4;
        const QString guessFile = user->folder.filePath("guess.polhode");
        writeSceneFile(guess, guessFile.toStdString());
        user->document.load(truth);
        QVERIFY(user->settle());

        const QString movie = user->folder.filePath("top.mp4");
        QVERIFY(exportMovie(movie) && open(movie, {guessFile}));
        QCOMPARE(scene().tops.at(0).layer.spinDrag, 0.1);
        const Vec2 size = session().work()->size;
        QVERIFY(dragInVideo(size / 2, size / 2 + Vec2(0.29 * size.y(), 0)));
        typeInto("video-near", "2900 rpm");
        QVERIFY(command("analyse calibrate") && calibrate());
        QCOMPARE_LE(gestures, 12);

        const Calibration& found = *calibration().result();
        QVERIFY(found.converged && found.warnings.empty());
        for (const auto& [index, real] : {std::pair(0, 1.5e-3), {1, 0.3}}) {
            const Estimate& loss = found.estimates.at(index);
            VERIFY_NEAR(loss.value, real, 3 * loss.error);
            QCOMPARE_LT(loss.error, 0.01 * real);
        }
    }

    void aCircleGivesASpinWhoseAliasAndRateCanBeSet() {
        QVERIFY(!panel().isVisible());
        QVERIFY(readTop(clips_.filePath("top.mp4")));
        QVERIFY2(findings().contains("frames 100 to 119") && findings().contains("does not settle"),
                 qPrintable(findings()));
        QCOMPARE(curve("top spin").gaps, std::vector<std::size_t>{100});
        VERIFY_NEAR(curve("top spin").data.y.at(0), -900 + 160 * pi, 0.5);
        QTest::keyClick(part<QComboBox>("video-alias"), Qt::Key_Up);
        VERIFY_NEAR(curve("top spin").data.y.at(0), -900, 0.5);
        QVERIFY(!findings().contains("does not settle"));
        typeInto("video-rate", "960");
        VERIFY_NEAR(curve("top spin").data.y.at(0), -3600, 2);
        VERIFY_NEAR(curve("top spin").data.x.back(), 239 / 960.0, 1e-12);
        typeInto("video-near", "-1500 rad/s");
        VERIFY_NEAR(curve("top spin").data.y.at(0), -3600 + 640 * pi, 2);
        QCOMPARE(user->document.measurements().all().size(), 1U);
    }

    void aTopThatIsHeldStillStandsStill() {
        QVERIFY(readTop(clips_.filePath("top.mp4")));
        const auto changeOver = [&](int frames) {
            std::vector<QImage> faces;
            for (const int frame : {10, 10 + frames}) {
                panel().player().goTo(frame);
                const QImage all = isShown() ? panel().canvas().grab().toImage() : QImage();
                const int side = all.height() / 2;
                const QPoint corner = all.rect().center() - QPoint(side / 2, side / 2);
                faces.push_back(all.copy(QRect(corner, QSize(side, side))).scaled(20, 20));
            }
            double change = 0;
            for (int i = 0; i < 400; ++i) {
                change += std::abs(qRed(faces[0].pixel(i % 20, i / 20)) -
                                   qRed(faces[1].pixel(i % 20, i / 20)));
            }
            return change / 400;
        };
        QVERIFY(changeOver(1) > 30);
        QVERIFY(clickButton("video-hold-still"));
        QVERIFY(changeOver(1) < 15 && changeOver(200) < 15);
    }

    void theVideoStepsAndKeepsTimeWithTheRun() {
        QVERIFY(open(clips_.filePath("throw.mp4")));
        VideoPlayer& player = panel().player();
        panel().canvas().setFocus();
        key(Qt::Key_Right, Qt::ShiftModifier);
        key(Qt::Key_Left);
        QVERIFY(isShown() && player.shownFrame() == 9 && run().isAtStart());
        const Vec2 ball = throw_.placeAt(9);
        QVERIFY(player.picture()
                    .pixelColor(static_cast<int>(ball.x()), static_cast<int>(ball.y()))
                    .red() > 200);

        auto* strip = part<FrameStrip>("video-strip");
        const auto at = [&](int frame) {
            return QPoint(static_cast<int>(strip->xOf(frame)) - 9, 5);
        };
        QTest::mousePress(strip, Qt::LeftButton, {}, at(0));
        QTest::mouseMove(strip, at(6));
        QTest::mouseRelease(strip, Qt::LeftButton, {}, at(6));
        QCOMPARE(session().work()->trim.first, 6);
        run().runTo(0.5);
        QTRY_COMPARE(player.frame(), 36);
        QVERIFY(user->settle() && clickButton("video-back") && user->settle());
        QCOMPARE(player.frame(), 35);
        VERIFY_NEAR(run().frame()->time, 29 / 60.0, 1e-3);
        run().reset();
        QCOMPARE(player.frame(), 6);
    }

    void aMarkIsMendedAndFollowingGoesOn() {
        QVERIFY(followBall());
        QVERIFY2(findings().contains("It is lost in frames"), qPrintable(findings()));
        const auto marks = [&] { return session().work()->points.at(0).marks; };
        QVERIFY(!marks().contains(30) && marks().contains(40));
        QCOMPARE(curve("point 1 x (px)").gaps.size(), 1U);
        const Vec2 before = marks().at(5).place;
        panel().player().goTo(10);
        QVERIFY(isShown() && dragInVideo(throw_.placeAt(10), throw_.placeAt(10) + Vec2(0, -2)));
        QVERIFY(marks().at(10).byHand && marks().at(5).place == before);
        VERIFY_NEAR((marks().at(15).place - throw_.placeAt(15) - Vec2(0, -2)).norm(), 0, 1);
        panel().player().goTo(30);
        QVERIFY(isShown() && dragInVideo(throw_.placeAt(30), throw_.placeAt(30)));
        QVERIFY(marks().at(30).byHand && session().work()->points.size() == 1);
        QTest::mouseClick(part<QWidget>("video-remove-point"), Qt::LeftButton);
        QVERIFY(user->document.measurements().all().empty());
    }

    /// The first six frames are trimmed away, so the throw starts before time 0.
    void aThrowIsCalibratedToBothAxesAndAnOffset() {
        user->document.load(
            parseScene(R"({"bodies": [{"name": "ball", "rigidbody": {"velocity": [2, 0, 3]},
            "shape": {"type": "sphere", "radius": 0.06}}]})"));
        QVERIFY(followBall() && clickButton("video-axes") &&
                dragInVideo(throw_.origin, throw_.origin));
        QVERIFY(clickButton("video-scale") && dragInVideo({50, 50}, {200, 50}));
        typeInto("video-length", "150 cm");
        QVERIFY(clickButton("video-point"));
        part<QCheckBox>("video-chart-2")->click();
        VERIFY_NEAR(curve("point 1 vx").data.y.at(10), 2.5, 0.1);
        VERIFY_NEAR(curve("point 1 az").data.y.at(10), -9.81, 1.5);
        panel().player().goTo(6);
        QVERIFY(command("start at this frame") && command("analyse calibrate"));
        part<QCheckBox>("calibrate-offset")->click();
        QVERIFY(calibrate());
        const Calibration found = *calibration().result();
        VERIFY_NEAR(found.estimates.at(0).value, 2.5, 0.03);
        VERIFY_NEAR(found.estimates.at(1).value, 4.2, 0.03);
        VERIFY_NEAR(found.offset->value, 0.1, 0.005);
        for (int times = 0; times < 2; ++times) {
            calibration().applyAction()->trigger();
            VERIFY_NEAR(curve("point 1 vx").data.x.at(0), found.offset->value, 1e-12);
            VERIFY_NEAR(session().times()[6], found.offset->value, 1e-12);
        }
        const auto startsAt = [&](double time) {
            return std::abs(curve("point 1 vx").data.x.at(0) - time) < 1e-12 &&
                   std::abs(session().times()[6] - time) < 1e-12;
        };
        QUndoStack& history = user->document.undoStack();
        history.undo();
        QVERIFY(startsAt(0));
        history.redo();
        QVERIFY(startsAt(found.offset->value));
        history.undo();
        calibration().applyAction()->trigger();
        QVERIFY(startsAt(found.offset->value));

        // The simulated ball is drawn round the filmed one.
        panel().player().goTo(20);
        QVERIFY(clickButton("video-simulation") && user->settle() && isShown());
        const QImage picture = panel().canvas().grab().toImage();
        const Vec2 ball = throw_.placeAt(20);
        const QRect round = panel()
                                .canvas()
                                .toWidget()
                                .mapRect(QRectF(ball.x() - 8, ball.y() - 8, 16, 16))
                                .toRect();
        int blue = 0;
        for (int i = 0; i < round.width() * round.height(); ++i) {
            const QColor pixel =
                picture.pixelColor(round.topLeft() + QPoint(i % round.width(), i / round.width()));
            blue += pixel.blue() > 180 && pixel.red() < 110 ? 1 : 0;
        }
        QVERIFY2(blue > 2 * round.width(), qPrintable(QString::number(blue)));

        const QString file = user->folder.filePath("throw.polhode");
        user->document.save(file);
        const auto saved = user->document.withExperiment(file).experiment;
        user->window.load(file);
        QVERIFY(isShown() && !user->document.isModified());
        QCOMPARE(*user->document.withExperiment(file).experiment, *saved);
    }

    void pointsThatAreClickedInHasteAreAllFollowed() {
        QVERIFY(open(clips_.filePath("throw.mp4")));
        for (const int frame : {0, 4, 8}) {
            session().addPoint(frame, throw_.placeAt(frame), 18);
        }
        session().removePoint(0);
        session().placeMark(0, 12, throw_.placeAt(12));
        const auto isDone = [&] {
            return std::ranges::all_of(session().work()->points, [](const TrackedPoint& point) {
                return point.marks.contains(45);
            });
        };
        QTRY_VERIFY_WITH_TIMEOUT(isDone() && !session().measuring().isRunning(), patience);
        QCOMPARE(session().work()->points.size(), 2U);
        QVERIFY(session().work()->points[0].marks.at(12).byHand);
        QVERIFY(session().work()->points[0].marks.contains(11));
    }

    void theResultsOutliveTheVideo() {
        const QString video = user->folder.filePath("top.mp4");
        const QString file = user->folder.filePath("top.polhode");
        QVERIFY(QFile::copy(clips_.filePath("top.mp4"), video) && readTop(video));
        const Measurement measured = curve("top spin");
        user->document.save(file);
        QVERIFY(QFile::remove(video));
        user->window.load(file);
        QTRY_VERIFY(!session().opening().isRunning());
        QVERIFY(!session().video() && session().work()->spin && curve("top spin") == measured);
        QVERIFY(!user->document.isModified() && QApplication::activeModalWidget() == nullptr);

        QVERIFY(open(clips_.filePath("top.mp4")) && session().work()->spin);
        typeInto("video-rate", "480");
        VERIFY_NEAR(curve("top spin").data.y.at(5), 2 * measured.data.y.at(5), 0.5);
        user->willAnswer(QMessageBox::Yes);
        QVERIFY(open(clips_.filePath("throw.mp4")));
        QVERIFY(!session().work()->spin && curve("top spin").data.size() == measured.data.size());
    }

    void anotherVideoAsksBeforeItReplacesMarks() {
        QVERIFY(readTop(clips_.filePath("top.mp4")));
        user->willAnswer(QMessageBox::No);
        drop({clips_.filePath("throw.mp4")});
        QVERIFY(user->finishDialogs() && user->lastMessage().contains("marks will be lost"));
        QCOMPARE(session().work()->file, clips_.filePath("top.mp4"));
        QVERIFY(session().video() && session().work()->spin);
    }

    void aVideoThatIsDroppedWithASceneWaitsForIt() {
        const QString file = user->folder.filePath("plain.polhode");
        writeSceneFile({.title = "Plain"}, file.toStdString());
        user->document.edit("Retitle", [](Scene& edited) { edited.title = "Unsaved"; });
        user->willAnswer(QMessageBox::Discard);
        QVERIFY(open(clips_.filePath("throw.mp4"), {file}));
        QCOMPARE(scene().title, "Plain");
    }

    void aBrokenFileIsRefusedAndHarmsNothing() {
        QVERIFY(readTop(clips_.filePath("top.mp4")));
        QFile broken(user->folder.filePath("broken.mov"));
        QVERIFY(broken.open(QIODevice::WriteOnly) && broken.write("no video") > 0 &&
                broken.flush());
        user->willAnswer(QMessageBox::Ok);
        drop({broken.fileName()});
        QVERIFY(user->finishDialogs());
        QVERIFY2(user->lastMessage().contains("broken.mov: cannot read"),
                 qPrintable(user->lastMessage()));
        QVERIFY(session().video() && session().work()->spin);
    }
};

POLHODE_TEST(VideoTest);

} // namespace polhode::ui

#include "video_test.moc"
