#include "physics/scene/joint/as_placed.h"
#include "physics/shapes/shapes.h"
#include "tests/support/test.h"
#include "tests/ui/view/view_rig.h"
#include "ui/drawing/camera.h"
#include "ui/tools/tool_box.h"

#include <QLineEdit>
#include <QUndoStack>
#include <QWidgetAction>

namespace polhode::ui {

class HandlesTest : public QObject {
    Q_OBJECT

    /// The pointer is on whole pixels, and two of them are about this far along the floor.
    static constexpr double twoPixels = 0.006;
    static constexpr double arm = 72;
    static inline const Vec3 center{0, 0, 0.05};

    ViewRig rig_;
    ToolBox tools_{rig_.document, rig_.view};

    const Scene& scene() const { return rig_.document.scene(); }
    const Body& body(Id id = firstId) const { return *findById(scene().bodies, id); }
    BodySample now() const { return *findById(rig_.document.run().frame()->bodies, firstId); }
    int undoSteps() const { return rig_.document.undoStack().count(); }

    static Body boxAt(Id id, double x) {
        Body box = ballAt(id, x, {});
        box.shape = Box{Vec3::Constant(0.1)};
        return box;
    }

    bool begin(Scene scene, Qt::Key tool, std::vector<Id> selection = {firstId}) {
        const bool opened = rig_.open(std::move(scene));
        rig_.key(tool);
        rig_.document.selection().set(std::move(selection));
        return opened;
    }

    /// The pixel of a point so many pixels' lengths from a pivot.
    QPoint from(const Vec3& pivot, const Vec3& pixels) const {
        return rig_.at(pivot + rig_.view.camera().pixelSizeAt(pivot) * pixels);
    }

    void hold(Qt::MouseButton button, const QPoint& start, const QPoint& end) const {
        QTest::mousePress(rig_.view.surface(), button, {}, start);
        QTest::mouseMove(rig_.view.surface(), end);
    }

    void letGo(Qt::MouseButton button, const QPoint& where) const {
        QTest::mouseRelease(rig_.view.surface(), button, {}, where);
    }

    /// `QTest::mouseMove` cannot hold a key down.
    void dragWithCtrl(const QPoint& start, const QPoint& end) const {
        QTest::mousePress(rig_.view.surface(), Qt::LeftButton, Qt::ControlModifier, start);
        QTest::mouseEvent(QTest::MouseMove, rig_.view.surface(), Qt::NoButton, Qt::ControlModifier,
                          end);
        QTest::mouseRelease(rig_.view.surface(), Qt::LeftButton, Qt::ControlModifier, end);
    }

    template <class Condition>
    static bool comesTo(Condition condition) {
        return QTest::qWaitFor(condition, ViewRig::patienceMilliseconds);
    }

private Q_SLOTS:
    void initTestCase() { QVERIFY(rig_.show()); }

    void anArrowMovesAlongItsAxisInOneUndoStep() {
        QVERIFY(begin(sceneWith({boxAt(firstId, 0)}), Qt::Key_W));
        const Scene before = scene();
        const QPoint grip = from(center, {60, 0, 0});
        rig_.drag(grip, grip + rig_.at({0.1, 0, 0.05}) - rig_.at(center));
        VERIFY_NEAR(body().pose.position.x(), 0.1, twoPixels);
        QCOMPARE(body().pose.position.z(), 0.05);
        QCOMPARE(undoSteps(), 1);
        rig_.document.undoStack().undo();
        QVERIFY(scene() == before);
        dragWithCtrl(grip, grip + QPoint(75, 9));
        VERIFY_NEAR(body().pose.position.x(), 0.1, 1e-15);
    }

    void aDraggedBodyRidesUpAndDownAgain() {
        Body step = boxAt(secondId, 0.2);
        step.shape = Box{{0.2, 0.3, 0.1}};
        QVERIFY(begin(sceneWith({ballAt(firstId, -0.1, {}), step}), Qt::Key_W, {}));
        const QPoint lift = rig_.at({-0.1, 0, 0.05}) - rig_.at({-0.1, 0, 0});
        rig_.drag(rig_.at({-0.1, 0, 0.05}), rig_.at({0.2, 0, 0.1}) + lift);
        VERIFY_NEAR(body().pose.position.x(), 0.2, twoPixels);
        VERIFY_NEAR(body().pose.position.z(), 0.15, 1e-9);
        rig_.drag(rig_.at(body().pose.position), rig_.at({-0.1, 0, 0.05}));
        VERIFY_NEAR(body().pose.position.z(), 0.05, 1e-9);
    }

