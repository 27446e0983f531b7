#include "physics/run/simulation/simulation.h"
#include "tests/support/random_shapes.h"
#include "tests/support/test.h"

namespace polhode {

/// Things that lie on, roll over and fall off other things.
class SupportTest : public QObject {
    Q_OBJECT

    static constexpr Material smooth{.friction = 0, .restitution = 0.5};

    static Scene stadium(const Bowl& bowl) {
        Scene scene;
        test::addScenery(scene, Plane{}, {0, 0, -0.001});
        test::addScenery(scene, bowl, Vec3::Zero(), smooth);
        return scene;
    }

private Q_SLOTS:
    void anySolidSettlesOnABoxAsOnAPlane() {
        test::Dice dice(11);
        for (std::size_t kind = 0; kind < test::solidKinds; ++kind) {
            Scene scene;
            test::addScenery(scene, Plane{});
            test::addBody(scene, test::randomSolid(kind, dice), {0, 0, 0.09}).pose.orientation =
                dice.orientation();
            const Frame onPlane = Simulation(scene).sample(0.3);
            scene.bodies[0].shape = Box{{2, 2, 0.2}};
            scene.bodies[0].pose.position.z() = -0.1;
            const Frame onBox = Simulation(scene).sample(0.3);
            VERIFY_NEAR((onBox.bodies[1].centerOfMass - onPlane.bodies[1].centerOfMass).norm(), 0,
                        1e-4);
        }
    }

    /// It pivots on an edge that is stuck, whose slip is only rounding.
    void aBoxThatTopplesOntoItsFaceIgnoresRounding() {
        test::Dice dice(3);
        for (int trial = 0; trial < 40; ++trial) {
            Scene scene;
            test::addScenery(scene, Plane{});
            test::addBody(scene, Box{dice.vector(0.024, 0.07)}, {0, 0, 0.09}).pose.orientation =
                dice.orientation();
            const Vec3 end = Simulation(scene).sample(0.4).bodies[1].centerOfMass;
            scene.bodies[1].pose.position.z() += 1e-13;
            VERIFY_NEAR((Simulation(scene).sample(0.4).bodies[1].centerOfMass - end).norm(), 0,
                        1e-5);
        }
    }

    void roundThingsFeelNoSeams() {
        const Quat lying = turnAbout(Vec3::UnitX(), pi / 2);
        const std::vector<std::pair<Shape, Quat>> riders{
            {Cylinder{0.05, 0.1}, Quat::Identity()},
            {Cylinder{0.05, 0.2}, lying},
            {Capsule{0.05, 0.2}, lying},
            {Ellipsoid{{0.1, 0.07, 0.05}}, Quat::Identity()}};
        for (const auto& [shape, orientation] : riders) {
            Scene scene;
            Body& rider = test::addBody(scene, shape, {0, 0, 0.05}, smooth);
            rider.pose.orientation = orientation;
            rider.rigidbody->velocity = {1.7, 0, 0};
            for (int tile = 0; tile < 4; ++tile) {
                test::addScenery(scene, Box{{0.5, 1, 0.1}}, {0.5 * tile, 0, -0.05}, smooth);
            }
            const BodySample end = Simulation(scene).sample(0.9).bodies[0];
            VERIFY_NEAR((end.velocity - Vec3(1.7, 0, 0)).norm(), 0, 1e-3);
        }
    }

    void cansStackOffCentre() {
        Scene scene;
        test::addScenery(scene, Plane{});
        for (int i = 0; i < 4; ++i) {
            test::addBody(scene, Cylinder{0.03, 0.1}, {0.004 * i, 0.003 * (i % 2), 0.05 + 0.1 * i});
        }
        VERIFY_NEAR(
            (Simulation(scene).sample(2).bodies[4].pose.position - scene.bodies[4].pose.position)
                .norm(),
            0, 1e-6);
    }

