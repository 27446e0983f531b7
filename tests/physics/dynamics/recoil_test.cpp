#include "physics/run/simulation/simulation.h"
#include "physics/scene/things.h"
#include "tests/support/property/property.h"
#include "tests/support/scenes.h"
#include "tests/support/test.h"

namespace polhode {

/// Two tops in empty space.
class RecoilTest : public QObject {
    Q_OBJECT

    static constexpr double speed = 0.3;

    /// Level and head on, a millimetre apart, with nearly all their mass in smooth layers.
    static Scene duel(double firstSpin, double secondSpin, double attack, double spread) {
        Scene scene;
        scene.world.gravity.setZero();
        for (const double side : {-1, 1}) {
            Top& top = test::addTop(scene, side < 0 ? firstSpin : secondSpin, 0);
            top.disc.part.mass = top.driver.part.mass = 1e-9;
            top.layer.friction = 0;
            top.layer.attack = attack;
            top.layer.attackSpread = spread;
            top.position.x() = side * (top.layer.part.radius + 5e-4);
            top.velocity.x() = -side * speed;
        }
        return scene;
    }

    static Scene randomDuel(test::Dice& dice) {
        Scene scene;
        scene.world.gravity.setZero();
        scene.world.seed = dice.bits();
        for (const double side : {-1, 1}) {
            const double spin = dice.between(-1000, 1000);
            Top& top = test::addTop(scene, spin, dice.between(0, 0.15));
            top.lean = dice.between(-pi, pi);
            top.layer.part.mass = dice.between(0.01, 0.04);
            top.layer.friction = dice.between(0, 0.8);
            top.layer.restitution = dice.between(0, 1);
            top.layer.attack = dice.between(0, 0.6);
            top.layer.attackSpread = dice.between(0, 0.3);
            top.position = Vec3(0.03 * side, 0, 0) + dice.vector(-0.001, 0.001);
            top.velocity = {-side * dice.between(0.4, 2), dice.between(-0.2, 0.2), 0};
        }
        return scene;
    }

    /// With no friction, the impulse lies along the turned normal.
    static double attackSeenIn(const Scene& scene) {
        const Vec3 kick =
            Simulation(scene).sample(0.003).bodies[1].velocity - scene.tops[1].velocity;
        const double slip = (scene.tops[0].spin + scene.tops[1].spin) * Layer().part.radius;
        return kick.y() / kick.x() * (2 * speed + slip) / std::sqrt(2 * speed * slip);
    }

private Q_SLOTS:
    void noHitAddsEnergyOrChangesMomentum() {
        int struck = 0;
        VERIFY_NO_FAULT(test::faultInScenes(400, randomDuel, [&](const Scene& duel) {
            Simulation simulation(duel);
            const WorldSample before = simulation.frame().world;
            const WorldSample after = simulation.sample(0.025).world;
            struck += after.hits.count > 0 ? 1 : 0;
            EXPECT(after.total() <= before.total());
            EXPECT_NEAR((after.momentum - before.momentum).norm(), 0, 1e-14);
            // Overlap is pushed out in position, by microns, at momenta up to 0.1 kg m/s.
            EXPECT_NEAR((after.angularMomentum - before.angularMomentum).norm(), 0, 3e-7);
            EXPECT_NEAR(after.residual(), 0, 1e-4 * before.total());
        }));
        QVERIFY(struck > 350);
    }

    void turnsTheNormalByTheSumOfTheAttacks() {
        VERIFY_NEAR(attackSeenIn(duel(900, 400, 0.15, 0)), 0.3, 1e-6);
        VERIFY_NEAR(attackSeenIn(duel(900, 400, 0, 0.1)), 0, 1e-9);
    }

    void drawsHaveTheLayersMeanAndSpread() {
        constexpr int count = 2000;
        Scene scene = duel(800, 700, 0.2, 0.1);
        double sum = 0;
        double squares = 0;
        for (int seed = 0; seed < count; ++seed) {
            scene.world.seed = seed;
            const double attack = attackSeenIn(scene);
            sum += attack / count;
            squares += square(attack) / count;
        }
        // Of two draws, each to about three standard errors.
        VERIFY_NEAR(sum, 0.4, 0.01);
        VERIFY_NEAR(std::sqrt(squares - square(sum)), 0.1 * std::sqrt(2), 0.01);
    }

