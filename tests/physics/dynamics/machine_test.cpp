#include "physics/core/error.h"
#include "physics/scene/things.h"
#include "tests/support/test.h"
#include "tests/support/written_scenes.h"

namespace polhode {

/// Gears, tracks, springs on axes, and joints that break.
class MachineTest : public QObject {
    Q_OBJECT

    static std::string circleText(int points) {
        std::string text;
        for (int i = 0; i < points; ++i) {
            text += fmt::format("{}[{}, 0, {}]", i > 0 ? ", " : "", std::sin(2 * pi * i / points),
                                -std::cos(2 * pi * i / points));
        }
        return text;
    }

    static Scene underGravity(const Scene& scene) {
        return test::with(scene, {"world.gravity.z=-10"});
    }

private Q_SLOTS:
    void gearsOnAFreeCarrierKeepTheirRatioAndTheAngularMomentum() {
        const std::string inertia = R"("inertia": [0.01, 0.01, 0.01])";
        const Scene scene = test::inSpace(
            test::ballText("frame", "0, 0, 0", inertia) + ',' +
                test::ballText("a", "0.1, 0, 0", inertia) + ',' +
                test::ballText("b", "0, 0.2, 0.1", inertia),
            R"("joints": [{"name": "mesh", "type": "gear", "a": "first", "b": "second", "ratio": -2.5},
            {"name": "first", "type": "hinge", "a": "a", "b": "frame", "stiffness": 1, "rest": 8},
            {"name": "second", "type": "hinge", "a": "frame", "b": "b", "anchor_a": [0, 0.2, 0.1], "axis": [1, 0, 0]}])");
        for (const auto& [accuracy, within] : {std::pair("standard", 1e-4), {"fast", 0.05}}) {
            const Frame frame =
                Simulation(test::with(scene, {std::string("world.accuracy=") + accuracy}))
                    .sample(0.6);
            QVERIFY(test::read(frame, "first.angle") > 2 * pi);
            VERIFY_NEAR(test::read(frame, "second.angle"), -2.5 * test::read(frame, "first.angle"),
                        within);
            VERIFY_NEAR(frame.world.angularMomentum.norm(), 0, within);
            VERIFY_NEAR(frame.world.residual() / 32, 0, within);
        }
        Scene less = scene;
        removeThings(less, {scene.bodies[1].id});
        QCOMPARE(less.joints.size(), 1U);
    }

    void aGearNeedsAxles() {
        QVERIFY_THROWS_EXCEPTION(
            InputError,
            test::inSpace(
                test::ballText("a") + ',' + test::ballText("b"),
                R"("joints": [{"name": "g", "type": "gear", "a": "a", "b": "b", "ratio": 1}])"));
    }

    void aCarOnALoopCountsItsTurningInItsEnergy() {
        // With I = m r^2, half its kinetic energy is in turning: v^2 = v0^2 - g h.
        const Scene scene = underGravity(test::inSpace(
            test::ballText(
                "car", "0, 0, -1",
                R"("inertia": [1, 1, 1], "velocity": [6, 0, 0], "angular_velocity": [0, -6, 0])"),
            R"("joints": [{"name": "loop", "type": "track", "a": "car", "closed": true, "turns": true, "path": [)" +
                circleText(72) + "]}]"));
        Simulation run(scene);
        for (int i = 1; i <= 10; ++i) {
            const Frame frame = run.sample(0.3 * i);
            const BodySample& car = frame.bodies[0];
            VERIFY_NEAR(car.velocity.squaredNorm(), 36 - 10 * (car.centerOfMass.z() + 1), 0.02);
            VERIFY_NEAR((car.pose.orientation * Vec3::UnitZ() + car.centerOfMass).norm(), 0, 1e-3);
            VERIFY_NEAR(std::sin(test::read(frame, "loop.travel")), car.centerOfMass.x(), 1e-4);
            VERIFY_NEAR(frame.world.residual(), 0, 1e-3);
        }
        QVERIFY(test::read(run.frame(), "loop.travel") > 4 * pi);
    }

