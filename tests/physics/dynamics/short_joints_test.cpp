#include "physics/run/simulation/simulation.h"
#include "tests/support/crowds.h"
#include "tests/support/test.h"

namespace polhode::test {

/// Joints whose length, and so whose direction, all but vanishes.
class ShortJointsTest : public QObject {
    Q_OBJECT

    /// The most by which the energy rises above its start, and the largest residual.
    static std::pair<double, double> worstOf(const Scene& scene, double duration) {
        Simulation run(scene);
        std::pair worst(0.0, 0.0);
        for (int i = 1; i <= 100; ++i) {
            const WorldSample world = run.sample(duration * i / 100).world;
            worst = {std::max(worst.first, world.total() - world.startingEnergy),
                     std::max(worst.second, std::abs(world.residual()))};
        }
        return worst;
    }

private Q_SLOTS:
    void aWeightStopsAtItsPulley() {
        for (const Accuracy accuracy : {Accuracy::Standard, Accuracy::Fast}) {
            for (const double swing : {0.0, 1e-3, 0.3}) {
                Scene scene{.world = {.accuracy = accuracy}};
                addBody(scene, Sphere{0.02}, {-0.2, 0, -0.5}).rigidbody = {
                    .mass = 1, .velocity = {0, swing, 0}};
                addBody(scene, Sphere{0.02}, {0.2, 0, -0.5}).rigidbody->mass = 2;
                Joint& pulley = addJoint(scene, Pulley{}, scene.bodies[0].id, scene.bodies[1].id);
                pulley.anchorB = Vec3::Zero();
                pulley.type = Pulley{{-0.2, 0, 0}, {0.2, 0, 0}};
                const auto [gain, residual] = worstOf(scene, 2);
                // The weights can release 4.9 J.
                VERIFY_NEAR(gain, 0, 0.05);
                QVERIFY(accuracy == Accuracy::Fast || residual < 0.05);
            }
        }
    }

    void aRodOrARopeOfAnyLengthAddsNoEnergy() {
        for (const JointType& type : std::vector<JointType>{Rod{}, Rope{}}) {
            for (const double length : {0.0, 1e-7, 3e-5, 1e-3}) {
                Scene scene;
                Body& bob = addBody(scene, Sphere{0.02}, {0, 0, -length});
                bob.rigidbody = {.mass = 1, .velocity = {0.3, 0, 0}};
                Joint& joint = addJoint(scene, type, bob.id);
                joint.anchorB = Vec3::Zero();
                const auto [gain, residual] = worstOf(scene, 0.1);
                VERIFY_NEAR(std::max(gain, residual), 0, 2e-4);
            }
        }
    }

    void aSpringPassesThroughItsOwnAnchor() {
        for (const double miss : {0.0, 1e-6, 1e-3}) {
            Scene scene{.world = {.gravity = Vec3::Zero()}};
            Body& bob = addBody(scene, Sphere{0.01}, {0.1, miss, 0});
            bob.rigidbody = {.mass = 1, .velocity = {-2, 0, 0}};
            Joint& spring = addJoint(scene, Spring{}, bob.id);
            spring.anchorB = Vec3::Zero();
            spring.type = Spring{100};
            VERIFY_NEAR(worstOf(scene, 2).second, 0, 2e-3);
        }
    }
};

POLHODE_TEST(ShortJointsTest);

} // namespace polhode::test

#include "short_joints_test.moc"
