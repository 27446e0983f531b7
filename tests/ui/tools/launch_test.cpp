#include "physics/geometry/bowl_surface.h"
#include "physics/scene/match/stadiums.h"
#include "tests/support/test.h"
#include "tests/ui/view/view_rig.h"
#include "ui/document/editing/clipboard_scene.h"
#include "ui/tools/tool_box.h"
#include "ui/tools/transform/manipulation.h"

#include <QComboBox>
#include <QToolBar>

namespace polhode::ui {

class LaunchTest : public QObject {
    Q_OBJECT

    static constexpr double touching = 1e-8;

    ViewRig rig_;
    ToolBox tools_{rig_.document, rig_.view};

    const Scene& scene() const { return rig_.document.scene(); }

    /// Of the newest top's ball tip over the newest body, a bowl.
    double gap() const {
        const Body& stadium = scene().bodies.back();
        const Vec3 ball =
            stadium.pose.toLocal(launchPose(scene().tops.back()).toWorld({0, 0, 0.002}));
        const Vec2 place(ball.head<2>().norm(), ball.z());
        const auto foot = BowlSurface(std::get<Bowl>(stadium.shape)).nearest(place);
        return (place - foot.point).dot(foot.normal) - 0.002;
    }

    bool launchOnTheSlope() {
        if (!rig_.open(
                sceneWith({{.id = firstId, .name = "a", .shape = stadiumPresets()[0].bowl}}))) {
            return false;
        }
        rig_.key(Qt::Key_4);
        rig_.drag(rig_.at({-0.08, 0.08, 0.02}), rig_.at({-0.03, 0.13, 0.02}));
        return rig_.settle() && scene().tops.size() == 1;
    }

private Q_SLOTS:
    void initTestCase() { QVERIFY(rig_.show()); }

    void aClickAddsTheChosenStadiumUnderTheTops() {
        QVERIFY(
            rig_.open(sceneWith({}, {{.id = firstId, .name = "top", .position = {0.07, 0, 0}}})));
        QToolBar bar;
        bar.addActions(tools_.options());
        tools_.findChild<QAction*>("tool-stadium")->trigger();
        QTest::keyClick(bar.findChild<QComboBox*>("new stadium"), Qt::Key_Down);
        rig_.click(rig_.at({0, 0, 0}));
        QVERIFY(scene().bodies.back().shape == Shape(stadiumPresets()[1].bowl));
        QVERIFY(scene().bodies.back().material == stadiumPresets()[1].material);
        VERIFY_NEAR(gap(), 0, touching);
    }

    void aClickAnywhereInTheBowlSelectsIt() {
        Scene arena = sceneWith({{.id = firstId, .name = "a", .shape = stadiumPresets()[0].bowl}});
        arena.bodies[0].pose.position.z() = -0.002;
        arena.view.camera = {.target = {0, 0, 0.02}, .distance = 0.68, .elevation = 0.9};
        QVERIFY(rig_.open(arena));
        for (int i = -14; i <= 14; ++i) {
            const double x = 0.01 * i;
            rig_.document.selection().set({});
            rig_.click(rig_.at({x, 0.01, square(x) / 0.64}));
            QCOMPARE(rig_.document.selection().ids(), std::vector{firstId});
        }
    }

    void aDragOnASlopeLaunchesAlongIt() {
        QVERIFY(launchOnTheSlope());
        VERIFY_NEAR(gap(), 0, touching);
        const Vec3 velocity = scene().tops[0].velocity;
        VERIFY_NEAR((velocity - Vec3(0.2, 0.2, 0)).norm(), 0, 0.03);
    }

    void movedTurnedAndCopiedTopsStand() {
        QVERIFY(launchOnTheSlope());
        rig_.key(Qt::Key_W);
        const Vec3 start = scene().tops[0].position;
        rig_.drag(rig_.at(start + Vec3(-0.015, -0.01, 0.03)), rig_.at({-0.1, -0.02, 0.045}));
        QVERIFY(rig_.settle());
        QVERIFY((scene().tops[0].position - start).norm() > 0.02);
        VERIFY_NEAR(gap(), 0, touching);

        Manipulation turning(rig_.document, "Turn");
        turning.turn(turnAbout(Vec3::UnitX(), 0.2), scene().tops[0].position + Vec3(0, 0, 0.02));
        turning.finish();
        QVERIFY(rig_.settle());
        VERIFY_NEAR(gap(), 0, touching);

        pasteScene(rig_.document, copyOfSelection(rig_.document), "Duplicate");
        QVERIFY(scene().tops.at(1).position.z() < scene().tops[0].position.z() - 0.004);
        VERIFY_NEAR(gap(), 0, touching);
    }
};

POLHODE_TEST(LaunchTest);

} // namespace polhode::ui

#include "launch_test.moc"
