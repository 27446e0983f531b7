#include "physics/run/simulation/simulation.h"
#include "tests/support/scenes.h"
#include "tests/support/test.h"

namespace polhode {

class RibbonTest : public QObject {
    Q_OBJECT

    static constexpr double loopRadius = 0.5;
    static constexpr double ballRadius = 0.05;

    /// Most of a circle that rests on the origin: from a little before the bottom to well past the
    /// top.
    static Scene loop(const Material& material, bool planar) {
        Ribbon ribbon{.depth = 0.3};
        for (int i = -3; i <= 18; ++i) {
            ribbon.points.emplace_back(loopRadius * std::sin(i * pi / 12),
                                       loopRadius * (1 - std::cos(i * pi / 12)));
        }
        Scene scene;
        scene.world.planar = planar;
        test::addScenery(scene, std::move(ribbon), Vec3::Zero(), material);
        return scene;
    }

    static Frame atTheTop(const Scene& scene) {
        Simulation simulation(scene);
        Frame frame = simulation.sample(0.01);
        while (frame.bodies[1].centerOfMass.x() > 0 && frame.time < 2) {
            frame = simulation.sample(frame.time + 1e-4);
        }
        return frame;
    }

private Q_SLOTS:

    void aBallRoundsALoopAtTheTextbookSpeed() {
        for (const bool planar : {false, true}) {
            for (const bool rolls : {false, true}) {
                const Material material{.friction = rolls ? 1.0 : 0.0, .restitution = 0};
                Scene scene = loop(material, planar);
                Rigidbody& ball =
                    *test::addBody(scene, Sphere{ballRadius}, {0, 0, ballRadius}, material)
                         .rigidbody;
                ball.velocity = {6, 0, 0};
                ball.angularVelocity = {0, rolls ? 6 / ballRadius : 0, 0};
                const Frame top = atTheTop(scene);
                // v^2 = v0^2 - 2 g h / (1 + I / m r^2)
                VERIFY_NEAR(
                    top.bodies[1].velocity.norm(),
                    std::sqrt(36 - 4 * 9.81 * (loopRadius - ballRadius) / (rolls ? 1.4 : 1)), 1e-3);
                VERIFY_NEAR(top.world.residual(), 0, 1e-3);
            }
        }
    }

    void aSlowBallLeavesTheLoop() {
        const Material smooth{.friction = 0, .restitution = 0};
        Scene scene = loop(smooth, true);
        test::addBody(scene, Sphere{ballRadius}, {0, 0, ballRadius}, smooth).rigidbody->velocity = {
            4.2, 0, 0};
        QVERIFY(atTheTop(scene).bodies[1].centerOfMass.z() < 2 * loopRadius - ballRadius - 0.05);
    }

    void itCarriesFromEitherSideAndWhatIsWiderThanIt() {
        for (const double way : {-1.0, 1.0}) {
            Scene scene;
            test::addScenery(scene, Ribbon{{{-way, 0}, {0, 0}, {way, 0}}, 0.1});
            test::addBody(scene, Box{{0.2, 0.3, 0.1}}, {0.3, 0, 0.3});
            VERIFY_NEAR(Simulation(scene).sample(2).bodies[1].centerOfMass.z(), 0.05, 1e-5);
        }
    }

    void itIsMetAlongItsWholeLength() {
        for (const double x : {0.1, 2.0, 3.9}) {
            Scene scene;
            test::addScenery(scene, Ribbon{{{0, 0}, {4, 0}}, 0.05});
            test::addBody(scene, Sphere{0.01}, {x, 0, 0.1});
            VERIFY_NEAR(Simulation(scene).sample(1).bodies[1].centerOfMass.z(), 0.01, 1e-6);
        }
    }

    void aFastBallDoesNotPassThrough() {
        Scene scene = loop({}, false);
        test::addBody(scene, Sphere{0.005}, {0, 0, 0.4}).rigidbody->velocity = {0, 0, -60};
        QVERIFY(Simulation(scene).sample(0.012).bodies[1].velocity.z() > 0);
    }
};

POLHODE_TEST(RibbonTest);

} // namespace polhode

#include "ribbon_test.moc"