    void aCarKeepsItsEnergyOnATwistedTrack() {
        Simulation run(underGravity(test::inSpace(
            test::ballText("car", "0, 0, 1", R"("inertia": [0.1, 0.2, 0.25])"),
            R"("joints": [{"name": "t", "type": "track", "a": "car", "closed": true, "turns": true,
            "path": [[0, 0, 1], [1, 0.5, 0.3], [1, 1.5, 0], [0, 1, 0.4], [-1, 1, -0.2], [-1, -0.5, 1.2]]}])")));
        const Frame frame = run.sample(4);
        QVERIFY(std::abs(test::read(frame, "t.travel")) > 0.05);
        VERIFY_NEAR(frame.world.residual(), 0, 1e-3);
        VERIFY_NEAR((frame.joints[0].anchorA - frame.joints[0].anchorB).norm(), 0, 1e-5);
    }

    void frictionOnATrackIsCoulombs() {
        const Scene slope = underGravity(test::inSpace(
            test::ballText("a"),
            R"("joints": [{"name": "t", "type": "track", "a": "a", "friction": 0.5, "path": [[0, 0, 0], [8, 0, -6]]}])"));
        const Frame frame = Simulation(slope).sample(1);
        VERIFY_NEAR(test::read(frame, "a.speed"), 10 * (0.6 - 0.5 * 0.8), 5e-3);
        VERIFY_NEAR(frame.world.ledger.friction(), 4 * test::read(frame, "t.travel"), 1e-3);
        VERIFY_NEAR(
            test::read(Simulation(test::with(slope, {"t.friction=0.8"})).sample(1), "t.travel"), 0,
            1e-4);
    }

    void anEndStopsABodyOrLetsItFly() {
        const Scene level = underGravity(test::inSpace(
            test::ballText("a", "0, 0, 0", R"("velocity": [2, 0, 0])"),
            R"("joints": [{"name": "t", "type": "track", "a": "a", "path": [[0, 0, 0], [1, 0, 0]]}])"));
        const Frame stopped = Simulation(level).sample(1);
        VERIFY_NEAR(test::read(stopped, "a.position.x"), 1, 1e-6);
        VERIFY_NEAR(stopped.world.ledger.impact(), 2, 1e-6);
        const Frame flown = Simulation(test::with(level, {"t.ends=fly"})).sample(1);
        VERIFY_NEAR(test::read(flown, "a.velocity.z"), -5, 0.011);
        VERIFY_NEAR(flown.world.residual(), 0, 1e-6);
    }

    void aBodyFollowsAnEditOfItsTrack() {
        const Scene scene = test::inSpace(
            test::ballText("a"),
            R"("joints": [{"name": "t", "type": "track", "a": "a", "path": [[0, 0, 0], [1, 0, 0]]}])");
        VERIFY_NEAR(
            test::with(scene, {"t.path=[[-1, 0, 0.2], [1, 0, 0.2]]"}).bodies[0].pose.position.z(),
            0.2, 1e-12);
    }

    void aJerkSnapsARopeThatHoldsTheSameLoadAtRest() {
        const Scene hung = underGravity(test::inSpace(
            test::ballText("a", "0, 0, -1"),
            R"("joints": [{"name": "r", "type": "rope", "a": "a", "length": 1, "strength": 30}])"));
        QVERIFY(!Simulation(hung).sample(1).joints[0].isBroken);
        const Frame dropped = Simulation(test::with(hung, {"a.position.z=-0.5"})).sample(1);
        QVERIFY(dropped.joints[0].isBroken && dropped.joints[0].force == 0);
        VERIFY_NEAR(test::read(dropped, "a.velocity.z"), -10, 1e-6);
        QVERIFY(startingFrom(dropped, *dropped.scene).joints.empty());
    }

    void aSpringThatBreaksLosesItsEnergyAndStaysBroken() {
        const Scene scene = test::inSpace(
            test::ballText("a", "0, 0, 0", R"("velocity": [0, 0, 2])"),
            R"("joints": [{"name": "s", "type": "slider", "a": "a", "stiffness": 100, "strength": 10}])");
        Simulation run(scene);
        run.sample(0.5);
        run.apply(
            ReplaceScene{std::make_shared<const Scene>(test::with(scene, {"s.stiffness=200"}))});
        const Frame frame = run.sample(1);
        VERIFY_NEAR(frame.world.ledger.impact(), 0.5, 0.02);
        VERIFY_NEAR(test::read(frame, "a.speed"), std::sqrt(3), 0.01);
        VERIFY_NEAR(frame.world.residual(), 0, 1e-4);
    }
};

POLHODE_TEST(MachineTest);

} // namespace polhode

#include "machine_test.moc"
