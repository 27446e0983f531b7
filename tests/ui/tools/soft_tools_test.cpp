#include "physics/io/scene_file.h"
#include "physics/scene/frame/frame_queries.h"
#include "physics/scene/soft_body/soft_mesh.h"
#include "tests/support/test.h"
#include "tests/ui/view/view_rig.h"
#include "ui/document/editing/clipboard_scene.h"
#include "ui/drawing/camera.h"
#include "ui/things/things.h"
#include "ui/tools/tool_box.h"
#include "ui/view/navigation/framing.h"

#include <QToolTip>
#include <QUndoStack>

#include <algorithm>

namespace polhode::ui {

class SoftToolsTest : public QObject {
    Q_OBJECT

    ViewRig rig_;
    ToolBox tools_{rig_.document, rig_.view};

    const Scene& scene() const { return rig_.document.scene(); }
    Run& run() const { return rig_.document.run(); }
    QUndoStack& history() const { return rig_.document.undoStack(); }
    const SoftBody& newest() const { return scene().softBodies.back(); }
    SoftSample now() const { return run().frame()->softBodies.back(); }
    QPoint atNode(int node) const { return rig_.at(now().node(node)); }
    Bounds extent() const { return boundsOfThings(*run().frame(), {&newest().id, 1}); }
    void use(const char* tool) const { tools_.findChild<QAction*>(tool)->trigger(); }

    /// Nine nodes a side, 5 cm apart, from z = 0.2 up to its pins at z = 0.6.
    static Scene curtainScene() {
        Scene scene = sceneWith({});
        scene.softBodies = {{.id = firstId,
                             .name = "curtain",
                             .form = Cloth{{0.4, 0.4}, {9, 9}},
                             .pose = {Vec3(0, 0, 0.4)},
                             .mass = 0.03,
                             .stiffness = 100,
                             .pinned = PinPattern::Top}};
        scene.view.camera = {.target = {0, 0, 0.35}, .distance = 1.6, .elevation = 0.2};
        return scene;
    }

    bool runTo(double time) const {
        run().runTo(time);
        return rig_.settle();
    }

    /// Holds a button for so many simulated seconds, and gives the soft body as it then is.
    SoftSample hold(Qt::MouseButton button, const QPoint& from, const QPoint& to, double time) {
        QTest::mousePress(rig_.view.surface(), button, {}, from);
        QTest::mouseMove(rig_.view.surface(), to);
        const SoftSample held = runTo(run().frame()->time + time) ? now() : SoftSample{};
        QTest::mouseRelease(rig_.view.surface(), button, {}, to);
        return held;
    }

    /// How many nodes hang from no pin.
    static std::ptrdiff_t looseNodes(const SoftBody& body) {
        const SoftMesh mesh = meshOf(body);
        std::vector<bool> held(mesh.rest.size());
        for (const int pin : mesh.pins) {
            held[pin] = true;
        }
        for (std::size_t pass = 0; pass < held.size(); ++pass) {
            for (const SoftSpring& spring : mesh.springs) {
                held[spring.a] = held[spring.b] = held[spring.a] || held[spring.b];
            }
        }
        return std::ranges::count(held, false);
    }

private Q_SLOTS:
    void initTestCase() { QVERIFY(rig_.show()); }
    void init() { QVERIFY(rig_.open(curtainScene())); }

    void aClothHangsWhereItWasDrawnFacingTheCameraAtAnyZoom() {
        for (const double distance : {0.2, 2.0, 50.0}) {
            QVERIFY(rig_.open(sceneWith({})));
            CameraSettings camera{.distance = distance};
            camera.azimuth += 0.7;
            rig_.view.setCameraSettings(camera);
            use("tool-cloth");
            rig_.drag({240, 80}, {400, 240});
            QVERIFY(rig_.settle());
            QCOMPARE(history().count(), 1);
            QVERIFY(newest().pinned == Pins(PinPattern::Top));
            const Quat& axes = newest().pose.orientation;
            VERIFY_NEAR((axes * Vec3::UnitX() - rig_.view.camera().right()).norm(), 0, 1e-9);
            VERIFY_NEAR((axes * Vec3::UnitZ()).z(), 1, 1e-9);
            QVERIFY(extent().min().z() > 0.1 * extent().sizes().z());
            const int last = static_cast<int>(nodeCount(newest().form)) - 1;
            VERIFY_NEAR(last, 400, 50);
            QVERIFY((atNode(last) - QPoint(400, 80)).manhattanLength() < 16);
        }
    }

    void aClothSeenFromAboveLiesLevelAndTakesABall() {
        QVERIFY(rig_.open(sceneWith({})));
        rig_.view.setCameraSettings({.elevation = pi / 2});
        use("tool-cloth");
        rig_.click({320, 200});
        QVERIFY(rig_.settle());
        QVERIFY(newest().pinned == Pins(PinPattern::Corners));
        VERIFY_NEAR(std::abs((newest().pose.orientation * Vec3::UnitY()).z()), 1, 1e-9);
        const double level = newest().pose.position.z();
        QVERIFY(level > 0.05);
        use("tool-sphere");
        rig_.click({320, 200});
        const Body& ball = scene().bodies.back();
        VERIFY_NEAR(ball.pose.position.z() - std::get<Sphere>(ball.shape).radius,
                    level + newest().thickness / 2, 1e-3);
    }

