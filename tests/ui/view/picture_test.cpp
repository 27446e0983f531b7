#include "physics/scene/things.h"
#include "tests/support/test.h"
#include "tests/ui/view/view_rig.h"
#include "ui/view/gl/lighting.h"

#include <QOpenGLWindow>
#include <QSignalSpy>

namespace polhode::ui {

class PictureTest : public QObject {
    Q_OBJECT

    ViewRig rig_;
    const Vec3 center_{0, 0, 0.05};

    static bool isRed(const QColor& color) { return color.red() > color.blue() + 60; }

    template <class Predicate>
    int pixelsWhere(Predicate wanted) {
        const QImage image = rig_.view.grabFramebuffer();
        int count = 0;
        // Above the axes and the scale.
        for (int y = 0; y < image.height() - 80; ++y) {
            for (int x = 0; x < image.width(); ++x) {
                count += wanted(image.pixelColor(x, y)) ? 1 : 0;
            }
        }
        return count;
    }

    void change(const std::function<void(Body&)>& edit) {
        rig_.document.edit("change", [&](Scene& scene) { edit(scene.bodies[1]); });
        QVERIFY(rig_.settle());
    }

    void toggle(const char* name) const { rig_.view.findChild<QAction*>(name)->trigger(); }

    /// The largest change of green round a level circle between the streaks on a top, seen from
    /// above.
    int bladeContrast() {
        const QImage image = rig_.view.grabFramebuffer();
        std::vector<int> greens;
        for (int i = 0; i < 60; ++i) {
            const Vec3 point = turnAbout(Vec3::UnitZ(), i * pi / 30) * Vec3(0.0145, 0, 0.031);
            greens.push_back(image.pixelColor(rig_.at(point)).green());
        }
        return std::ranges::max(greens) - std::ranges::min(greens);
    }

private Q_SLOTS:
    void initTestCase() { QVERIFY(rig_.show()); }
    void init() {
        rig_.view.setPalette(QPalette(QColor(240, 240, 240)));
        QVERIFY(rig_.open(sceneWith({ballAt(firstId, 0, {220, 20, 20})})));
    }

    void aBallHasItsColourAndItsSizeAtAnyScale() {
        for (const double scale : {0.05, 1.0, 1000.0}) {
            change([&](Body& ball) {
                ball.shape = Sphere{0.05 * scale};
                ball.pose.position = scale * center_;
            });
            rig_.view.setCameraSettings({.target = scale * center_, .distance = scale});
            const double radius = 0.05 * scale / rig_.view.camera().pixelSizeAt(scale * center_);
            const int area = pixelsWhere([](const QColor& c) { return c.red() > c.blue() + 15; });
            VERIFY_NEAR(area / (pi * radius * radius), 1, 0.05);
        }
    }

    void aBallInACrowdLooksAsItDoesAlone() {
        Scene scene = rig_.document.scene();
        scene.bodies[1].pose.orientation = turnBy({0.4, 0.9, 0.2});
        QVERIFY(rig_.open(scene));
        const QImage alone = rig_.view.grabFramebuffer();
        for (int i = 0; i < 200; ++i) {
            scene.bodies.push_back(ballAt(nextId(scene), 100 + i, {0, 0, 0}));
        }
        QVERIFY(rig_.open(scene));
        const QImage crowded = rig_.view.grabFramebuffer();
        QVERIFY(crowded != alone);
        // The ball and its shadow, but for their outlines.
        const QPoint middle = rig_.at(center_);
        int unlike = 0;
        for (int x = middle.x() - 60; x < middle.x() + 60; ++x) {
            for (int y = middle.y() - 60; y < middle.y() + 60; ++y) {
                unlike +=
                    std::abs(qGreen(alone.pixel(x, y)) - qGreen(crowded.pixel(x, y))) > 25 ? 1 : 0;
            }
        }
        const double outline = 2 * pi * 0.05 / rig_.view.camera().pixelSizeAt(center_);
        QVERIFY2(unlike < outline, QByteArray::number(unlike));
    }

    void aBodyCastsAShadowOnTheFloor() {
        change([](Body& ball) { ball.pose.position.z() = 0.2; });
        const Vec3 shadow = Vec3(0, 0, 0.2) - 0.2 / toKeyLight().z() * toKeyLight();
        const int shaded = rig_.colorAt(shadow).lightness();
        toggle("view-shadows");
        const int lit = rig_.colorAt(shadow).lightness();
        toggle("view-shadows");
        QVERIFY(shaded < lit - 40);
    }

    void appearanceIsHonoured() {
        const int solid = pixelsWhere(isRed);
        const int opaqueBlue = rig_.colorAt(center_).blue();
        change([](Body& ball) { ball.appearance.opacity = 0.4; });
        QVERIFY(rig_.colorAt(center_).blue() > opaqueBlue + 40);
        change([](Body& ball) {
            ball.appearance = {.wireframe = true, .wireColor = Color{255, 0, 0}};
        });
        QVERIFY(pixelsWhere(isRed) > solid / 10 && pixelsWhere(isRed) < 9 * solid / 10);
        change([](Body& ball) { ball.appearance.visible = false; });
        QCOMPARE(pixelsWhere(isRed), 0);
    }

