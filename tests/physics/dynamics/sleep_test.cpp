#include "physics/run/simulation/simulation.h"
#include "physics/scene/things.h"
#include "tests/support/crowds.h"
#include "tests/support/test.h"

namespace polhode::test {

class SleepTest : public QObject {
    Q_OBJECT

    static Scene inMode(Scene scene) {
        QFETCH_GLOBAL(const bool, approximate);
        scene.world.accuracy = approximate ? Accuracy::Fast : Accuracy::Standard;
        return scene;
    }

    static void edit(Simulation& run, Scene scene) {
        run.apply(ReplaceScene{std::make_shared<const Scene>(std::move(scene))});
    }

private Q_SLOTS:
    void initTestCase_data() {
        QTest::addColumn<bool>("approximate");
        QTest::newRow("exact") << false;
        QTest::newRow("approximate") << true;
    }

    void aCubeFallsWhenItsSupportIsDeleted() {
        Scene scene = inMode(tower(2, 0.1));
        Simulation run(scene);
        QCOMPARE(run.sample(5).world.sleepingBodies, 2);
        removeThings(scene, {scene.bodies[1].id});
        edit(run, scene);
        const BodySample cube = run.sample(5.136).bodies[1];
        const double speed = -cube.velocity.z();
        const double left =
            (std::sqrt(square(speed) + 2 * 9.81 * (cube.centerOfMass.z() - 0.05)) - speed) / 9.81;
        VERIFY_NEAR(0.136 + left, 0.1428, 2e-4);
        QVERIFY(run.sample(5.155).bodies[1].velocity.z() > 0);
        // The approximate step books nothing for the last 0.1 m/s of an impact.
        VERIFY_NEAR(run.frame().world.residual(), 0,
                    scene.world.accuracy == Accuracy::Fast ? 1e-2 : 1e-3);
    }

    void sleepersReportTheirForces() {
        Scene scene = inMode(tower(2, 0.1));
        Body& bob = addBody(scene, Box{Vec3::Constant(0.1)}, {1, 0, 1});
        addJoint(scene, Rod{}, bob.id).anchorB = Vec3(1, 0, 2);
        Simulation run(scene);
        run.sample(3);
        const Frame frame = run.sample(4.0005);
        QCOMPARE(frame.world.sleepingBodies, 3);
        QCOMPARE(frame.world.contacts, 2);
        VERIFY_NEAR(frame.bodies[0].normalForce, 2 * 9.81, 0.01);
        VERIFY_NEAR(frame.bodies[1].normalForce, 3 * 9.81, 0.01);
        VERIFY_NEAR(run.frame().bodies[0].normalForce, 2 * 9.81, 0.01);
        VERIFY_NEAR(frame.joints[0].force, 9.81, 0.01);
    }

    void wakesWhenTouchedOrPushed() {
        for (const Motion motion : {Motion::Dynamic, Motion::Kinematic}) {
            Scene scene = inMode(tower(1, 0.1));
            addBody(scene, Sphere{0.05}, {-3, 0, 0.05}).rigidbody = {
                .motion = motion, .velocity = {1, 0, 0}, .angularVelocity = {0, 20, 0}};
            Simulation run(scene);
            QCOMPARE(run.sample(2.8).world.sleepingBodies, 1);
            QVERIFY(run.sample(3.2).bodies[1].centerOfMass.x() > 5e-3);
        }
    }

    void wakesWhenItsSupportMovesButNotWhenRenamed() {
        Scene scene = inMode(tower(2, 0.1));
        Simulation run(scene);
        run.sample(3);
        scene.bodies[1].name = "other";
        addScenery(scene, Sphere{0.1}, {5, 0, 0});
        edit(run, scene);
        QCOMPARE(run.frame().world.sleepingBodies, 2);
        run.apply(SetMotion{.id = scene.bodies[0].id, .position = Vec3(0, 0, -1)});
        VERIFY_NEAR(run.sample(3.1).bodies[2].velocity.z(), -0.981, 0.01);
    }

    void slowMotionGoesOn() {
        Scene scene;
        scene.world.gravity.setZero();
        addBody(scene, Sphere{0.05}, Vec3::Zero()).rigidbody->velocity = {1e-9, 0, 0};
        const Id wheel = addBody(scene, Sphere{0.05}, {1, 0, 0}).id;
        addJoint(scene, Hinge{.motor = Motor{1e-8}}, wheel);
        const Id waiting = addBody(scene, Box{Vec3::Constant(0.1)}, {2, 0, 0}).id;
        scene.forces.push_back(
            {.id = nextId(scene), .body = waiting, .force = {0, 1, 0}, .from = 3});
        const Frame frame = Simulation(inMode(scene)).sample(4);
        VERIFY_NEAR(frame.bodies[0].centerOfMass.x(), 4e-9, 1e-12);
        VERIFY_NEAR(frame.joints[0].coordinate, 4e-8, 1e-10);
        VERIFY_NEAR(frame.bodies[2].velocity.y(), 1, 1e-6);
    }

    void aBalancedPencilFalls() {
        Scene scene;
        addScenery(scene, Plane{});
        addBody(scene, Capsule{0.01, 0.3}, {0, 0, 0.16}).pose.orientation =
            turnAbout(Vec3::UnitY(), 1e-10);
        QVERIFY(Simulation(inMode(scene)).sample(6).bodies[1].centerOfMass.z() < 0.1);
    }

    void canBeForbidden() {
        Simulation run(inMode(tower(1, 0.1)));
        QCOMPARE(run.sample(2).world.sleepingBodies, 1);
        run.forbidSleep();
        QCOMPARE(run.sample(4).world.sleepingBodies, 0);
    }
};

POLHODE_TEST(SleepTest);

} // namespace polhode::test

#include "sleep_test.moc"
