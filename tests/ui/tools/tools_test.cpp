#include "physics/scene/top/top_outline.h"
#include "physics/shapes/shapes.h"
#include "tests/support/test.h"
#include "tests/ui/view/view_rig.h"
#include "ui/drawing/camera.h"
#include "ui/tools/tool_box.h"

#include <QSignalSpy>
#include <QUndoStack>

namespace polhode::ui {

class ToolsTest : public QObject {
    Q_OBJECT

    /// A click is on a whole pixel, which is about this far along the floor.
    static constexpr double pixelOnFloor = 0.003;

    ViewRig rig_;
    ToolBox tools_{rig_.document, rig_.view};

    const Scene& scene() const { return rig_.document.scene(); }
    const Body& newest() const { return scene().bodies.back(); }
    const std::vector<Id>& selection() const { return rig_.document.selection().ids(); }

    static Scene bowlScene() {
        return sceneWith({{.id = firstId,
                           .name = "bowl",
                           .shape = Bowl{.radius = 0.2, .depth = 0.04, .wall = 0.05}}});
    }

    /// The least height of points of a body over that bowl, where z = r^2.
    static double gapToBowl(const Pose& pose, const std::vector<Vec3>& points) {
        double gap = infinity;
        for (const Vec3& local : points) {
            const Vec3 point = pose.toWorld(local);
            gap = std::min(gap, point.z() - point.head<2>().squaredNorm());
        }
        return gap;
    }

private Q_SLOTS:
    void initTestCase() { QVERIFY(rig_.show()); }
    void init() { QVERIFY(rig_.open(sceneWith({}))); }

    void clicksSelectAndShiftClicksToggle() {
        QVERIFY(rig_.open(sceneWith({ballAt(firstId, -0.1, {}), ballAt(secondId, 0.1, {})})));
        rig_.click(rig_.at({-0.1, 0, 0.05}));
        QCOMPARE(selection(), std::vector{firstId});
        rig_.click(rig_.at({0.1, 0, 0.05}), Qt::ShiftModifier);
        QCOMPARE(selection(), (std::vector{firstId, secondId}));
        rig_.click(rig_.at({-0.1, 0, 0.05}), Qt::ShiftModifier);
        QCOMPARE(selection(), std::vector{secondId});
        rig_.click(rig_.at({0, -0.2, 0}));
        QCOMPARE(selection(), std::vector{floorId});
        rig_.view.setCameraSettings({.elevation = 0.1});
        rig_.click({20, 10});
        QVERIFY(selection().empty());
    }

    void keysChooseToolsAndALoadGoesBackToSelect() {
        const QSignalSpy hints(&tools_, &ToolBox::hintChanged);
        rig_.key(Qt::Key_2);
        QVERIFY(tools_.findChild<QAction*>("tool-box")->isChecked());
        QCOMPARE(hints.size(), 1);
        QVERIFY(tools_.hint().contains("box"));
        QVERIFY(rig_.open(sceneWith({})));
        QVERIFY(tools_.actions()[0]->isChecked());
    }

    void aDragSizesABallOnThePressedPointInOneUndoStep() {
        rig_.key(Qt::Key_1);
        rig_.drag(rig_.at({0.1, -0.1, 0}), rig_.at({0.18, -0.1, 0}));
        const double radius = std::get<Sphere>(newest().shape).radius;
        QCOMPARE(radius, 0.08);
        VERIFY_NEAR(newest().pose.position.z(), radius, 1e-12);
        VERIFY_NEAR((newest().pose.position.head<2>() - Vec2(0.1, -0.1)).norm(), 0, pixelOnFloor);
        QVERIFY(newest().rigidbody);
        QCOMPARE(selection(), std::vector{newest().id});
        QCOMPARE(rig_.document.undoStack().count(), 1);
        rig_.document.undoStack().undo();
        QCOMPARE(scene().bodies.size(), 1U);
    }