    void inAPlanarWorldABallStopsOnASlope() {
        Scene flat = sceneWith(
            {ballAt(firstId, -0.2, {}),
             {.id = secondId, .name = "slope", .shape = Segment{{0, 0, 0}, {0.3, 0, 0.15}}}});
        flat.world.planar = true;
        QVERIFY(begin(flat, Qt::Key_W));
        rig_.drag(rig_.at({-0.2, 0, 0.05}), rig_.at({0.15, 0, 0.09}));
        const Vec3& at = body().pose.position;
        VERIFY_NEAR(at.dot(Vec3(-1, 0, 2).normalized()), 0.05, 1e-6);
        QCOMPARE(at.y(), 0.0);
    }

    void aRodFollowsItsBobAndASpringStretches() {
        Scene hung = sceneWith({ballAt(firstId, 0, {})});
        const Vec3 hook(0, 0, 0.25);
        hung.joints = {
            {.id = secondId, .name = "rod", .a = firstId, .anchorB = hook, .length = 0.2},
            {.id = Id{5}, .name = "spring", .type = Spring{10}, .a = firstId, .anchorB = hook}};
        QVERIFY(begin(hung, Qt::Key_W));
        rig_.drag(from(center, {60, 0, 0}), from(center, {160, 0, 0}));
        const AsPlaced placed(scene());
        QVERIFY(body().pose.position.x() > 0.1);
        QCOMPARE(placed.length(scene().joints[0]), (body().pose.position - hook).norm());
        QCOMPARE(placed.length(scene().joints[1]), 0.2);
    }

    void theVelocitysTipSetsItAndTheCentreStopsIt() {
        QVERIFY(begin(sceneWith({ballAt(firstId, 0, {})}), Qt::Key_W));
        const QPoint tip = from(center, {-100, 0, 0});
        rig_.drag(rig_.at(center) + QPoint(-44, -44), tip);
        const Vec3 velocity = body().rigidbody->velocity;
        QVERIFY(velocity.normalized().isApprox(-Vec3::UnitX(), 0.03));
        rig_.drag(tip, from(center, {-50, 0, 0}));
        VERIFY_NEAR(body().rigidbody->velocity.x() / velocity.x(), 0.5, 0.02);
        rig_.drag(from(center, {-50, 0, 0}), rig_.at(center));
        QVERIFY(body().rigidbody->velocity.isZero(0));
        QVERIFY(body().pose.position == center);
    }

    void aRingTurnsBySnappedAnglesAndKeepsABoxOnTheFloor() {
        QVERIFY(begin(sceneWith({boxAt(firstId, 0)}), Qt::Key_E));
        const auto onRing = [&](double degrees) {
            return from(center, turnAbout(Vec3::UnitY(), degrees * pi / 180) * Vec3(0, 0, arm));
        };
        dragWithCtrl(onRing(30), onRing(56));
        QVERIFY(body().pose.orientation.isApprox(turnAbout(Vec3::UnitY(), 25 * pi / 180)));
        VERIFY_NEAR(boundsOf(body().shape, body().pose).min().z(), 0, 1e-12);
        QCOMPARE(undoSteps(), 1);
    }

    void aSquareStretchesOneSideAndSeveralThingsGrowApart() {
        QVERIFY(begin(sceneWith({boxAt(firstId, 0)}), Qt::Key_R));
        dragWithCtrl(from(center, {0, 0, arm}), from(center, {0, 0, 2 * arm}));
        QVERIFY(std::get<Box>(body().shape).size.isApprox(Vec3(0.1, 0.1, 0.2)));
        VERIFY_NEAR(body().pose.position.z(), 0.1, 1e-12);

        QVERIFY(begin(sceneWith({ballAt(firstId, -0.1, {}), ballAt(secondId, 0.1, {})}), Qt::Key_R,
                      {firstId, secondId}));
        const QPoint even = rig_.at(center) + QPoint(66, -66);
        rig_.drag(even, even + QPoint(51, -51));
        const double radius = std::get<Sphere>(body(secondId).shape).radius;
        VERIFY_NEAR(radius, 0.1, 0.002);
        VERIFY_NEAR(body().pose.position.x(), -2 * radius, 1e-12);
        VERIFY_NEAR(body().pose.position.z(), radius, 1e-12);
    }

