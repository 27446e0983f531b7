#include "physics/core/error.h"
#include "physics/run/simulation/simulation.h"
#include "physics/scene/things.h"
#include "tests/support/deformables.h"
#include "tests/support/input_error.h"
#include "tests/support/scenes.h"
#include "tests/support/test.h"

namespace polhode {

class SimulationTest : public QObject {
    Q_OBJECT

    static Scene topAndBall() {
        Scene scene;
        scene.world.airDensity = 1.2;
        test::addScenery(scene, Plane{});
        test::addBody(scene, Sphere{0.02}, {1, 0, 0.3}).rigidbody->velocity = {0.3, 0, 0};
        test::addTop(scene, 600, 0.2).position.z() = 0.001;
        return scene;
    }

    static bool sameMotion(const Frame& a, const Frame& b) {
        return a.world == b.world &&
               std::ranges::equal(a.bodies, b.bodies, [](const auto& x, const auto& y) {
                   return x.pose == y.pose && x.velocity == y.velocity &&
                          x.angularMomentum == y.angularMomentum;
               });
    }

private Q_SLOTS:
    void aRunawayTumbleIsSeenAtOnce() {
        Scene scene;
        const Id id = test::addBody(scene, Box{{0.1, 0.07, 0.05}}, Vec3::Zero()).id;
        scene.forces.push_back(
            {.id = nextId(scene), .name = "twist", .body = id, .torque = {1e15, 1e14, 1e13}});
        QVERIFY_THROWS_EXCEPTION(DivergenceError, Simulation(scene).step());
    }

    void aCrowdInOnePlaceIsRefused() {
        Scene scene;
        for (int i = 0; i < 1500; ++i) {
            scene.bodies.push_back({.id = nextId(scene),
                                    .name = std::to_string(i),
                                    .shape = Sphere{1},
                                    .rigidbody = Rigidbody{}});
        }
        QCOMPARE(test::inputErrorOf([&] { Simulation{scene}; }),
                 "bodies: more than 1000000 pairs of things are near enough to touch at 0 s");
    }

    void samplingNeverChangesTheMotion() {
        Simulation watched(topAndBall());
        for (int k = 0; k < 148; ++k) {
            watched.sample(k / 148.0);
        }
        QVERIFY(sameMotion(watched.sample(1), Simulation(topAndBall()).sample(1)));
    }

    void aCopyGoesOnAsTheOriginalDoes() {
        Simulation original(topAndBall());
        original.sample(0.24);
        Simulation copy = original;
        QCOMPARE(copy.sample(0.8).bodies, original.sample(0.8).bodies);
    }

    void renamingDuringARunChangesNoBit() {
        Scene scene = topAndBall();
        Simulation edited(scene);
        edited.sample(0.5);
        scene.tops[0].name = "renamed";
        edited.apply(ReplaceScene{std::make_shared<const Scene>(scene)});
        QVERIFY(sameMotion(edited.sample(1), Simulation(scene).sample(1)));
    }

    void editsKeepTheMotionAndAreTheHandsWork() {
        Scene scene = topAndBall();
        Simulation simulation(scene);
        const Frame before = simulation.sample(0.1);
        scene.bodies[1].rigidbody->mass = 2 * before.bodies[1].mass;
        test::addBody(scene, Sphere{0.01}, {-1, 0, 1});
        simulation.apply(ReplaceScene{std::make_shared<const Scene>(scene)});
        simulation.apply(SetMotion{.id = scene.tops[0].id, .velocity = Vec3(0.1, 0, 0)});
        const Frame after = simulation.frame();
        QCOMPARE(after.bodies[1].velocity, before.bodies[1].velocity);
        VERIFY_NEAR(after.world.ledger.hand(), after.world.total() - before.world.total(), 1e-12);
        VERIFY_NEAR(simulation.sample(1).world.residual(), 0, 1e-5);
    }

    void forcesAreMeansSinceTheLastSample() {
        Scene scene;
        test::addScenery(scene, Plane{}, Vec3::Zero(), {.restitution = 0});
        test::addBody(scene, Sphere{0.1}, {0, 0, 0.5}, {.restitution = 0}).rigidbody->mass = 2;
        Simulation simulation(scene);
        VERIFY_NEAR(simulation.sample(0).bodies[1].acceleration.z(), -9.81, 1e-9);
        // It starts and ends at rest, so the floor has carried its weight on average.
        const BodySample landed = simulation.sample(1).bodies[1];
        VERIFY_NEAR(landed.normalForce, 2 * 9.81, 1e-6);
        VERIFY_NEAR(landed.acceleration.z(), 0, 1e-4);
    }

    void aDivergingRunNamesTheBodyAndKeepsItsLastState() {
        Scene scene;
        const Id id = test::addBody(scene, Sphere{0.1}, Vec3::Zero()).id;
        scene.forces.push_back({nextId(scene), "blast", id, Vec3(1e300, 0, 0)});
        scene.forces[0].from = 0.01;
        Simulation simulation(scene);
        try {
            simulation.sample(1);
            QFAIL("it did not diverge");
        } catch (const DivergenceError& error) {
            QCOMPARE(error.what(), "body: its motion diverged at 0.011 s");
        }
        QCOMPARE(simulation.tick(), 10);
    }

    void aBodyThatGainsMassFalls() {
        Scene scene;
        test::addBody(scene, Segment{Vec3::Zero(), Vec3::UnitX()}, Vec3::Zero());
        Simulation run(scene);
        QCOMPARE(run.sample(0.1).bodies[0].velocity.z(), 0);
        scene.bodies[0].shape = Sphere{0.1};
        run.apply(ReplaceScene{std::make_shared<const Scene>(scene)});
        VERIFY_NEAR(run.sample(0.2).bodies[0].velocity.z(), -0.981, 1e-9);
    }

    void aClothAddedOnAnotherIsDrawnWhereItIs() {
        Scene scene = test::flagInWind(6, true);
        Simulation run(scene);
        run.sample(0.01);
        SoftBody second = scene.softBodies[0];
        second.id = nextId(scene);
        second.name = "second";
        second.pose.position.y() += 1e-3;
        scene.softBodies.push_back(second);
        run.apply(ReplaceScene{std::make_shared<const Scene>(scene)});
        QVERIFY(run.frame().softBodies[1].centerOfMass.allFinite());
        QVERIFY(run.frame().softBodies[1].velocity.allFinite());
    }
};

POLHODE_TEST(SimulationTest);

} // namespace polhode

#include "simulation_test.moc"
