#include "physics/run/simulation/simulation.h"
#include "physics/scene/things.h"
#include "tests/support/scenes.h"
#include "tests/support/test.h"

namespace polhode {

class JointsTest : public QObject {
    Q_OBJECT

    static Joint& join(Scene& scene, const JointType& type, std::size_t a, Id b = Id::World) {
        return scene.joints.emplace_back(
            Joint{nextId(scene), uniqueName(scene, "joint"), type, scene.bodies[a].id, b});
    }

    /// A parallelogram of three bars that hangs from the world, swung aside.
    static Scene fourBar(const Quat& turn) {
        Scene scene;
        const Quat lean = turnAbout(Vec3::UnitY(), 0.6);
        const Vec3 down = lean * Vec3(0, 0, -1);
        test::addBody(scene, Box{{0.02, 0.02, 1}}, down / 2).pose.orientation = lean;
        test::addBody(scene, Box{{0.02, 0.02, 1}}, Vec3(1, 0, 0) + down / 2).pose.orientation =
            lean;
        test::addBody(scene, Box{{1, 0.02, 0.02}}, Vec3(0.5, 0, 0) + down);
        for (std::size_t side = 0; side < 2; ++side) {
            join(scene, Hinge{}, side).anchorA = {0, 0, 0.5};
            join(scene, Hinge{}, side, scene.bodies[2].id).anchorA = {0, 0, -0.5};
        }
        for (Joint& joint : scene.joints) {
            joint.type = Hinge{.axis = Vec3::UnitY()};
        }
        for (Body& body : scene.bodies) {
            body.pose = Pose{Vec3::Zero(), turn} * body.pose;
        }
        return scene;
    }

private Q_SLOTS:
    void aLoopSwingsAlikeInAnyPlane() {
        const Frame plain = Simulation(fourBar(Quat::Identity())).sample(3);
        Scene planar = fourBar(Quat::Identity());
        planar.world.planar = true;
        for (const Scene& scene : {fourBar(turnAbout(Vec3::UnitZ(), 0.7)), planar}) {
            const Frame frame = Simulation(scene).sample(3);
            VERIFY_NEAR(frame.joints[0].coordinate, plain.joints[0].coordinate, 1e-5);
            VERIFY_NEAR(frame.joints[0].force, plain.joints[0].force, 1e-2);
            VERIFY_NEAR(frame.world.residual(), 0, 1e-5);
        }
        VERIFY_NEAR(plain.bodies[2].angularVelocity.norm(), 0, 1e-5);
    }

    void weldedBodiesTumbleAsOneCompound() {
        const Vec3 spin(3, 0.2, 5);
        const Box block{{0.1, 0.2, 0.3}};
        Scene welded;
        welded.world.gravity.setZero();
        Scene whole = welded;
        for (const double x : {-0.2, 0.2}) {
            test::addBody(welded, block, {x, 0, 0}).rigidbody = {
                .velocity = spin.cross(Vec3(x, 0, 0)), .angularVelocity = spin};
        }
        join(welded, Weld{}, 0, welded.bodies[1].id);
        test::addBody(whole, Compound{{{block, {Vec3(-0.2, 0, 0)}}, {block, {Vec3(0.2, 0, 0)}}}},
                      Vec3::Zero())
            .rigidbody->angularVelocity = spin;
        VERIFY_NEAR(Simulation(welded).sample(2).bodies[0].pose.orientation.angularDistance(
                        Simulation(whole).sample(2).bodies[0].pose.orientation),
                    0, 1e-4);
    }

    void aSliderFallsToItsStopAndStays() {
        Scene scene;
        test::addBody(scene, Sphere{0.1}, Vec3::Zero()).rigidbody->mass = 2;
        join(scene, Slider{{3, 0, 4}, 0.2, Vec2(-0.3, 1)}, 0);
        const Frame frame = Simulation(scene).sample(1);
        VERIFY_NEAR(frame.joints[0].coordinate, -0.3, 1e-6);
        VERIFY_NEAR(frame.joints[0].force, 2 * 9.81, 1e-4);
        VERIFY_NEAR(frame.world.ledger.impact(), 2 * 9.81 * 0.4, 1e-5);
    }

    void aMotorAgainstADamperSettlesAtItsEffort() {
        for (const double damping : {0.1, 1e4}) {
            Scene scene;
            test::addBody(scene, Cylinder{0.1, 0.02}, Vec3::Zero());
            join(scene, Hinge{.damping = damping, .motor = Motor{100, 2}}, 0);
            const Frame frame = Simulation(scene).sample(1);
            VERIFY_NEAR(frame.bodies[0].angularVelocity.z() * damping, 2, 1e-4);
            VERIFY_NEAR(frame.world.ledger.drive(), 2 * frame.joints[0].coordinate, 1e-3);
            VERIFY_NEAR(frame.world.residual(), 0, 1e-6);
        }
    }

    void aRodOfTheWrongLengthIsEasedWithoutSpeed() {
        Scene scene;
        test::addBody(scene, Sphere{0.1}, {0, 0, -1});
        join(scene, Rod{}, 0).length = 0.4;
        const Frame frame = Simulation(scene).sample(1);
        VERIFY_NEAR(frame.bodies[0].pose.position.z(), -0.4, 1e-5);
        VERIFY_NEAR(frame.world.kinetic, 0, 1e-9);
        VERIFY_NEAR(frame.world.residual(), 0, 1e-6);
    }

    void aKinematicBodyDragsAPendulumAndPaysForIt() {
        Scene scene;
        test::addBody(scene, Sphere{0.05}, {0, 0, -1});
        test::addBody(scene, Sphere{0.05}, Vec3::Zero()).rigidbody = {.motion = Motion::Kinematic,
                                                                      .velocity = {1, 0, 0.5}};
        join(scene, Rope{}, 0, scene.bodies[1].id);
        const WorldSample world = Simulation(scene).sample(2).world;
        QVERIFY(world.ledger.drive() > 5);
        VERIFY_NEAR(world.residual(), 0, 1e-4);
    }

    void jointedBodiesTouchOnlyIfAsked() {
        for (const bool collide : {false, true}) {
            Scene scene;
            test::addBody(scene, Sphere{0.1}, {0, 0, 0.5});
            test::addScenery(scene, Sphere{0.1});
            join(scene, Slider{}, 0, scene.bodies[1].id).collide = collide;
            QCOMPARE(Simulation(scene).sample(1).bodies[0].pose.position.z() > 0, collide);
        }
    }
};

POLHODE_TEST(JointsTest);

} // namespace polhode

#include "joints_test.moc"