    void aClickSuitsTheZoom() {
        for (const double distance : {0.02, 300.0}) {
            QVERIFY(rig_.open(sceneWith({})));
            rig_.view.setCameraSettings({.distance = distance});
            rig_.key(Qt::Key_3);
            rig_.click({320, 200});
            const auto& cylinder = std::get<Cylinder>(newest().shape);
            VERIFY_NEAR(2 * cylinder.radius / rig_.view.camera().pixelSizeAt(Vec3::Zero()), 60, 30);
            VERIFY_NEAR(newest().pose.position.z(), cylinder.height / 2, 1e-12 * distance);
        }
    }

    void aBoxLiesFlatOnASlopeAndAnotherStacksOnIt() {
        Scene slope = sceneWith({});
        const Pose plane{Vec3::Zero(), turnAbout(Vec3::UnitY(), 0.4)};
        slope.bodies[0].pose = plane;
        QVERIFY(rig_.open(slope));
        rig_.key(Qt::Key_2);
        rig_.drag(rig_.at(Vec3::Zero()), rig_.at(plane.toWorld({0.2, 0.12, 0})));
        QVERIFY(std::get<Box>(newest().shape).size == Vec3(0.2, 0.12, 0.12));
        VERIFY_NEAR(newest().pose.orientation.angularDistance(plane.orientation), 0, 1e-12);
        VERIFY_NEAR((plane.toLocal(newest().pose.position) - Vec3(0.1, 0.06, 0.06)).norm(), 0,
                    2e-3);
        VERIFY_NEAR(plane.toLocal(newest().pose.position).z(), 0.06, 1e-12);
        QVERIFY(rig_.settle());
        rig_.click(rig_.at(plane.toWorld({0.1, 0.06, 0.12})));
        VERIFY_NEAR(plane.toLocal(newest().pose.position).z(),
                    0.12 + std::get<Box>(newest().shape).size.z() / 2, 1e-12);
        QCOMPARE(newest().name, "box 2");
    }

    void aBoxInABowlStandsOnItsCorners() {
        QVERIFY(rig_.open(bowlScene()));
        rig_.key(Qt::Key_2);
        rig_.click(rig_.at({0.1, 0, 0.01}));
        const double h = std::get<Box>(newest().shape).size.x() / 2;
        VERIFY_NEAR(gapToBowl(newest().pose, {{h, h, -h}, {-h, h, -h}, {h, -h, -h}, {-h, -h, -h}}),
                    0, 1e-12);
    }

    void aTopIsSetOnTheSurfaceWithTheDraggedVelocity() {
        rig_.key(Qt::Key_4);
        rig_.drag(rig_.at({-0.1, 0, 0}), rig_.at({0, 0, 0}));
        const Top& top = scene().tops.at(0);
        VERIFY_NEAR((top.velocity - Vec3(0.4, 0, 0)).norm(), 0, 0.015);
        VERIFY_NEAR(top.position.x(), -0.1, pixelOnFloor);
        VERIFY_NEAR(boundsOf(outlineOf(top).whole(), launchPose(top)).min().z(), 0, 1e-12);
        QVERIFY(top.spin > 600 && top.tilt > 0 && top.tilt < 0.1);
        QCOMPARE(selection(), std::vector{top.id});
    }

    void aTopsTipTouchesTheSideOfABowl() {
        QVERIFY(rig_.open(bowlScene()));
        rig_.key(Qt::Key_4);
        rig_.click(rig_.at({0.15, 0, 0.0225}));
        const Top& top = scene().tops.at(0);
        const Vec3 ball = launchPose(top).toWorld({0, 0, 0.002});
        const double r = ball.head<2>().norm();
        VERIFY_NEAR(r, 0.15, pixelOnFloor);
        VERIFY_NEAR((ball.z() - r * r) / std::hypot(1, 2 * r), 0.002, 1e-6);
        QVERIFY(top.velocity.isZero());
    }

