#include "physics/run/simulation/simulation.h"
#include "tests/support/crowds.h"
#include "tests/support/test.h"

namespace polhode::test {

class ImpactsTest : public QObject {
    Q_OBJECT

    static constexpr Material elastic{.friction = 0, .restitution = 1};

    static Scene madeOf(Scene scene, const Material& material, Accuracy accuracy) {
        scene.world.accuracy = accuracy;
        for (Body& body : scene.bodies) {
            body.material = material;
        }
        return scene;
    }

private Q_SLOTS:
    void theSlowestElasticBallsSwapVelocities() {
        for (const double speed : {4e-3, 1e-4, 1e-6}) {
            Scene scene;
            addScenery(scene, Plane{}, Vec3::Zero(), elastic);
            addBody(scene, Sphere{0.01}, {-0.02 - 0.5 * speed, 0, 0.01}, elastic)
                .rigidbody->velocity = {speed, 0, 0};
            addBody(scene, Sphere{0.01}, {0, 0, 0.01}, elastic);
            VERIFY_NEAR(Simulation(scene).sample(0.7).bodies[2].velocity.x(), speed, 1e-6 * speed);
        }
    }

    void anElasticCrowdUnderGravityKeepsItsEnergy() {
        const Scene scene = madeOf(fallingCircles(80, 6, 0.045), elastic, Accuracy::Standard);
        const WorldSample end = Simulation(scene).sample(2).world;
        QCOMPARE(end.ledger.lost(), 0.0);
        VERIFY_NEAR(end.residual(), 0, 1e-3 * end.startingEnergy);
    }

    void restitutionOfOneBooksNoImpactAtAnyAccuracy() {
        for (const Accuracy accuracy : {Accuracy::Standard, Accuracy::Fast}) {
            const Scene scene =
                madeOf(tumblingBoxes(9), {.friction = 0.4, .restitution = 1}, accuracy);
            const Ledger ledger = Simulation(scene).sample(1).world.ledger;
            QCOMPARE(ledger.impact(), 0.0);
            QVERIFY(ledger.friction() > 0);
        }
    }

    void noLossEverFalls() {
        for (const Accuracy accuracy : {Accuracy::Standard, Accuracy::Fast}) {
            for (const Scene& scene : {tumblingBoxes(9), tower(8, 0.1), battle(3)}) {
                Simulation run(madeOf(scene, {}, accuracy));
                Ledger last;
                for (int tick = 1; tick <= 800; ++tick) {
                    const Ledger now = run.sample(tick * 1e-3).world.ledger;
                    QVERIFY(now.withLossesOfAtLeast(last) == now);
                    last = now;
                }
            }
        }
    }

    void aStillStackLosesNothingAtAnyAccuracy() {
        for (const Accuracy accuracy : {Accuracy::Standard, Accuracy::Fast}) {
            const WorldSample end = Simulation(madeOf(tower(8, 0.1), {}, accuracy)).sample(2).world;
            // Approximate contacts give a little under the load, and their damping takes that.
            VERIFY_NEAR(end.ledger.lost(), 0,
                        (accuracy == Accuracy::Fast ? 1e-5 : 1e-9) * end.startingEnergy);
        }
    }

    void inelasticCollapseEndsAtRest() {
        for (const double ratio : {1e2, 1e4, 1e8}) {
            const Material material{.friction = 0, .restitution = 0.5};
            Scene scene;
            addScenery(scene, Plane{}, Vec3::Zero(), material);
            addBody(scene, Sphere{0.02}, {0, 0, 0.02}, material).rigidbody->mass = 1 / ratio;
            addBody(scene, Sphere{0.02}, {0, 0, 0.11}, material).rigidbody->mass = 1;
            const Frame end = Simulation(scene).sample(0.2);
            VERIFY_NEAR(end.bodies[2].centerOfMass.z(), 0.06, 2e-6);
            VERIFY_NEAR(end.world.ledger.impact(), 9.81 * 0.05, 1e-4);
        }
    }

    // A heavy ball strikes a light one against a wall. By the law, they part if the light one is
    // over (1 - e)^2 / 4 e of its mass, however many impacts that takes.
    void aLongCascadeEndsAsTheLawSays() {
        for (const auto& [e, ratio] : {std::pair(0.3, 2.0),
                                       {0.3, 3.0},
                                       {0.3, 1e3},
                                       {0.8, 60.0},
                                       {0.8, 100.0},
                                       {0.97, 3e3}}) {
            double heavy = -1;
            double light = 0;
            while (std::max(light - heavy, -light) > 1e-12) {
                const double given = (1 + e) * std::max(light - heavy, 0.0) / (1 + ratio);
                heavy += given;
                light -= ratio * given;
                light *= light < 0 ? -e : 1;
            }
            const Material material{.friction = 0, .restitution = e};
            Scene scene{.world = {.gravity = Vec3::Zero()}};
            addScenery(scene, Plane{}, Vec3::Zero(), material);
            addBody(scene, Sphere{0.02}, {0, 0, 0.02}, material).rigidbody->mass = 1;
            addBody(scene, Sphere{0.02}, {0, 0, 0.06}, material).rigidbody = {
                .mass = ratio, .velocity = -Vec3::UnitZ()};
            const Frame end = Simulation(scene).sample(0.01);
            VERIFY_NEAR(end.bodies[2].velocity.z(), heavy, 1e-3);
            VERIFY_NEAR(end.world.residual(), 0, 1e-6 * ratio);
        }
    }
};

POLHODE_TEST(ImpactsTest);

} // namespace polhode::test

#include "impacts_test.moc"
