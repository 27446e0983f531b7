#include "physics/io/scene_file.h"
#include "physics/run/channels.h"
#include "physics/scene/things.h"
#include "tests/support/runs.h"
#include "tests/support/test.h"
#include "tests/ui/shell/user.h"
#include "ui/charts/chart.h"
#include "ui/charts/chart_panel.h"
#include "ui/document/colors.h"
#include "ui/view/scene_view.h"

#include <QFile>
#include <QProcess>

#include <algorithm>

namespace polhode::ui {

/// A new user's first ten minutes. The functions run in order, in one window.
class StoryTest : public QObject {
    Q_OBJECT

    std::unique_ptr<test::User> user_;
    Id top_ = Id::World;
    Id ball_ = Id::World;
    Id box_ = Id::World;
    QByteArray exported_;

    const Scene& scene() const { return user_->document.scene(); }
    Run& run() const { return user_->document.run(); }
    Chart& spinChart() const { return *user_->window.charts().charts().front(); }
    QString sceneFile() const { return user_->folder.filePath("mine.polhode"); }

    Id selected() const {
        const auto& selection = user_->document.selection().ids();
        return selection.size() == 1 ? selection.front() : Id::World;
    }

    Vec3 centreOf(Id id) const { return findById(run().frame()->bodies, id)->centerOfMass; }

    /// Light and shade change a colour's brightness, but hardly its hue.
    static int pixelsOfHue(const QImage& image, const QRect& area, const QColor& colour) {
        int count = 0;
        for (int y = area.top(); y <= area.bottom(); ++y) {
            for (int x = area.left(); x <= area.right(); ++x) {
                const QColor pixel = image.pixelColor(QPoint(x, y) * image.devicePixelRatio());
                const int apart = std::abs(pixel.hue() - colour.hue());
                count += pixel.saturation() > 80 && std::min(apart, 360 - apart) < 12 ? 1 : 0;
            }
        }
        return count;
    }

    bool isDrawn(const QImage& image, Id id) const {
        const SceneView& view = user_->window.view();
        const QPoint centre = view.mapTo(&user_->window, view.toScreen(centreOf(id)).toPoint());
        const QRect around(centre - QPoint(20, 20), QSize(40, 40));
        return pixelsOfHue(image, around, colorOf(scene(), id)) > 100;
    }

private Q_SLOTS:
    void initTestCase() {
        user_ = std::make_unique<test::User>();
        user_->window.load("example:spin-decay");
        QVERIFY(user_->sitDown());
        QCOMPARE(user_->window.size(), QSize(1280, 720));
    }

    void cleanupTestCase() { user_.reset(); }

    void theExampleDrawsItsChartsLive() {
        const QImage launch = user_->window.screenshot();
        for (const Top& top : scene().tops) {
            QVERIFY(isDrawn(launch, top.id));
        }
        QVERIFY(user_->clickButton("play"));
        QCOMPARE(spinChart().curves().size(), 3U);
        QVERIFY(test::eventually([&] {
            const QList<QPointF> curve = spinChart().points(2);
            return !curve.empty() && curve.back().x() > 0.5;
        }));
        QVERIFY(run().isPlaying());
        user_->press(Qt::Key_Space);
        QVERIFY(user_->settle());

        const QImage image = user_->window.screenshot();
        const QRect plot =
            spinChart().area().toRect().translated(spinChart().mapTo(&user_->window, QPoint()));
        for (std::size_t index = 0; index < 3; ++index) {
            const QList<QPointF> curve = spinChart().points(index);
            VERIFY_NEAR(curve.front().y(), 8000, 1e-6);
            QVERIFY(curve.back().y() < 8000);
        }
        QVERIFY(pixelsOfHue(image, plot, colorOf(scene(), scene().tops[2].id)) > 30);
    }

    void resetGoesBackToTheStart() {
        user_->press(Qt::Key_Backspace);
        QVERIFY(user_->settle());
        QVERIFY(run().isAtStart());
        QCOMPARE(spinChart().points(0).size(), 1);
        QVERIFY(!user_->window.isWindowModified());
    }