    void aDragShowsAPreviewAndEscapeLeavesNothing() {
        rig_.key(Qt::Key_1);
        const QImage before = rig_.view.grabFramebuffer();
        QTest::mousePress(rig_.view.surface(), Qt::LeftButton, {}, {320, 200});
        QTest::mouseMove(rig_.view.surface(), {380, 200});
        QVERIFY(rig_.colorAt({0, 0, 0.08}).hsvSaturation() > 40);
        rig_.key(Qt::Key_Escape);
        QTest::mouseRelease(rig_.view.surface(), Qt::LeftButton, {}, {380, 200});
        QCOMPARE(rig_.view.grabFramebuffer(), before);
        QCOMPARE(rig_.document.undoStack().count(), 0);
    }

    void aThingAddedWhileRunningJoinsTheRun() {
        Run& run = rig_.document.run();
        run.play();
        QTRY_VERIFY_WITH_TIMEOUT(run.frame()->time > 0.05, ViewRig::patienceMilliseconds);
        rig_.key(Qt::Key_1);
        rig_.click({320, 200});
        QTRY_COMPARE_WITH_TIMEOUT(run.frame()->bodies.size(), 2U, ViewRig::patienceMilliseconds);
        QVERIFY(run.isPlaying() && run.frame()->time > 0.05);
    }

    void inAPlanarWorldThingsGoInItsPlane() {
        rig_.document.edit("planar", [](Scene& edited) { edited.world.planar = true; });
        QVERIFY(rig_.settle());
        rig_.key(Qt::Key_1);
        rig_.click(rig_.at({-0.2, 0, 0.15}));
        VERIFY_NEAR((newest().pose.position - Vec3(-0.2, 0, 0.15)).norm(), 0, pixelOnFloor);
        rig_.key(Qt::Key_3);
        rig_.click(rig_.at({0.2, 0, 0.005}));
        VERIFY_NEAR(newest().pose.position.y(), 0, 0);
        VERIFY_NEAR(newest().pose.position.z(), std::get<Cylinder>(newest().shape).radius, 1e-12);
        VERIFY_NEAR(std::abs((newest().pose.orientation * Vec3::UnitZ()).y()), 1, 1e-12);
    }

    void aClickTakesAJointASegmentOrTheGroundOfADiagram() {
        constexpr Id rodId{9};
        Body bob = ballAt(firstId, 0, {});
        Scene diagram = sceneWith(
            {bob,
             {.id = secondId, .name = "shelf", .shape = Segment{{0.1, 0, 0.1}, {0.3, 0, 0.1}}}});
        diagram.world.planar = true;
        diagram.joints = {{.id = rodId, .name = "rod", .a = firstId, .anchorB = Vec3(0, 0, 0.22)}};
        QVERIFY(rig_.open(diagram));
        rig_.key(Qt::Key_Q);
        const auto takenAt = [this](const Vec3& point) {
            rig_.click(rig_.at(point));
            return selection();
        };
        QVERIFY(takenAt({0.003, 0, 0.15}) == std::vector{rodId});
        QVERIFY(takenAt({0, 0, 0.08}) == std::vector{firstId});
        QVERIFY(takenAt({0.2, 0, 0.102}) == std::vector{secondId});
        QVERIFY(takenAt({-0.2, 0, -0.05}) == std::vector{floorId});
        QVERIFY(takenAt({-0.2, 0, 0.15}).empty());

        rig_.key(Qt::Key_2);
        rig_.click(rig_.at({0.2, 0, 0.105}));
        VERIFY_NEAR(newest().pose.position.z(), 0.1 + std::get<Box>(newest().shape).size.z() / 2,
                    1e-9);
        rig_.key(Qt::Key_4);
        rig_.click(rig_.at({-0.2, 0, 0.005}));
        VERIFY_NEAR(launchPose(scene().tops.at(0)).position.y(), 0, 1e-12);
    }
};

POLHODE_TEST(ToolsTest);

} // namespace polhode::ui

#include "tools_test.moc"
