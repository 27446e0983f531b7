#include "physics/run/simulation/simulation.h"
#include "tests/support/deformables.h"
#include "tests/support/test.h"

namespace polhode {

/// Joints and forces on soft bodies.
class SoftJointsTest : public QObject {
    Q_OBJECT

    /// A stiff cube of 0.1 m and 0.5 kg, with no node at its centre.
    static Id addCube(Scene& scene, const Vec3& position = Vec3::Zero()) {
        const Lattice cube{Vec3::Constant(0.1), {2, 2, 2}};
        return test::addDeformable(scene, cube, position, 0.5, 1e5).id;
    }

    static Force& addForce(Scene& scene, Id body) {
        return scene.forces.emplace_back(Force{.id = nextId(scene), .name = "push", .body = body});
    }

private Q_SLOTS:
    void swingsOnARodOrARopeAsAPendulum() {
        for (const JointType& type : {JointType(Rod{}), JointType(Rope{})}) {
            Scene scene;
            const Id cube = addCube(scene, {std::sin(0.1), 0, -std::cos(0.1)});
            test::addJoint(scene, type, cube);
            const double period = 2 * pi / std::sqrt(9.81) * (1 + square(0.1) / 16);
            Simulation simulation(scene);
            const Frame lowest = simulation.sample(period / 4);
            VERIFY_NEAR(lowest.softBodies[0].centerOfMass.x(), 0, 1e-5);
            VERIFY_NEAR(lowest.joints[0].force, 0.5 * 9.81 * (3 - 2 * std::cos(0.1)), 2e-3);
            const Frame back = simulation.sample(period);
            VERIFY_NEAR(back.softBodies[0].centerOfMass.x(), std::sin(0.1), 1e-5);
            VERIFY_NEAR(back.joints[0].coordinate, 1, 1e-6);
        }
    }

    void bobsOnADampedSpring() {
        Scene scene;
        test::addJoint(scene, Spring{50, 1}, addCube(scene, {0, 0, -1}));
        const Frame after = Simulation(scene).sample(0.5);
        const double turn = std::sqrt(99.0);
        const double left = std::exp(-0.5) * (std::cos(turn / 2) + std::sin(turn / 2) / turn);
        VERIFY_NEAR(after.softBodies[0].centerOfMass.z(), -1 - 0.0981 * (1 - left), 1e-5);
        VERIFY_NEAR(after.world.residual(), 0, 1e-5);
    }

    void runsOverAPulleyAgainstARigidBody() {
        Scene scene;
        Body& weight = test::addBody(scene, Sphere{0.02}, {1, 0, 0});
        weight.rigidbody->mass = 1.5;
        const Id cube = addCube(scene);
        test::addJoint(scene, Pulley{{0, 0, 2}, {1, 0, 2}}, cube, weight.id);
        const Frame after = Simulation(scene).sample(0.4);
        VERIFY_NEAR(after.softBodies[0].velocity.z(), 9.81 / 2 * 0.4, 1e-5);
        VERIFY_NEAR(after.bodies[0].centerOfMass.z(), -9.81 / 4 * 0.16, 1e-5);
        VERIFY_NEAR(after.joints[0].force, 0.75 * 9.81, 1e-4);
        VERIFY_NEAR(after.world.residual(), 0, 1e-5);
    }

    void aClothCarriesAHeavyWeight() {
        for (const bool inextensible : {false, true}) {
            Scene scene;
            Body& weight = test::addBody(scene, Sphere{0.02}, {0, 0, -0.22});
            weight.rigidbody->mass = 1;
            weight.rigidbody->linearDamping = 20;
            SoftBody& cloth = test::addDeformable(scene, Cloth{{0.4, 0.4}, {7, 7}, inextensible},
                                                  Vec3::Zero(), 0.03, 3000);
            cloth.pinned = PinPattern::Top;
            test::addJoint(scene, BallJoint{}, weight.id, cloth.id).anchorA = {0, 0, 0.02};
            const Frame after = Simulation(scene).sample(1);
            VERIFY_NEAR(after.joints[0].force, 9.81, 0.05);
            VERIFY_NEAR(after.softBodies[0].pinForce.z(), -1.03 * 9.81, 0.1);
            VERIFY_NEAR((after.joints[0].anchorA - after.joints[0].anchorB).norm(), 0, 1e-5);
            VERIFY_NEAR(after.world.residual(), 0, 1e-3);
        }
    }

