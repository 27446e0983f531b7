#include "physics/geometry/polygon.h"
#include "physics/run/simulation/simulation.h"
#include "physics/scene/joint/as_placed.h"
#include "physics/shapes/shapes.h"
#include "tests/support/test.h"
#include "tests/ui/view/view_rig.h"
#include "ui/tools/tool_box.h"
#include "ui/view/navigation/framing.h"

#include <QUndoStack>

namespace polhode::ui {

/// Every function runs in a world of three dimensions, and again in a planar one.
class CreationTest : public QObject {
    Q_OBJECT

    /// A mouse is on whole pixels, and two of them span about this (m).
    static constexpr double twoPixels = 0.005;

    ViewRig rig_;
    ToolBox tools_{rig_.document, rig_.view};
    const Vec3 left_{-0.15, 0, 0.1};
    const Vec3 right_{0.15, 0, 0.1};

    const Scene& scene() const { return rig_.document.scene(); }
    const Body& newest() const { return scene().bodies.back(); }
    int undoSteps() const { return rig_.document.undoStack().count(); }
    void choose(const QString& name) { tools_.findChild<QAction*>("tool-" + name)->trigger(); }

    void drag(const Vec3& from, const Vec3& to, Qt::KeyboardModifiers modifiers = {}) const {
        rig_.drag(rig_.at(from), rig_.at(to), Qt::LeftButton, modifiers);
    }

    void clickOut(const std::vector<Vec2>& points) const {
        for (const Vec2& point : points) {
            rig_.click(rig_.at({point.x(), 0, point.y()}));
        }
    }

    Vec3 positionAt(double time, Id id) const {
        const Frame frame = Simulation(scene()).sample(time);
        return findById(frame.bodies, id)->pose.position;
    }

private Q_SLOTS:
    void initTestCase_data() {
        QTest::addColumn<bool>("planar");
        QTest::newRow("3D") << false;
        QTest::newRow("planar") << true;
    }

    void initTestCase() { QVERIFY(rig_.show()); }

    void init() {
        QFETCH_GLOBAL(bool, planar);
        Scene start = sceneWith({ballAt(firstId, 0, {}), ballAt(secondId, 0, {})});
        start.bodies[1].pose.position = left_;
        start.bodies[2].pose.position = right_;
        start.world.planar = planar;
        const CameraSettings camera{.target = {0, 0, 0.1}};
        start.view.camera = planar ? flatOn(camera) : camera;
        QVERIFY(rig_.open(start));
    }

    void aRodHangsABodyFromTheAirAboveIt() {
        const Vec3 hook(-0.15, 0, 0.3);
        rig_.key(Qt::Key_7);
        rig_.drag(rig_.at(hook), rig_.at(left_) + QPoint(4, -3));
        QCOMPARE(scene().joints.size(), 1U);
        const Joint& rod = scene().joints[0];
        QVERIFY(rod.is<Rod>() && rod.a == firstId && rod.b == Id::World);
        QVERIFY(rod.anchorA.isZero());
        VERIFY_NEAR((*rod.anchorB - hook).norm(), 0, twoPixels);
        VERIFY_NEAR(positionAt(0.5, firstId).z(), left_.z(), 1e-3);
        QCOMPARE(rig_.document.selection().ids(), std::vector{rod.id});
    }

    void anEndAwayFromTheCentreStaysWhereItWasDropped() {
        choose("rope");
        const QPoint edge = rig_.at(right_ + Vec3(0.035, 0, 0));
        rig_.drag(rig_.at(left_), edge);
        QCOMPARE(scene().joints.size(), 1U);
        QCOMPARE(scene().joints[0].b, secondId);
        QVERIFY((rig_.at(right_ + *scene().joints[0].anchorB) - edge).manhattanLength() <= 1);
    }

    void aSpringSagsByAFifthUnderItsLoad() {
        rig_.key(Qt::Key_6);
        drag(left_, left_ + Vec3(0, 0, 0.1), Qt::ControlModifier);
        QCOMPARE(scene().joints.size(), 1U);
        const Joint& spring = scene().joints[0];
        VERIFY_NEAR((*spring.anchorB - left_ - Vec3(0, 0, 0.1)).norm(), 0, 1e-12);
        const double mass = massProperties(scene().bodies[1]).mass;
        VERIFY_NEAR(mass * 9.81 / std::get<Spring>(spring.type).stiffness, 0.02, 0.001);
        const double halfPeriod = pi * std::sqrt(mass / std::get<Spring>(spring.type).stiffness);
        VERIFY_NEAR(positionAt(halfPeriod, firstId).z(), left_.z() - 0.04, 0.002);
    }