    void mirroredSpinsGiveAMirroredHit() {
        const BodySample left = Simulation(duel(800, 700, 0.2, 0)).sample(0.01).bodies[1];
        const BodySample right = Simulation(duel(-800, -700, 0.2, 0)).sample(0.01).bodies[1];
        QVERIFY(left.velocity.x() > 4 * speed);
        VERIFY_NEAR(right.velocity.x(), left.velocity.x(), 1e-9);
        VERIFY_NEAR(right.velocity.y(), -left.velocity.y(), 1e-9);
    }

    void frictionEvensOutOppositeSpins() {
        Scene scene = duel(900, -300, 0.1, 0);
        scene.tops[0].layer.friction = scene.tops[1].layer.friction = 0.3;
        const Frame after = Simulation(scene).sample(0.01);
        QVERIFY(after.bodies[0].angularVelocity.z() < 890);
        QVERIFY(after.bodies[1].angularVelocity.z() < -310);
    }

    void layersThatLeanOnEachOtherKeepHitting() {
        Scene scene = duel(800, 800, 0.12, 0.04);
        for (Top& top : scene.tops) {
            top.position.x() = std::copysign(top.layer.part.radius, top.position.x());
            scene.forces.push_back({.id = nextId(scene),
                                    .name = top.name + " push",
                                    .body = top.id,
                                    .force = -4 * top.position});
            top.velocity.setZero();
        }
        Simulation simulation(scene);
        QCOMPARE(simulation.sample(0.001).world.hits.latest.time, 0.0);
        QCOMPARE(simulation.frame().world.hits.count, 1);
        QVERIFY(simulation.sample(0.3).world.hits.count > 1);
    }

    void aHitIsRecordedWithItsPlaceAndImpulse() {
        const Scene scene = duel(800, 700, 0.2, 0.05);
        const Frame after = Simulation(scene).sample(0.01);
        const Hit& hit = after.world.hits.latest;
        VERIFY_NEAR(hit.time, 5e-4 / speed, 1e-6);
        VERIFY_NEAR(hit.point.head<2>().norm(), 0, 1e-6);
        const BodySample& struck = after.bodies[1];
        VERIFY_NEAR(hit.impulse, struck.mass * (struck.velocity - scene.tops[1].velocity).norm(),
                    1e-9);
    }

    void aLookBetweenTicksSeesTheHitThatTheRunTakes() {
        Simulation simulation(duel(800, 700, 0.2, 0.1));
        const Vec3 seen = simulation.sample(0.0019).bodies[1].velocity;
        VERIFY_NEAR((simulation.sample(0.01).bodies[1].velocity - seen).norm(), 0, 1e-6);
    }

    void fastAccuracyKeepsTheRecoil() {
        Scene scene = duel(900, 400, 0.15, 0);
        scene.world.accuracy = Accuracy::Fast;
        VERIFY_NEAR(attackSeenIn(scene), 0.3, 1e-6);
    }

    void topsThatStartInsideEachOtherComeApartWithNoNewEnergy() {
        for (const double apart : {0.0, 0.01, 0.02, 0.03, 0.045}) {
            Scene scene;
            test::addScenery(scene, Plane{});
            test::addTop(scene, 950, 0.1).position = {apart, 0, 1e-4};
            test::addTop(scene, 800, 0);
            const WorldSample after = Simulation(scene).sample(0.5).world;
            VERIFY_NEAR(after.penetration, 0, 1e-5);
            QVERIFY(after.total() < after.startingEnergy);
        }
    }

    void onlyLayerAgainstLayerRecoils() {
        Scene scene = duel(800, 700, 0.3, 0);
        scene.tops.pop_back();
        test::addScenery(scene, Cylinder{0.02, 0.2}, {0.02, 0, 0}, {.friction = 0});
        const Frame after = Simulation(scene).sample(0.01);
        QCOMPARE(after.world.hits.count, 0);
        VERIFY_NEAR(after.bodies[1].velocity.x(), -0.35 * speed, 1e-6);
    }
};

POLHODE_TEST(RecoilTest);

} // namespace polhode

#include "recoil_test.moc"