    void aKinematicBodyTowsItAndPaysForThat() {
        Scene scene;
        scene.world.gravity.setZero();
        Body& tug = test::addBody(scene, Sphere{0.02}, {0.5, 0, 0});
        tug.rigidbody->motion = Motion::Kinematic;
        tug.rigidbody->velocity = {2, 0, 0};
        const Id cube = addCube(scene);
        test::addJoint(scene, Rope{}, tug.id, cube).length = 0.6;
        const Frame after = Simulation(scene).sample(0.2);
        VERIFY_NEAR(after.softBodies[0].velocity.x(), 2, 1e-5);
        VERIFY_NEAR(after.world.ledger.drive(), 2, 1e-5);
        VERIFY_NEAR(after.world.ledger.impact(), 1, 1e-5);
    }

    void aRodThatIsPlacedOutOfTrueIsEasedInByTheHand() {
        Scene scene;
        test::addJoint(scene, Rod{}, addCube(scene, {0, 0, -0.5})).length = 0.3;
        const Frame after = Simulation(scene).sample(1);
        VERIFY_NEAR(after.joints[0].coordinate, 0.3, 1e-6);
        VERIFY_NEAR(after.world.ledger.hand(), 0.5 * 9.81 * 0.2, 0.01);
        VERIFY_NEAR(after.world.residual(), 0, 0.01);
    }

    void aJointCanBeCutDuringARun() {
        Scene scene;
        test::addJoint(scene, Rope{}, addCube(scene, {0, 0, -1}));
        Simulation simulation(scene);
        VERIFY_NEAR(simulation.sample(0).joints[0].force, 0.5 * 9.81, 1e-3);
        simulation.sample(0.1);
        scene.joints.clear();
        simulation.apply(ReplaceScene{std::make_shared<const Scene>(scene)});
        VERIFY_NEAR(simulation.sample(0.3).softBodies[0].velocity.z(), -9.81 * 0.2, 1e-6);
    }

    void anAnchorFollowsADeformedStart() {
        Scene scene;
        const Id cube = addCube(scene);
        for (const Vec3& rest : meshOf(scene.softBodies[0]).rest) {
            scene.softBodies[0].nodePositions.emplace_back(1.1 * rest + Vec3(0, 0, -1));
        }
        test::addJoint(scene, Rod{}, cube).anchorA = {0, 0, 0.05};
        VERIFY_NEAR(Simulation(scene).sample(0.1).joints[0].coordinate, 0.945, 1e-6);
    }

    void jointsKeepTheOrderOfTheScene() {
        Scene scene;
        const Id ball = test::addBody(scene, Sphere{0.02}, {1, 0, -1}).id;
        const Id cube = addCube(scene, {0, 0, -1});
        for (const Id held : {cube, ball, cube}) {
            test::addJoint(scene, Spring{1}, held);
        }
        QVERIFY(std::ranges::equal(Simulation(scene).frame().joints, scene.joints, {},
                                   &JointSample::id, &Joint::id));
    }

    void aForceGivesItsImpulseAndItsTorque() {
        Scene scene;
        scene.world.gravity.setZero();
        Force& push = addForce(scene, addCube(scene));
        push.force = {2, 0, 0};
        push.torque = {0.01, 0, 0};
        push.from = 0.0102;
        push.until = 0.1105;
        const Frame after = Simulation(scene).sample(0.2);
        VERIFY_NEAR(after.world.momentum.x(), 2 * 0.1003, 1e-6);
        VERIFY_NEAR(after.world.angularMomentum.x(), 0.01 * 0.1003, 1e-7);
        VERIFY_NEAR(after.world.ledger.drive(), after.world.total(), 1e-6);
    }

    void aForceAtItsEndStretchesARodAsHookeSays() {
        Scene scene;
        scene.world.gravity.setZero();
        SoftBody& rod = test::addDeformable(scene, Lattice{{0.02, 0.02, 0.5}, {1, 1, 6}},
                                            Vec3::Zero(), 0.2, 1e6);
        rod.pinned = PinPattern::Top;
        rod.dampingRatio = 1;
        Force& pull = addForce(scene, rod.id);
        pull.force = {0, 0, -4};
        pull.point = {0, 0, -0.25};
        const SoftSample after = Simulation(scene).sample(0.5).softBodies[0];
        VERIFY_NEAR(after.extent.z(), 0.5 * (1 + 4 / (1e6 * 4e-4)), 1e-6);
        VERIFY_NEAR(after.pinForce.z(), -4, 1e-4);
    }
};

POLHODE_TEST(SoftJointsTest);

} // namespace polhode

#include "soft_joints_test.moc"