    // The textbook's answer for a ball that rolls off an edge from rest: cos a = 10 / 17.
    void aBallRollsRoundTheEndOfASegment() {
        Scene scene;
        scene.world.planar = true;
        const Material rough{.friction = 1000, .restitution = 0};
        test::addScenery(scene, Segment{{-1, 0, 0}, {0, 0, 0}}, Vec3::Zero(), rough);
        test::addBody(scene, Sphere{0.1}, {0.002, 0, std::sqrt(0.01 - 4e-6)}, rough);
        Simulation simulation(scene);
        Frame frame = simulation.sample(0.01);
        while (frame.bodies[1].normalForce > 0 && frame.time < 3) {
            frame = simulation.sample(frame.time + 2e-4);
        }
        VERIFY_NEAR(frame.bodies[1].pose.position.z() / 0.1, 10.0 / 17, 3e-3);
    }

    void aWallKeepsThingsInAndAnExitLetsThemOut() {
        const Bowl bowl{.radius = 0.16, .depth = 0.04, .wall = 0.4, .exits = {{0, 1}}};
        for (const Shape& shape :
             {Shape(Sphere{0.01}), Shape(Box{{0.02, 0.02, 0.02}}), Shape(Cylinder{0.012, 0.02})}) {
            for (const double heading : {1, -1}) {
                Scene scene = stadium(bowl);
                test::addBody(scene, shape, {0, 0, 0.011}, smooth).rigidbody->velocity = {
                    1.5 * heading, 0, 0};
                const Frame frame = Simulation(scene).sample(heading > 0 ? 1 : 0.2);
                QCOMPARE(frame.bodies[2].centerOfMass.head<2>().norm() > 0.16, heading > 0);
                QVERIFY(frame.bodies[2].centerOfMass.z() > 0.005);
                VERIFY_NEAR(frame.world.residual(), 0, 5e-5);
            }
        }
    }

    void aBallBouncesOffTheOutsideOfABowl() {
        Scene scene = stadium({.radius = 0.16, .depth = 0.04});
        scene.bodies[0].material = smooth;
        test::addBody(scene, Sphere{0.01}, {0.3, 0, 0.009}, smooth).rigidbody->velocity = {-1, 0,
                                                                                           0};
        VERIFY_NEAR(Simulation(scene).sample(0.33).bodies[2].pose.position.x(), 0.17 + 0.1, 1e-6);
    }

    // The ball touches every arc of the lip at once, so its contacts may have to yield.
    void aPlankAndALargeBallRestOnTheLip() {
        const std::vector<std::pair<Shape, double>> lids{{Box{{0.5, 0.1, 0.02}}, 0.11},
                                                         {Sphere{0.13}, 0.1 + 0.12}};
        for (const auto& [shape, height] : lids) {
            Scene scene = stadium({.radius = 0.05, .depth = 0.1});
            scene.bodies[1].material = {};
            test::addBody(scene, shape, {0, 0, height + 0.001});
            VERIFY_NEAR(Simulation(scene).sample(1).bodies[2].pose.position.z(), height, 1e-4);
        }
    }

    void aTurnedCupHoldsWhatIsDroppedIntoIt() {
        const Lathe cup{{{0, 0}, {0.1, 0}, {0.1, 0.1}, {0.09, 0.1}, {0.09, 0.01}, {0, 0.01}}};
        for (const Shape& shape : {Shape(Sphere{0.01}), Shape(Box{{0.02, 0.02, 0.02}})}) {
            Scene scene;
            test::addScenery(scene, cup);
            test::addBody(scene, shape, {0, 0, 0.06}).rigidbody->velocity = {1.5, 0.3, 0};
            const Vec3 end = Simulation(scene).sample(2).bodies[1].pose.position;
            QVERIFY(end.head<2>().norm() < 0.0801);
            VERIFY_NEAR(end.z(), 0.02, 1e-5);
        }
    }
};

POLHODE_TEST(SupportTest);

} // namespace polhode

#include "support_test.moc"