    void aJointNeedsABodyThatMoves() {
        rig_.key(Qt::Key_7);
        drag({0, 0, 0.2}, {0.1, 0, 0.3});
        rig_.click(rig_.at(left_));
        choose("force");
        drag({0, 0, 0.2}, {0.1, 0, 0.3});
        QCOMPARE(undoSteps(), 0);
    }

    void aPulleyBalancesEqualBodies() {
        choose("pulley");
        drag(left_, right_);
        QCOMPARE(scene().joints.size(), 1U);
        VERIFY_NEAR((positionAt(0.5, firstId) - left_).norm(), 0, 1e-6);
    }

    void aHingeSwingsAboutTheFixedEnd() {
        const Vec3 pivot(-0.1, 0, 0.25);
        choose("hinge");
        drag(left_, pivot);
        const Vec3 swung = positionAt(0.2, firstId);
        VERIFY_NEAR((swung - pivot).norm(), (left_ - pivot).norm(), twoPixels);
        VERIFY_NEAR(swung.y(), 0, 1e-9);
        QVERIFY(swung.x() > left_.x() + 0.03);
    }

    void aClickPinsABody() {
        choose("weld");
        rig_.click(rig_.at(left_));
        VERIFY_NEAR((positionAt(0.3, firstId) - left_).norm(), 0, 1e-6);
    }

    void aSliderRunsAlongTheDrag() {
        choose("slider");
        drag(left_, left_ + Vec3(0.1, 0, 0.1), Qt::ControlModifier);
        const double fall = 9.81 * 0.1 * 0.1 / 4;
        VERIFY_NEAR((positionAt(0.1, firstId) - left_ + Vec3(fall, 0, fall)).norm(), 0, 1e-6);
    }

    void aForceActsAlongTheDrag() {
        choose("force");
        drag(left_, left_ + Vec3(0, 0, 0.2), Qt::ControlModifier);
        QCOMPARE(scene().forces.size(), 1U);
        const Force& force = scene().forces[0];
        QVERIFY(force.body == firstId && !force.point);
        QVERIFY(force.force.normalized().isApprox(Vec3::UnitZ()));
    }

    void aSegmentRisesFromTheFloor() {
        rig_.key(Qt::Key_5);
        drag({0.1, 0, 0.3}, {0, 0, 0});
        const auto& segment = std::get<Segment>(newest().shape);
        VERIFY_NEAR((newest().pose.toWorld(segment.from) - Vec3(0.1, 0, 0.3)).norm(), 0, twoPixels);
        VERIFY_NEAR(newest().pose.toWorld(segment.to).norm(), 0, twoPixels);
    }

    void aRampHasTheDraggedSlopeAndBearsWhatIsPutOnIt() {
        rig_.document.edit("Clear", [](Scene& edited) { edited.bodies.resize(1); });
        QVERIFY(rig_.settle());
        const Vec3 uphill(std::cos(pi / 12), 0, std::sin(pi / 12));
        choose("ramp");
        drag(Vec3::Zero(), 0.3 * uphill, Qt::ControlModifier);
        const Vec2 top = std::get<Prism>(newest().shape).outline.back();
        QVERIFY((newest().pose.orientation * Vec3(top.x(), 0, top.y())).isApprox(0.3 * uphill));
        QVERIFY(rig_.settle());
        rig_.key(Qt::Key_2);
        rig_.click(rig_.at(0.2 * uphill));
        QCOMPARE(scene().bodies.size(), 3U);
        QVERIFY((newest().pose.orientation * Vec3::UnitX()).isApprox(uphill));
        VERIFY_NEAR((positionAt(0.5, newest().id) - newest().pose.position).norm(), 0, 1e-5);
    }

