#include "physics/run/simulation/simulation.h"
#include "tests/support/scenes.h"
#include "tests/support/test.h"

namespace polhode {

/// The high-order path against RATTLE, which shares none of its equations.
class LoneTopTest : public QObject {
    Q_OBJECT

    static Scene randomTop(unsigned seed) {
        test::Dice dice(seed);
        Scene scene;
        // So that the hops at the start, which RATTLE takes in both runs, hide nothing.
        scene.world.accuracy = Accuracy::Fine;
        scene.world.airDensity = 1.2;
        scene.world.wind = dice.vector(-2, 2);
        const Shape ground = seed % 2 == 0 ? Shape(Plane{}) : Bowl{.radius = 0.3, .depth = 0.1};
        test::addScenery(scene, ground).pose.orientation = turnBy(dice.vector(-0.03, 0.03));
        // Draws are taken in turn, since compilers evaluate arguments in different orders.
        const double spin = dice.between(300, 900);
        Top& top = test::addTop(scene, spin, dice.between(0.15, 0.25));
        top.driver.tip = static_cast<Tip>(seed % 3);
        top.driver.patchRadius = seed % 12 < 6 ? 5e-4 : 0;
        top.position.z() = 3e-4;
        top.velocity = {dice.between(-0.3, 0.3), dice.between(-0.3, 0.3), 0};
        return scene;
    }

    /// Ground that could be driven keeps the top with RATTLE, and changes none of its hops.
    static Scene onDrivenGround(Scene scene) {
        scene.bodies[0].rigidbody = {.motion = Motion::Kinematic};
        return scene;
    }

private Q_SLOTS:
    void agreesWithRattleOnEveryTipAndSurface() {
        for (unsigned seed = 0; seed < 12; ++seed) {
            const Scene scene = randomTop(seed);
            const Frame quick = Simulation(scene).sample(0.5);
            const Frame reference = Simulation(onDrivenGround(scene)).sample(0.5);
            const BodySample& top = quick.bodies[1];
            const BodySample& wanted = reference.bodies[1];
            VERIFY_NEAR((top.centerOfMass - wanted.centerOfMass).norm(), 0, 1e-5);
            VERIFY_NEAR((top.angularMomentum - wanted.angularMomentum).norm(), 0,
                        1e-3 * wanted.angularMomentum.norm());
            VERIFY_NEAR(top.pose.orientation.angularDistance(wanted.pose.orientation), 0, 1e-4);
            VERIFY_NEAR(top.normalForce, wanted.normalForce, 1e-3 * wanted.normalForce);
            VERIFY_NEAR(quick.world.ledger.friction(), reference.world.ledger.friction(), 1e-4);
            VERIFY_NEAR(quick.world.ledger.air(), reference.world.ledger.air(), 1e-5);
            VERIFY_NEAR(quick.world.ledger.drive(), reference.world.ledger.drive(), 1e-5);
            VERIFY_NEAR(quick.world.residual(), 0, 1e-5 * quick.world.startingEnergy);
        }
    }
};

POLHODE_TEST(LoneTopTest);

} // namespace polhode

#include "lone_top_test.moc"
