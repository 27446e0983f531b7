#include "physics/run/simulation/simulation.h"
#include "tests/support/scenes.h"
#include "tests/support/test.h"

namespace polhode {

class ArcadeTest : public QObject {
    Q_OBJECT

    static Scene inBowl(double spin) {
        Scene scene;
        test::addScenery(scene, Bowl{.radius = 0.2, .depth = 0.04, .wall = 0.2});
        Top& top = test::addTop(scene, spin, 0.3);
        top.arcade.emplace();
        top.position = {0.08, 0, 0.007};
        return scene;
    }

private Q_SLOTS:
    void circlesTheWayItSpins() {
        for (const double spin : {-700, 700}) {
            const Frame frame = Simulation(inBowl(spin)).sample(2);
            const BodySample& top = frame.bodies[1];
            QVERIFY(top.centerOfMass.cross(top.velocity).z() * spin > 0);
            QCOMPARE(frame.world.ledger.friction(), 0.0);
            VERIFY_NEAR(frame.world.residual(), 0, 1e-5);
        }
    }

    void onALevelFloorOnlyDragActs() {
        Scene scene;
        test::addScenery(scene, Plane{});
        Top& top = test::addTop(scene, 500, 0);
        top.arcade = Arcade{.drag = 2};
        top.velocity = {1, 0, 0};
        const Frame frame = Simulation(scene).sample(1);
        VERIFY_NEAR(frame.bodies[1].velocity.x(), std::exp(-2), 1e-6);
        VERIFY_NEAR(frame.bodies[1].angularVelocity.z(), 500, 1e-9);
        VERIFY_NEAR(frame.world.ledger.drive(), frame.bodies[1].mass * (std::exp(-4) - 1) / 2,
                    1e-7);
    }

    void staysUprightThroughHits() {
        Scene scene = inBowl(800);
        test::addTop(scene, 800, 0.1).position = {-0.02, 0, 0.001};
        const Frame frame = Simulation(scene).sample(4);
        QVERIFY(frame.world.hits.count > 0);
        VERIFY_NEAR(tiltOf(frame.bodies[1].pose.orientation * Vec3::UnitZ()), 0, 1e-12);
        VERIFY_NEAR(frame.world.residual(), 0, 1e-4 * frame.world.startingEnergy);
    }

    void canBeTurnedOnDuringARun() {
        Scene scene = inBowl(800);
        Scene physical = scene;
        physical.tops[0].arcade.reset();
        Simulation simulation(physical);
        simulation.sample(0.2);
        simulation.apply(ReplaceScene{std::make_shared<const Scene>(scene)});
        const Frame frame = simulation.sample(0.4);
        VERIFY_NEAR(tiltOf(frame.bodies[1].pose.orientation * Vec3::UnitZ()), 0, 1e-12);
        VERIFY_NEAR(frame.world.residual(), 0, 1e-4);
    }
};

POLHODE_TEST(ArcadeTest);

} // namespace polhode

#include "arcade_test.moc"
