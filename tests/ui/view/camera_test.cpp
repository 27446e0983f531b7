#include "tests/support/property/property.h"
#include "tests/support/test.h"
#include "tests/ui/view/view_rig.h"
#include "ui/drawing/camera.h"

#include <QLineF>
#include <QWheelEvent>

namespace polhode::ui {

class CameraTest : public QObject {
    Q_OBJECT

    ViewRig rig_;

    CameraSettings settings() const { return rig_.view.cameraSettings(); }

private Q_SLOTS:
    void initTestCase() { QVERIFY(rig_.show()); }
    void init() { QVERIFY(rig_.open(sceneWith({ballAt(firstId, 0.2, {200, 0, 0})}))); }

    void raysProjectionAndTheMatrixAgreeAtAnyScale() {
        VERIFY_NO_FAULT(test::faultInCases(200, [&](test::Dice& dice) {
            const double distance = std::pow(10, 3 * dice.between(-1, 1));
            const Camera camera({dice.vector(-1, 1), distance, pi * dice.between(-1, 1),
                                 pi / 2 * dice.between(-1, 1), dice.below(2) == 0},
                                {800, 500});
            const QPointF pixel{400 + 400 * dice.between(-1, 1), 250 + 250 * dice.between(-1, 1)};
            const Vec3 point = camera.rayThrough(pixel).at(3 * distance);
            EXPECT_NEAR(QLineF(camera.toScreen(point), pixel).length(), 0, 1e-6);
            const Vec3 device =
                (camera.toClip() * (point - camera.settings().target).homogeneous()).hnormalized();
            EXPECT_NEAR(400 * (1 + device.x()), pixel.x(), 1e-6);
            EXPECT_NEAR(250 * (1 - device.y()), pixel.y(), 1e-6);
            EXPECT(std::abs(device.z()) < 1);
        }));
    }

    void rightAndAltDragsOrbit() {
        const CameraSettings before = settings();
        rig_.drag({300, 200}, {360, 230}, Qt::RightButton);
        QVERIFY(settings().azimuth < before.azimuth - 0.1);
        QVERIFY(settings().elevation > before.elevation + 0.05);
        QVERIFY(settings().target == before.target);
        rig_.drag({360, 230}, {300, 200}, Qt::LeftButton, Qt::AltModifier);
        VERIFY_NEAR(settings().azimuth, before.azimuth, 1e-12);
    }

    void middleAndShiftRightDragsCarryTheScene() {
        rig_.drag({300, 200}, {340, 180}, Qt::MiddleButton);
        QCOMPARE(rig_.at(Vec3::Zero()), QPoint(360, 180));
        rig_.drag({300, 200}, {200, 200}, Qt::RightButton, Qt::ShiftModifier);
        QCOMPARE(rig_.at(Vec3::Zero()), QPoint(260, 180));
    }

    void escapeTakesBackADrag() {
        const CameraSettings before = settings();
        QTest::mousePress(rig_.view.surface(), Qt::RightButton, {}, {300, 200});
        QTest::mouseMove(rig_.view.surface(), {400, 200});
        QVERIFY(settings() != before);
        rig_.key(Qt::Key_Escape);
        QTest::mouseRelease(rig_.view.surface(), Qt::RightButton, {}, {420, 200});
        QVERIFY(settings() == before);
    }

    void theWheelZoomsToTheCursor() {
        const Vec3 point(-0.2, 0.1, 0);
        for (int projection = 0; projection < 2; ++projection) {
            const double distance = settings().distance;
            const QPointF cursor = rig_.view.toScreen(point);
            QWheelEvent wheel(cursor, cursor, {}, {0, 360}, {}, {}, Qt::NoScrollPhase, false);
            QCoreApplication::sendEvent(rig_.view.surface(), &wheel);
            QVERIFY(settings().distance < 0.8 * distance);
            VERIFY_NEAR(QLineF(rig_.view.toScreen(point), cursor).length(), 0, 1e-9);
            rig_.key(Qt::Key_O);
            QCOMPARE(settings().orthographic, projection == 0);
        }
    }

    void selectingLeavesTheCameraAndFFramesTheSelection() {
        const CameraSettings before = settings();
        rig_.document.selection().set({firstId});
        QVERIFY(settings() == before);
        rig_.key(Qt::Key_F);
        QCOMPARE(rig_.at({0.2, 0, 0.05}), QPoint(320, 200));
        QVERIFY(settings().distance < 0.6);
    }

    void theTopViewLooksStraightDown() {
        rig_.key(Qt::Key_3, Qt::ControlModifier);
        QCOMPARE(rig_.at({0, 0, 0.3}), rig_.at(Vec3::Zero()));
        QVERIFY(rig_.at({0, 0.1, 0}).y() < 200);
    }

    void aSceneWithNoCameraIsFramedAtAnyScale() {
        for (const double size : {0.005, 100.0}) {
            Body ball = ballAt(firstId, size, {});
            ball.shape = Sphere{size / 10};
            ball.pose.position.z() = size;
            rig_.document.load(sceneWith({ball}));
            VERIFY_NEAR(settings().elevation, pi / 6, 1e-15);
            QVERIFY(rig_.view.rect().contains(rig_.at(ball.pose.position)));
            QVERIFY(rig_.view.rect().contains(rig_.at(Vec3::Zero())));
            QVERIFY(QLineF(rig_.at(ball.pose.position), rig_.at(Vec3::Zero())).length() > 100);
        }
    }

    void aPlanarWorldStaysFlatOn() {
        rig_.document.edit("planar", [](Scene& scene) { scene.world.planar = true; });
        rig_.drag({300, 200}, {360, 230}, Qt::RightButton);
        rig_.key(Qt::Key_O);
        QCOMPARE(rig_.at({0, 5, 0}), QPoint(380, 230));
    }

    void followingKeepsABodyInTheMiddle() {
        rig_.document.edit("throw",
                           [](Scene& scene) { scene.bodies[1].rigidbody->velocity = {1, 0, 5}; });
        rig_.document.selection().set({firstId});
        rig_.key(Qt::Key_F, Qt::ShiftModifier);
        rig_.document.run().runTo(0.4);
        QVERIFY(rig_.settle());
        const Vec3 place = rig_.document.run().frame()->bodies[1].centerOfMass;
        QVERIFY(place.z() > 1);
        QCOMPARE(rig_.at(place), QPoint(320, 200));
    }
};

POLHODE_TEST(CameraTest);

} // namespace polhode::ui

#include "camera_test.moc"
