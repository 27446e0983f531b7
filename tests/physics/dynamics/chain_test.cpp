#include "physics/run/simulation/simulation.h"
#include "tests/support/crowds.h"
#include "tests/support/test.h"

namespace polhode::test {

/// The path for long chains against RATTLE, which shares none of its equations.
class ChainTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void agreesWithRattleHangingOrFree() {
        for (unsigned seed = 0; seed < 4; ++seed) {
            Dice dice(seed);
            Scene scene = chain(9);
            for (Body& body : scene.bodies) {
                body.rigidbody->mass = dice.between(0.5, 2);
                body.rigidbody->velocity = dice.vector(-1, 1);
                body.rigidbody->angularVelocity = dice.vector(-3, 3);
            }
            if (seed % 2 == 1) {
                scene.joints.erase(scene.joints.begin());
            }
            std::ranges::rotate(scene.bodies, scene.bodies.begin() + seed);
            const Frame quick = Simulation(scene).sample(0.4005);
            const Frame reference = Simulation(byRattle(scene, scene.bodies[0].id)).sample(0.4005);
            QVERIFY(quick.bodies != reference.bodies);
            for (std::size_t i = 0; i < quick.bodies.size(); ++i) {
                VERIFY_NEAR(
                    (quick.bodies[i].centerOfMass - reference.bodies[i].centerOfMass).norm(), 0,
                    2e-5);
            }
            VERIFY_NEAR(quick.joints[1].force, reference.joints[1].force, 0.05);
            VERIFY_NEAR(quick.world.residual(), 0, 1e-4);
        }
    }

    void aWhipKeepsItsEnergy() {
        const WorldSample end = Simulation(chain(30)).sample(3).world;
        QCOMPARE(end.ledger.lost(), 0.0);
        VERIFY_NEAR(end.residual(), 0, 1e-4 * end.kinetic);
    }
};

POLHODE_TEST(ChainTest);

} // namespace polhode::test

#include "chain_test.moc"
