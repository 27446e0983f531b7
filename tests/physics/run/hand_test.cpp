#include "physics/run/simulation/simulation.h"
#include "physics/scene/things.h"
#include "tests/support/scenes.h"
#include "tests/support/test.h"

namespace polhode {

class HandTest : public QObject {
    Q_OBJECT

    static Scene boxOnFloor(Accuracy accuracy) {
        Scene scene;
        scene.world.accuracy = accuracy;
        test::addScenery(scene, Plane{});
        test::addBody(scene, Box{{0.1, 0.1, 0.1}}, {0, 0, 0.05}).rigidbody->mass = 2;
        return scene;
    }

    static Vec3 sumOf(const Frame& frame, ForceKind kind) {
        Vec3 sum = Vec3::Zero();
        for (const ForceSample& force : frame.forces) {
            sum += force.kind == kind ? force.force : Vec3::Zero();
        }
        return sum;
    }

private Q_SLOTS:
    void liftsASleepingBoxByItsCornerAndThrowsIt() {
        for (const Accuracy accuracy : {Accuracy::Standard, Accuracy::Fast}) {
            const Scene scene = boxOnFloor(accuracy);
            const Id box = scene.bodies[1].id;
            const Vec3 corner(0.05, 0.05, 0.05);
            Simulation simulation(scene);
            QCOMPARE(simulation.sample(3).world.sleepingBodies, 1);
            simulation.apply(Grab{box, corner, {0, 0, 0.5}});
            const Frame held = simulation.sample(7);
            VERIFY_NEAR((held.bodies[1].pose.toWorld(corner) - Vec3(0, 0, 0.5)).norm(), 0, 3e-3);
            VERIFY_NEAR(sumOf(held, ForceKind::Hand).z(), 2 * 9.81, 0.5);
            QVERIFY(held.world.ledger.hand() > 2 * 9.81 * 0.3);
            VERIFY_NEAR(held.world.residual(), 0, 0.02);
            for (int k = 1; k <= 100; ++k) {
                simulation.apply(Grab{box, corner, {0.02 * k, 0, 0.5}});
                simulation.sample(7 + 0.01 * k);
            }
            simulation.apply(LetGo{});
            const BodySample thrown = simulation.sample(8.1).bodies[1];
            VERIFY_NEAR(thrown.velocity.x(), 2, 0.2);
            VERIFY_NEAR(thrown.acceleration.z(), -9.81, 1e-6);
        }
    }

    void aPushIsInNewtonsAndItsWorkIsTheHands() {
        Scene scene = boxOnFloor(Accuracy::Standard);
        Simulation simulation(scene);
        simulation.apply(Push{scene.bodies[1].id, Vec3::Zero(), {12, 0, 0}});
        const Frame frame = simulation.sample(1);
        VERIFY_NEAR(frame.bodies[1].velocity.x(), 6 - 0.5 * 9.81, 1e-6);
        VERIFY_NEAR(frame.world.ledger.hand(), 12 * frame.bodies[1].pose.position.x(), 1e-5);
        VERIFY_NEAR(frame.world.residual(), 0, 1e-6);
    }

    void aCarriedTopKeepsItsSpin() {
        Scene scene;
        const Id top = test::addTop(scene, 800, 0).id;
        Simulation simulation(scene);
        simulation.apply(Grab{top, {0.02, 0, 0.031}, {0.05, 0, 0.1}});
        VERIFY_NEAR(simulation.sample(1).bodies[0].angularVelocity.norm(), 800, 10);
    }

    void theForcesOnABodyAddUpToItsAcceleration() {
        Scene scene = boxOnFloor(Accuracy::Standard);
        scene.world.gravity = {7, 0, -7};
        scene.world.airDensity = 1.2;
        scene.joints.push_back({nextId(scene), "spring", Spring{30}, scene.bodies[1].id});
        scene.joints[0].anchorB = Vec3(-1, 0, 0.05);

        Simulation simulation(scene);
        for (const double time : {0.0, 0.4, 5.0}) {
            const Frame frame = simulation.sample(time);
            Vec3 sum = 2 * (scene.world.gravity - frame.bodies[1].acceleration);
            for (const ForceSample& force : frame.forces) {
                sum += force.force;
            }
            VERIFY_NEAR(sum.norm(), 0, 1e-3);
            VERIFY_NEAR(sumOf(frame, ForceKind::Normal).z(), 14, 1e-3);
        }
    }
};

POLHODE_TEST(HandTest);

} // namespace polhode

#include "hand_test.moc"