    void theMousePutsDownATopABallAndABox() {
        user_->press(Qt::Key_4);
        user_->clickInView({-0.08, -0.17, 0});
        top_ = selected();
        user_->press(Qt::Key_1);
        user_->dragInView({0.02, -0.17, 0}, {0.04, -0.17, 0});
        ball_ = selected();
        QVERIFY(user_->clickButton("tool-box"));
        user_->dragInView({0.12, -0.17, 0}, {0.14, -0.15, 0});
        box_ = selected();

        QVERIFY(findById(scene().tops, top_));
        QVERIFY(findById(scene().bodies, ball_) && findById(scene().bodies, box_));
        VERIFY_NEAR(std::get<Sphere>(findById(scene().bodies, ball_)->shape).radius, 0.02, 0.002);
        QVERIFY(std::holds_alternative<Box>(findById(scene().bodies, box_)->shape));
        QVERIFY(user_->window.isWindowModified());
        const QImage image = user_->window.screenshot();
        QVERIFY(isDrawn(image, top_) && isDrawn(image, ball_) && isDrawn(image, box_));
    }

    void theInspectorTakesUnits() {
        user_->press(Qt::Key_Q);
        user_->clickInView(centreOf(ball_));
        QVERIFY(user_->type("rigidbody.mass", "35 g"));
        user_->press(Qt::Key_Return);
        QVERIFY(findById(scene().bodies, ball_)->rigidbody->mass == 0.035);

        // The focus is still in the field.
        user_->press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(findById(scene().bodies, ball_)->rigidbody->mass != 0.035);
        QVERIFY(user_->clickButton("redo"));

        // With no Enter: playing takes the value.
        user_->clickInView(centreOf(top_));
        QVERIFY(user_->type("spin", "9000 rpm"));
        QVERIFY(user_->clickButton("play"));
        VERIFY_NEAR(findById(scene().tops, top_)->spin, 300 * pi, 1e-9);
    }

    void theSpinCurveIsExported() {
        QVERIFY(test::eventually([&] { return run().frame()->time > 0.5; }));
        user_->press(Qt::Key_BracketRight);
        QCOMPARE(run().speed(), 2.0);
        QVERIFY(test::eventually([&] { return run().frame()->time > 1.5; }));
        QVERIFY(user_->clickButton("play"));
        QVERIFY(user_->settle());
        QCOMPARE(spinChart().curves().size(), 1U);
        VERIFY_NEAR(spinChart().points(0).front().y(), 9000, 1e-6);

        user_->willChooseFile(user_->folder.filePath("spin"));
        QVERIFY(user_->chooseFromContextMenu(*spinChart().viewport(), "Export Spin"));
        QVERIFY(user_->finishDialogs());
        QFile file(user_->folder.filePath("spin.csv"));
        QVERIFY(file.open(QIODevice::ReadOnly));
        exported_ = file.readAll();
        QVERIFY(exported_.count('\n') > 150);
    }

    void theSavedFileGivesTheSameNumbersOnTheCommandLine() {
        user_->willChooseFile(sceneFile());
        user_->press(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(user_->finishDialogs());
        QVERIFY(!user_->window.isWindowModified());
        const Scene saved = readSceneFile(sceneFile().toStdString());
        QCOMPARE(saved.tops.size(), 4U);
        const auto ball = std::ranges::find(saved.bodies, nameOf(scene(), ball_), &Body::name);
        QVERIFY(ball != saved.bodies.end() && ball->rigidbody->mass == 0.035);
        VERIFY_NEAR(saved.tops[3].spin, 300 * pi, 1e-9);

        QProcess cli;
        cli.start(POLHODE_CLI,
                  {"run", sceneFile(), "--duration",
                   QString::number(run().recording().samples().back().time), "--channels",
                   QString::fromStdString(channelName(scene(), {top_, "spin"}))});
        QVERIFY(cli.waitForFinished(-1));
        QCOMPARE(cli.readAllStandardOutput(), exported_);
    }

    void reopeningBringsItAllBack() {
        const Scene before = scene();
        user_->press(Qt::Key_N, Qt::ControlModifier);
        QVERIFY(scene().tops.empty());
        user_->willChooseFile(sceneFile());
        QVERIFY(user_->clickButton("open"));
        QVERIFY(user_->finishDialogs());
        QVERIFY(run().isAtStart());
        QCOMPARE(run().speed(), 1.0);
        QVERIFY(user_->window.windowTitle().startsWith("mine.polhode"));

        Scene reopened = scene();
        reopened.view = before.view;
        QCOMPARE(formatScene(reopened), formatScene(before));
        QVERIFY(isDrawn(user_->window.screenshot(), scene().tops[3].id));
    }
};

POLHODE_TEST(StoryTest);

} // namespace polhode::ui

#include "story_test.moc"
