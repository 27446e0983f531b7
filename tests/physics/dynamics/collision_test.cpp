#include "physics/run/simulation/simulation.h"
#include "tests/support/random_shapes.h"
#include "tests/support/test.h"

namespace polhode {

/// Every kind of solid against every other, in empty space.
class CollisionTest : public QObject {
    Q_OBJECT

    static constexpr std::size_t pairs = test::solidKinds * test::solidKinds;

    static Scene encounter(std::size_t number) {
        test::Dice dice(static_cast<unsigned>(number));
        Scene scene;
        scene.world.gravity.setZero();
        for (const double side : {-1, 1}) {
            const Shape shape =
                test::randomSolid(side < 0 ? number : number / test::solidKinds, dice);
            Body& body =
                test::addBody(scene, shape, {0.075 * side, 0, 0},
                              {.friction = dice.between(0, 1), .restitution = dice.between(0, 1)});
            body.pose.orientation = dice.orientation();
            body.rigidbody->velocity = Vec3(-side, 0, 0) + dice.vector(-0.03, 0.03);
            body.rigidbody->angularVelocity = dice.vector(-10, 10);
        }
        return scene;
    }

    /// Just after the first impact.
    static Frame afterImpact(const Scene& scene) {
        Simulation simulation(scene);
        while (simulation.time() < 0.2 && simulation.frame().world.ledger.lost() == 0) {
            simulation.step();
        }
        return simulation.frame();
    }

private Q_SLOTS:
    void keepsMomentaAndAddsNoEnergy() {
        for (std::size_t number = 0; number < pairs; ++number) {
            Simulation simulation(encounter(number));
            const WorldSample start = simulation.frame().world;
            WorldSample world = start;
            while (simulation.time() < 0.2) {
                simulation.step();
                const WorldSample last = std::exchange(world, simulation.frame().world);
                QVERIFY2(world.total() <= last.total() + 1e-5 * start.total(),
                         QByteArray::number(qulonglong{number}));
                QVERIFY2(world.penetration < 1e-5, QByteArray::number(qulonglong{number}));
            }
            QVERIFY2(world.ledger.lost() > 0, QByteArray::number(qulonglong{number}));
            VERIFY_NEAR((world.momentum - start.momentum).norm(), 0, 1e-12);
            VERIFY_NEAR((world.angularMomentum - start.angularMomentum).norm(), 0, 1e-6);
            VERIFY_NEAR(world.residual() / start.total(), 0, 5e-4);
        }
    }

    void turnsAndMovesWithTheWholeScene() {
        test::Dice dice(7);
        for (std::size_t number = 0; number < pairs; ++number) {
            Scene scene = encounter(number);
            const Frame plain = afterImpact(scene);
            const Pose change{dice.vector(-10, 10), dice.orientation()};
            for (Body& body : scene.bodies) {
                body.pose = change * body.pose;
                body.rigidbody->velocity = change.orientation * body.rigidbody->velocity;
                body.rigidbody->angularVelocity =
                    change.orientation * body.rigidbody->angularVelocity;
            }
            const Frame moved = Simulation(scene).sample(plain.time);
            for (std::size_t i = 0; i < 2; ++i) {
                VERIFY_NEAR(
                    (moved.bodies[i].velocity - change.orientation * plain.bodies[i].velocity)
                        .norm(),
                    0, 1e-3);
                VERIFY_NEAR(
                    (moved.bodies[i].centerOfMass - change.toWorld(plain.bodies[i].centerOfMass))
                        .norm(),
                    0, 1e-6);
            }
        }
    }

    void doesNotDependOnTheOrderOfTheBodies() {
        for (std::size_t number = 0; number < pairs; ++number) {
            Scene scene = encounter(number);
            const Frame listed = afterImpact(scene);
            std::swap(scene.bodies[0], scene.bodies[1]);
            const Frame swapped = Simulation(scene).sample(listed.time);
            for (std::size_t i = 0; i < 2; ++i) {
                VERIFY_NEAR((swapped.bodies[1 - i].velocity - listed.bodies[i].velocity).norm(), 0,
                            1e-3);
            }
        }
    }

    void aBallThatMeetsTwoAtOnceTreatsThemAlike() {
        Scene scene;
        scene.world.gravity.setZero();
        const Material smooth{.friction = 0, .restitution = 1};
        test::addBody(scene, Sphere{0.1}, {-0.5, 0, 0}, smooth).rigidbody->velocity = {1, 0, 0};
        test::addBody(scene, Sphere{0.1}, {0, 0.1, 0}, smooth);
        test::addBody(scene, Sphere{0.1}, {0, -0.1, 0}, smooth);
        const Frame frame = Simulation(scene).sample(1);
        VERIFY_NEAR((frame.bodies[0].velocity - Vec3(-0.2, 0, 0)).norm(), 0, 1e-6);
    }

    void aStruckBodyReachesTheNextWithinTheTick() {
        Scene scene;
        scene.world.gravity.setZero();
        for (int i = 0; i < 6; ++i) {
            test::addBody(scene, Sphere{0.002}, {0.005 * i, 0, 0},
                          {.friction = 0, .restitution = 1});
        }
        scene.bodies[0].rigidbody->velocity = {40, 0, 0};
        const Frame frame = Simulation(scene).sample(0.002);
        VERIFY_NEAR(frame.bodies[5].velocity.x(), 40, 1e-6);
        VERIFY_NEAR(frame.bodies[5].pose.position.x(), 0.025 + 0.08 - 0.005, 1e-6);
    }
};

POLHODE_TEST(CollisionTest);

} // namespace polhode

#include "collision_test.moc"