    void ringsAndBlocksStandOnTheFloorAndHoldTheirShape() {
        for (const bool planar : {false, true}) {
            for (const char* tool : {"tool-ring", "tool-lattice"}) {
                Scene floor = sceneWith({});
                floor.world.planar = planar;
                QVERIFY(rig_.open(floor));
                use(tool);
                rig_.click(rig_.at(Vec3::Zero()));
                QVERIFY(rig_.settle());
                VERIFY_NEAR(now().centerOfMass.z() - now().extent.z() / 2, newest().thickness / 2,
                            1e-6);
                const double height = now().extent.z();
                QVERIFY(runTo(0.3));
                VERIFY_NEAR(now().extent.z() / height, 0.92, 0.08);
            }
        }
    }

    void pinsToggleAndPaintInOneUndoStep() {
        use("tool-pin");
        rig_.click(atNode(40));
        QCOMPARE(pinnedNodes(newest()).front(), 40);
        QVERIFY(rig_.settle());
        rig_.drag(atNode(73), atNode(79));
        QCOMPARE(pinnedNodes(newest()), (std::vector{40, 72, 80}));
        QCOMPARE(history().count(), 2);

        QTest::mousePress(rig_.view.surface(), Qt::LeftButton, {}, atNode(0));
        QTest::mouseMove(rig_.view.surface(), atNode(8));
        QCOMPARE(pinnedNodes(newest()).size(), 12U);
        rig_.key(Qt::Key_Escape);
        QTest::mouseRelease(rig_.view.surface(), Qt::LeftButton, {}, atNode(8));
        QCOMPARE(pinnedNodes(newest()), (std::vector{40, 72, 80}));
        history().setIndex(0);
        QVERIFY(newest().pinned == Pins(PinPattern::Top));
    }

    void anyStrokeRightAcrossPartsTheCloth() {
        use("tool-knife");
        const QPoint middle = atNode(40);
        for (const QPoint reach : {QPoint(150, 0), QPoint(150, 31), QPoint(-150, 75)}) {
            rig_.drag(middle - reach, middle + reach);
            QCOMPARE(history().index(), 1);
            VERIFY_NEAR(looseNodes(newest()), 40.5, 4.5);
            history().undo();
            QVERIFY(rig_.settle());
            QVERIFY(newest().cuts.empty());
        }
        QTest::mousePress(rig_.view.surface(), Qt::LeftButton, {}, middle);
        QTest::mouseMove(rig_.view.surface(), {10, 10});
        rig_.key(Qt::Key_Escape);
        QTest::mouseRelease(rig_.view.surface(), Qt::LeftButton, {}, {10, 10});
        QVERIFY(newest().cuts.empty());
    }

    void theKnifeSparesWhatIsHidden() {
        Scene screened = curtainScene();
        screened.bodies.push_back({.id = secondId,
                                   .name = "screen",
                                   .shape = Box{{0.5, 0.01, 0.7}},
                                   .pose = {Vec3(0.25, -0.1, 0.35)}});
        QVERIFY(rig_.open(screened));
        use("tool-knife");
        rig_.drag(rig_.at({-0.3, 0, 0.375}), rig_.at({0.3, 0, 0.375}));
        QVERIFY(!newest().cuts.empty());
        QVERIFY(std::ranges::all_of(newest().cuts,
                                    [](const NodePair& cut) { return cut[0] % 9 <= 4; }));
    }

    void theKnifeCutsSpringsAndRopesButNotRods() {
        Scene hung = sceneWith({ballAt(firstId, 0, {})});
        int id = 10;
        for (const JointType& type : std::vector<JointType>{Spring{10}, Rope{}, Rod{}}) {
            hung.joints.push_back({.id = static_cast<Id>(id),
                                   .name = std::to_string(id),
                                   .type = type,
                                   .a = firstId,
                                   .anchorB = Vec3(0.1 * (id - 11), 0, 0.3)});
            ++id;
        }

        QVERIFY(rig_.open(hung));
        use("tool-knife");
        rig_.drag(rig_.at({-0.2, 0, 0.2}), rig_.at({0.2, 0, 0.2}));
        QCOMPARE(scene().joints.size(), 1U);
        QVERIFY(scene().joints.front().is<Rod>());
        history().undo();
        QCOMPARE(scene().joints.size(), 3U);
    }