    void aPendulumSwingsClearOfTheFloor() {
        choose("pendulum");
        drag({0, 0, 0.15}, {0.3, 0, 0.1});
        QCOMPARE(scene().joints.size(), 1U);
        const Joint& rod = scene().joints[0];
        QCOMPARE(rod.a, newest().id);
        QVERIFY(rod.anchorB->z() - AsPlaced(scene()).length(rod) >
                std::get<Sphere>(newest().shape).radius);
    }

    void clickedShapesRestOnTheFloor() {
        for (const char* name : {"capsule", "cone", "ellipsoid"}) {
            choose(name);
            rig_.click(rig_.at(Vec3::Zero()));
            QCOMPARE(newest().name, std::string(name));
            VERIFY_NEAR(boundsOf(newest().shape, newest().pose).min().z(), 0, 1e-9);
            rig_.document.undoStack().undo();
            QVERIFY(rig_.settle());
        }
    }

    void aClickOnTheFirstPointEndsAPolygon() {
        choose("polygon");
        clickOut({{0, 0}, {0.08, 0}, {0.08, 0.2}, {0, 0.1}});
        QCOMPARE(undoSteps(), 0);
        clickOut({{0, 0}});
        QCOMPARE(undoSteps(), 1);
        VERIFY_NEAR(std::abs(signedArea(std::get<Prism>(newest().shape).outline)), 0.012, 0.001);
        QVERIFY(boundsOf(newest().shape, newest().pose).min().z() > -1e-12);
    }

    void aCrossedOutlineStaysOpenToBeMended() {
        choose("polygon");
        clickOut({{0, 0}, {0.08, 0}, {0, 0.2}, {0.1, 0.25}});
        rig_.key(Qt::Key_Return);
        QCOMPARE(undoSteps(), 0);
        rig_.key(Qt::Key_Backspace);
        rig_.key(Qt::Key_Return);
        QCOMPARE(undoSteps(), 1);
        QCOMPARE(std::get<Prism>(newest().shape).outline.size(), 3U);
    }

    void aLatheIsClosedOnItsAxisFromEitherSide() {
        choose("lathe");
        clickOut({{0, 0}, {-0.08, 0}, {-0.08, 0.2}});
        rig_.key(Qt::Key_Return);
        QCOMPARE(undoSteps(), 1);
        VERIFY_NEAR(massProperties(newest()).mass, 1000 * pi * 0.08 * 0.08 * 0.2, 0.3);
    }

    void escapeOrAnotherToolDropsAnOutline() {
        for (const Qt::Key key : {Qt::Key_Escape, Qt::Key_Q}) {
            choose("polygon");
            clickOut({{0, 0}, {0.08, 0}, {0.08, 0.2}});
            rig_.key(key);
            rig_.key(Qt::Key_Return);
            QCOMPARE(undoSteps(), 0);
        }
    }

    void everyDragIsPreviewedCancelledByEscapeAndOneUndoStep() {
        const Scene before = scene();
        const QPoint from = rig_.at(left_);
        const QPoint to = rig_.at({0, 0, 0.25});
        for (QAction* tool : tools_.addActions()) {
            const QByteArray name = tool->objectName().toUtf8();
            tool->trigger();
            if (name == "tool-row") {
                rig_.document.selection().set({firstId});
            }
            const QImage plain = rig_.view.grabFramebuffer();
            QTest::mousePress(rig_.view.surface(), Qt::LeftButton, {}, from);
            QTest::mouseMove(rig_.view.surface(), to);
            QVERIFY2(rig_.view.grabFramebuffer() != plain, name);
            rig_.key(Qt::Key_Escape);
            QTest::mouseRelease(rig_.view.surface(), Qt::LeftButton, {}, to);
            QVERIFY2(scene() == before, name);

            rig_.drag(from, name == "tool-gear" ? rig_.at(right_) : to);
            if (name == "tool-polygon" || name == "tool-lathe" || name == "tool-ribbon") {
                rig_.click({from.x(), to.y() - 20});
                rig_.key(Qt::Key_Return);
            }
            QVERIFY2(scene() != before, name);
            rig_.document.undoStack().undo();
            QVERIFY2(scene() == before, name);
            QVERIFY(rig_.settle());
        }
    }
};

POLHODE_TEST(CreationTest);

} // namespace polhode::ui

#include "creation_test.moc"