    void theSelectionIsOutlined() {
        const auto isInk = [](const QColor& c) {
            return c.red() < 25 && c.green() < 30 && c.blue() > 45 && c.blue() < 70;
        };
        QCOMPARE(pixelsWhere(isInk), 0);
        rig_.document.selection().set({firstId});
        QVERIFY(pixelsWhere(isInk) > 200);
        QVERIFY(!isInk(rig_.colorAt(center_)));
    }

    void aTurnedBallLooksDifferent() {
        const QImage before = rig_.view.grabFramebuffer();
        change([](Body& ball) { ball.pose.orientation = turnAbout(Vec3::UnitY(), pi / 2); });
        const Vec3 spot = center_ + Vec3(0.025, -0.03, 0.025);
        QVERIFY(std::abs(rig_.colorAt(spot).green() - before.pixelColor(rig_.at(spot)).green()) >
                40);
    }

    void theViewFollowsADarkPalette() {
        QVERIFY(rig_.colorAt({0.2, 0.03, 0}).lightness() > 180);
        rig_.view.setPalette(QPalette(QColor(40, 40, 40)));
        QVERIFY(rig_.colorAt({0.2, 0.03, 0}).lightness() < 100);
    }

    void aTrailMarksThePathUntilReset() {
        change([](Body& ball) {
            ball.pose.position = {-0.3, 0, 0.1};
            ball.rigidbody->velocity = {3, 0, 1};
            ball.appearance.trail = true;
        });
        const int ballAlone = pixelsWhere(isRed);
        rig_.document.run().runTo(0.2);
        QVERIFY(rig_.settle());
        const Vec3 passed(0.15, 0, 0.1 + 0.15 - 9.81 / 2 * square(0.15));
        const QImage image = rig_.view.grabFramebuffer();
        QVERIFY(isRed(image.pixelColor(rig_.at(passed))) ||
                isRed(image.pixelColor(rig_.at(passed) - QPoint(0, 1))));
        rig_.document.run().reset();
        QVERIFY(rig_.settle());
        QCOMPARE(pixelsWhere(isRed), ballAlone);
    }

    void aFastTopsBladesBlurIntoARing() {
        Scene scene = sceneWith({}, {{.id = firstId,
                                      .name = "top",
                                      .appearance = {.color = Color{200, 0, 0}},
                                      .spin = 942}});
        scene.world.gravity.setZero();
        scene.view.camera = {.distance = 0.15, .elevation = pi / 2, .orthographic = true};
        QVERIFY(rig_.open(scene));
        const int still = bladeContrast();
        QVERIFY(still > 100);
        rig_.document.run().play();
        QTRY_VERIFY_WITH_TIMEOUT(bladeContrast() < still / 3, ViewRig::patienceMilliseconds);
    }

    void aPlanarFloorIsSeenInSection() {
        rig_.document.edit("planar", [](Scene& scene) { scene.world.planar = true; });
        QVERIFY(rig_.colorAt({0.155, 0, -0.025}).lightness() <
                rig_.colorAt({0.155, 0, 0.025}).lightness() - 10);
        QVERIFY(isRed(rig_.colorAt(center_ + Vec3(0.02, 0, 0.02))));
    }

    void aStillSceneIsNotDrawnAgain() const {
        const QSignalSpy swaps(qobject_cast<QOpenGLWindow*>(rig_.view.surface()),
                               &QOpenGLWindow::frameSwapped);
        rig_.document.selection().set({firstId});
        QTRY_VERIFY_WITH_TIMEOUT(!swaps.empty(), ViewRig::patienceMilliseconds);
        QTest::qWait(500);
        // The change itself, and at most a refinement of it and an exposure.
        QVERIFY(swaps.size() <= 3);
    }

    void aPictureThatIsMendedInPartsIsAsIfDrawnWhole() {
        Scene scene =
            sceneWith({ballAt(firstId, 0, {220, 20, 20}), ballAt(secondId, 0.2, {20, 20, 220})});
        scene.bodies[2].appearance.opacity = 0.4;
        scene.bodies.push_back({.id = nextId(scene),
                                .name = "table",
                                .shape = Box{{0.5, 0.3, 0.02}},
                                .pose = {Vec3(0, 0.2, 0.06)}});
        // These two fix the extent of the shadow map.
        for (const double x : {-0.6, 0.6}) {
            scene.bodies.push_back(ballAt(nextId(scene), x, {90, 90, 90}));
        }
        const CameraSettings camera{.target = center_, .distance = 1.2};
        scene.view.camera = camera;
        QVERIFY(rig_.open(scene));
        for (const Vec3& place :
             {Vec3(0, 0.15, 0.25), Vec3(0.2, 0.12, 0.13), Vec3(-0.2, -0.1, 0.2)}) {
            rig_.view.grabFramebuffer();
            change([&](Body& ball) { ball.pose.position = place; });
            const QImage mended = rig_.view.grabFramebuffer();
            rig_.view.setCameraSettings({.distance = 5});
            rig_.view.grabFramebuffer();
            rig_.view.setCameraSettings(camera);
            const QImage whole = rig_.view.grabFramebuffer();
            int worst = 0;
            for (int i = 0; i < whole.width() * whole.height(); ++i) {
                const QPoint pixel(i % whole.width(), i / whole.width());
                worst = std::max(
                    worst, std::abs(qGreen(mended.pixel(pixel)) - qGreen(whole.pixel(pixel))));
            }
            QCOMPARE_LE(worst, 2);
        }
    }
};

POLHODE_TEST(PictureTest);

} // namespace polhode::ui

#include "picture_test.moc"