    void aCutDuringARunFallsAndRewinds() {
        QVERIFY(runTo(0.1));
        const std::size_t whole = now().mesh->springs.size();
        use("tool-knife");
        rig_.drag(rig_.at({-0.3, 0, 0.375}), rig_.at({0.3, 0, 0.375}));
        QVERIFY(runTo(0.25));
        VERIFY_NEAR(now().node(4).z(), 0.2 - 9.81 * square(0.15) / 2, 0.005);
        const SoftSample fallen = now();
        run().seek(0.05);
        QVERIFY(rig_.settle());
        QCOMPARE(now().mesh->springs.size(), whole);
        QVERIFY(runTo(0.25));
        QVERIFY(now().offsets == fallen.offsets);
        history().undo();
        QVERIFY(rig_.settle());
        QCOMPARE(now().mesh->springs.size(), whole);
    }

    void theHandLiftsACornerAndAPushDentsTheMiddle() {
        rig_.key(Qt::Key_H);
        const QPoint target = rig_.at({-0.1, 0, 0.35});
        const SoftSample lifted = hold(Qt::LeftButton, atNode(0), target, 0.6);
        QVERIFY((rig_.at(lifted.node(0)) - target).manhattanLength() < 12);
        QVERIFY(rig_.open(curtainScene()));
        rig_.key(Qt::Key_P);
        QVERIFY(hold(Qt::LeftButton, atNode(40), atNode(40), 0.2).node(40).y() > 0.02);
        QCOMPARE(history().count(), 0);
    }

    void eachButtonBlowsItsWayAndNeitherOrbits() {
        for (const Qt::MouseButton button : {Qt::LeftButton, Qt::RightButton}) {
            Scene edgeOn = curtainScene();
            edgeOn.softBodies.front().pose.orientation = turnAbout(Vec3::UnitZ(), pi / 2);
            QVERIFY(rig_.open(edgeOn));
            rig_.key(Qt::Key_B);
            const CameraSettings before = rig_.view.cameraSettings();
            const double drift = hold(button, {50, 50}, {150, 90}, 0.3).centerOfMass.x();
            QVERIFY((button == Qt::LeftButton ? drift : -drift) > 0.05);
            QVERIFY(rig_.view.cameraSettings() == before);
        }
    }

    void itIsSelectedCopiedMovedAndResizedLikeAnyBody() {
        rig_.drag({20, 20}, {620, 380});
        QCOMPARE(rig_.document.selection().ids(), std::vector{firstId});
        pasteScene(rig_.document, parseScene(formatScene(copyOfSelection(rig_.document))), "Paste");
        QCOMPARE(newest().name, "curtain 2");
        QVERIFY(newest().pose.position.x() > 0.4);
        history().undo();
        QVERIFY(rig_.settle());

        rig_.key(Qt::Key_W);
        rig_.drag(atNode(20), atNode(20) + QPoint(40, 0));
        QVERIFY(newest().pose.position.x() > 0.05);
        QVERIFY(rig_.settle());
        rig_.key(Qt::Key_R);
        const QPoint knob = rig_.at(newest().pose.position) + QPoint(72, 0);
        rig_.drag(knob, knob + QPoint(36, 0));
        VERIFY_NEAR((std::get<Cloth>(newest().form).size - Vec2(0.6, 0.4)).norm(), 0, 0.02);
        VERIFY_NEAR(newest().mass, 0.045, 0.002);
    }

    void duringARunATurnChangesOnlyTheRunAndByTheAngleDragged() {
        Scene flat = curtainScene();
        flat.world.planar = true;
        QVERIFY(rig_.open(flat));
        QVERIFY(runTo(0.05));
        rig_.key(Qt::Key_E);
        rig_.click(atNode(30));
        const QPoint center = rig_.at(now().centerOfMass);
        rig_.drag(center + QPoint(72, 0), center + QPoint(0, -72));
        QVERIFY(rig_.settle());
        VERIFY_NEAR(((now().node(80) - now().node(72)).normalized() - Vec3::UnitZ()).norm(), 0,
                    0.03);
        QCOMPARE(history().count(), 0);
    }

    void aSpringAndAForceTakeANode() {
        const Vec3 node = now().node(40);
        for (const char* tool : {"tool-spring", "tool-force"}) {
            use(tool);
            rig_.drag(atNode(40), {20, 20});
            QVERIFY(rig_.settle());
        }
        const Frame frame = *rig_.document.run().frame();
        VERIFY_NEAR((frame.joints.at(0).anchorA - node).norm(), 0, 1e-6);
        VERIFY_NEAR(
            (marksOf(frame, rig_.view.camera()).at(1).wires.at(0).points.front() - node).norm(), 0,
            1e-6);
    }

    void aWeldAndFreezingSayThatTheyCannot() {
        const auto says = [](const char* words) {
            return QTest::qWaitFor([&] { return QToolTip::text().contains(words); });
        };
        use("tool-weld");
        rig_.drag(atNode(40), {20, 20});
        QVERIFY(says("has no orientation"));
        QTest::mouseClick(rig_.view.surface(), Qt::MiddleButton, {}, atNode(40));
        QVERIFY(says("cannot be frozen"));
        QCOMPARE(history().count(), 0);
    }
};

POLHODE_TEST(SoftToolsTest);

} // namespace polhode::ui

#include "soft_tools_test.moc"
