#include "physics/run/simulation/simulation.h"
#include "tests/support/scenes.h"
#include "tests/support/test.h"

namespace polhode {

class LedgerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void thrownBodiesKeepTheBooksAndStayOnTheGround() {
        test::Dice dice(3);
        for (int trial = 0; trial < 32; ++trial) {
            const Vec3 size = dice.vector(0.01, 0.04);
            const std::array<Shape, 4> shapes{Sphere{size.x()}, Box{2 * size}, Ellipsoid{size},
                                              Cylinder{size.x(), 2 * size.y()}};
            const Material material{.friction = dice.between(0, 2.5),
                                    .restitution = dice.between(0, 0.8)};
            Scene scene;
            scene.world.airDensity = 1.2;
            scene.world.wind = dice.vector(-2, 2);
            test::addScenery(scene,
                             trial % 8 < 4 ? Shape(Plane{}) : Bowl{.radius = 0.5, .depth = 0.3},
                             Vec3::Zero(), material);
            Body& body = test::addBody(scene, shapes[trial % 4], {0.05, 0, 0.12}, material);
            body.pose.orientation = dice.orientation();
            body.rigidbody->velocity = dice.vector(-0.5, 0.5);
            body.rigidbody->angularVelocity = dice.vector(-20, 20);
            Simulation simulation(scene);
            const double scale = simulation.frame().world.total();
            for (int k = 1; k <= 40; ++k) {
                const WorldSample world = simulation.sample(k / 20.0).world;
                VERIFY_NEAR(world.residual() / scale, 0, 3e-4);
                QVERIFY(world.penetration < 2e-6);
            }
        }
    }

    void aCoinThatRattlesRoundItsRimKeepsTheBooks() {
        Scene scene;
        const Material material{.friction = 0.2, .restitution = 0};
        test::addScenery(scene, Plane{}, Vec3::Zero(), material);
        Body& coin = test::addBody(scene, Cylinder{0.031, 0.034}, {0.05, 0, 0.12}, material);
        coin.pose.orientation = Quat(0.2771, 0.0427, -0.4052, 0.7986).normalized();
        coin.rigidbody->velocity = {-0.443, 0.191, 0.493};
        coin.rigidbody->angularVelocity = {-1.249, 4.048, 1.696};
        VERIFY_NEAR(Simulation(scene).sample(1).world.residual(), 0, 2e-5);
    }

    void aConveyorDoesTwiceTheWorkThatTheBoxKeeps() {
        Scene scene;
        Body& belt = test::addBody(scene, Plane{}, Vec3::Zero());
        belt.rigidbody = {.motion = Motion::Kinematic, .velocity = {2, 0, 0}};
        test::addBody(scene, Box{{0.2, 0.2, 0.05}}, {0, 0, 0.025}).rigidbody->mass = 3;
        const WorldSample world = Simulation(scene).sample(1).world;
        VERIFY_NEAR(world.kinetic, 6, 1e-7);
        VERIFY_NEAR(world.ledger.friction(), 6, 1e-5);
        VERIFY_NEAR(world.ledger.drive(), 12, 1e-5);
    }

    void aBodyThatStartsInTheFloorIsEasedOutWithoutSpeed() {
        Scene scene;
        test::addScenery(scene, Plane{});
        test::addBody(scene, Sphere{0.1}, {0, 0, 0.02}).rigidbody->mass = 1;
        Simulation simulation(scene);
        QCOMPARE(simulation.overlapWarnings().size(), 1U);
        for (int k = 1; k <= 100; ++k) {
            VERIFY_NEAR(simulation.sample(k / 100.0).world.kinetic, 0, 1e-12);
        }
        const Frame end = simulation.frame();
        VERIFY_NEAR(end.bodies[1].pose.position.z(), 0.1, 2e-6);
        VERIFY_NEAR(end.world.ledger.hand(), 9.81 * 0.08, 1e-4);
        VERIFY_NEAR(end.world.residual(), 0, 1e-9);
    }

    void fineAccuracyShrinksTheError() {
        Scene scene;
        test::addScenery(scene, Plane{});
        test::addTop(scene, 300, 0.3).position.z() = 0.002 * (1 - std::cos(0.3));
        const double standard = Simulation(scene).sample(0.5).world.residual();
        scene.world.accuracy = Accuracy::Fine;
        QVERIFY(std::abs(Simulation(scene).sample(0.5).world.residual()) < std::abs(standard) / 4);
    }
};

POLHODE_TEST(LedgerTest);

} // namespace polhode

#include "ledger_test.moc"