    void afterTheStartOnlyTheRunMovesAndEscTakesThatBack() {
        QVERIFY(begin(sceneWith({boxAt(firstId, 0)}), Qt::Key_W));
        const Scene before = scene();
        const QPoint grip = from(center, {60, 0, 0});
        for (const double time : {0.0, 0.1}) {
            rig_.document.run().runTo(time);
            QVERIFY(rig_.settle());
            hold(Qt::LeftButton, grip, grip + QPoint(80, 0));
            QVERIFY(rig_.settle());
            QVERIFY(now().pose.position.x() > 0.09);
            rig_.key(Qt::Key_Escape);
            letGo(Qt::LeftButton, grip);
            QVERIFY(rig_.settle());
            VERIFY_NEAR(now().pose.position.x(), 0, 1e-9);
        }
        rig_.drag(grip, grip + QPoint(80, 0));
        QVERIFY(rig_.settle());
        QVERIFY(now().pose.position.x() > 0.09);
        QVERIFY(scene() == before);
        QCOMPARE(undoSteps(), 0);
    }

    void aRubberBandSelectsWhatIsInside() {
        QVERIFY(begin(sceneWith({ballAt(firstId, -0.1, {}), ballAt(secondId, 0.1, {}),
                                 ballAt(Id{5}, 0.3, {})}),
                      Qt::Key_Q, {}));
        rig_.drag(rig_.at({-0.2, 0, 0.15}), rig_.at({0.2, -0.1, 0}));
        QCOMPARE(rig_.document.selection().ids(), (std::vector{firstId, secondId}));
    }

    void aMiddleClickFreezesWithAnyToolAndAMiddleDragPans() {
        QVERIFY(begin(sceneWith({ballAt(firstId, 0, {})}), Qt::Key_2));
        QTest::mouseClick(rig_.view.surface(), Qt::MiddleButton, {}, rig_.at(center));
        QCOMPARE(body().rigidbody->motion, Motion::Static);
        rig_.drag(rig_.at(center), rig_.at(center) + QPoint(30, 0), Qt::MiddleButton);
        QVERIFY(rig_.view.cameraSettings().target.x() < 0);
        rig_.document.run().runTo(0.1);
        QVERIFY(rig_.settle());
        QTest::mouseClick(rig_.view.surface(), Qt::MiddleButton, {}, rig_.at(center));
        QVERIFY(rig_.settle());
        QCOMPARE(now().motion, Motion::Dynamic);
        QCOMPARE(body().rigidbody->motion, Motion::Static);
        QCOMPARE(undoSteps(), 1);
    }

    void theHandLiftsABodyWhichFallsWhenLetGo() {
        QVERIFY(begin(sceneWith({ballAt(firstId, 0, {})}), Qt::Key_H));
        hold(Qt::LeftButton, rig_.at(center), rig_.at(center) - QPoint(0, 130));
        QVERIFY(comesTo([&] { return now().pose.position.z() > 0.14; }));
        QVERIFY(rig_.document.run().frame()->world.ledger.hand() > 0);
        letGo(Qt::LeftButton, rig_.at(center));
        QVERIFY(comesTo([&] { return now().pose.position.z() < 0.06; }));
        QCOMPARE(undoSteps(), 0);
    }

    void aPushIsInNewtonsAndTheRightButtonPulls() {
        Scene space = sceneWith({boxAt(firstId, 0)});
        space.world = {.gravity = Vec3::Zero(), .planar = true};
        space.bodies[0].collides = false;
        for (const auto& [button, sign] : {std::pair(Qt::LeftButton, 1), {Qt::RightButton, -1}}) {
            QVERIFY(begin(space, Qt::Key_P));
            auto* options = qobject_cast<QWidgetAction*>(tools_.options().front());
            auto* field = options->defaultWidget()->findChild<QLineEdit*>();
            QCOMPARE(field->text(), "10 N");
            field->selectAll();
            QTest::keyClicks(field, "0,25");
            QTest::keyClick(field, Qt::Key_Return);
            const QPoint side = rig_.at({-0.04, 0, 0.05});
            QTest::mousePress(rig_.view.surface(), button, {}, side);
            QVERIFY(comesTo([&] { return rig_.document.run().frame()->time > 0.1; }));
            VERIFY_NEAR(now().acceleration.x(), sign * 0.25, 1e-3);
            letGo(button, side);
            QVERIFY(comesTo([&] { return std::abs(now().acceleration.x()) < 1e-9; }));
        }
    }

    void aCapsuleIsStretchedByItsWholeLength() {
        Scene stretched;
        stretched.bodies.push_back({.id = firstId, .shape = Capsule{0.025, 0.05}});
        stretchThings(stretched, std::vector{firstId}, {1, 1, 2});
        VERIFY_NEAR(std::get<Capsule>(stretched.bodies[0].shape).height, 0.15, 1e-12);
    }
};

POLHODE_TEST(HandlesTest);

} // namespace polhode::ui

#include "handles_test.moc"
