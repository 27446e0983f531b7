#include "physics/run/simulation/simulation.h"
#include "resources/examples/examples.h"
#include "tests/support/crowds.h"
#include "tests/support/test.h"
#include "tests/support/ticks.h"

namespace polhode::test {

/// The integrator for trees of joints against RATTLE, which shares none of its equations.
class JointTreeTest : public QObject {
    Q_OBJECT

    static JointType randomJoint(Dice& dice) {
        const Vec3 axis = dice.vector(-1, 1).normalized();
        switch (dice.below(9)) {
        case 0:
            return BallJoint{};
        case 1:
            return Weld{};
        case 2:
            return Rod{};
        case 3:
            return Rope{};
        case 4:
            return Slider{.axis = axis, .damping = 2, .stiffness = 200};
        case 5:
            return Hinge{.axis = axis, .limits = Vec2(-0.3, 0.3)};
        case 6:
            return Hinge{.axis = axis, .motor = Motor{2, 3}};
        case 7:
            return Hinge{.axis = axis, .damping = 0.05, .stiffness = 3};
        default:
            return Hinge{.axis = axis};
        }
    }

    /// Each body hangs below one of those before it. The first is fixed, driven or free.
    static Scene randomTree(unsigned seed) {
        Dice dice(seed);
        Scene scene;
        scene.world.airDensity = 1.2;
        scene.world.accuracy =
            Accuracy::Fine; // so that the impacts, which RATTLE takes, hide nothing
        for (std::size_t i = 0; i < 7; ++i) {
            const std::size_t parent = i > 0 ? dice.below(i) : 0;
            const Vec3 offset = dice.vector(-0.2, 0.2) - Vec3(0, 0, 0.3);
            Body& body =
                addBody(scene, Box{{0.25, 0.15, 0.1}},
                        i > 0 ? Vec3(scene.bodies[parent].pose.position + offset) : Vec3::Zero());
            body.collides = false;
            body.rigidbody->mass = dice.between(0.5, 2);
            if (i == 0) {
                body.rigidbody->motion =
                    std::array{Motion::Static, Motion::Kinematic, Motion::Dynamic}[seed % 3];
                body.rigidbody->velocity = dice.vector(-1, 1);
                body.rigidbody->angularVelocity = dice.vector(-2, 2);
                continue;
            }
            Joint& joint = addJoint(scene, randomJoint(dice), body.id, scene.bodies[parent].id);
            joint.anchorA = -offset / 3;
            if (std::holds_alternative<Rod>(joint.type) ||
                std::holds_alternative<Rope>(joint.type)) {
                joint.anchorB = offset / 3;
            }
        }
        return scene;
    }

    static void verifyAgreement(const Scene& scene, double leastShare) {
        const Ticks quick(compiled(scene), 400);
        const Ticks wanted(byRattle(scene), 400);
        // A branch that is welded to a fixed body needs no integrator.
        QCOMPARE_GT(quick.shareOf(Integrator::JointTree) + quick.shareOf(Integrator::Statics),
                    leastShare);
        QCOMPARE(wanted.shareOf(Integrator::JointTree), 0.0);
        for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
            VERIFY_NEAR((quick.state.bodies[i].center - wanted.state.bodies[i].center).norm(), 0,
                        2e-5);
        }
        for (std::size_t i = 0; i < scene.joints.size(); ++i) {
            const JointState& joint = wanted.state.joints[i];
            VERIFY_NEAR(quick.state.joints[i].coordinate, joint.coordinate, 2e-4);
            VERIFY_NEAR((quick.state.joints[i].push - joint.push).norm(), 0,
                        0.05 + 0.005 * joint.push.norm());
        }
        for (std::size_t i = 0; i < Ledger::size; ++i) {
            VERIFY_NEAR(quick.state.ledger.entries()[i], wanted.state.ledger.entries()[i], 1e-3);
        }
        VERIFY_NEAR(quick.residual, 0, 1e-4);
    }

private Q_SLOTS:
    void agreesWithRattleOnAnyTree_data() {
        QTest::addColumn<unsigned>("seed");
        for (unsigned seed = 0; seed < 18; ++seed) {
            QTest::addRow("%u", seed) << seed;
        }
    }

    void agreesWithRattleOnAnyTree() {
        QFETCH(const unsigned, seed);
        verifyAgreement(randomTree(seed), 0.7);
    }

    void takesABridgeAndAPlanarChain() {
        Scene bridge = chain(6);
        for (std::size_t i = 0; i < 6; ++i) { // a zigzag, which has slack
            Body& link = bridge.bodies[i];
            link.pose = {{0.25 * std::cos(0.5) * (static_cast<double>(i) + 0.5), 0, 10},
                         turnAbout(Vec3::UnitY(), i % 2 == 0 ? 0.5 : -0.5)};
        }
        addJoint(bridge, BallJoint{}, bridge.bodies.back().id).anchorA = {0.125, 0, 0};
        verifyAgreement(bridge, 0.95);
        Scene flat = chain(5);
        flat.world.planar = true;
        verifyAgreement(flat, 0.95);
    }

    void leavesALoopAndRedundantJointsToRattle() {
        Scene loop = chain(3);
        addJoint(loop, Rod{}, loop.bodies[0].id, loop.bodies[2].id).anchorB = Vec3(0, 0, 0.05);
        Scene door = chain(1);
        addJoint(door, BallJoint{}, door.bodies[0].id).anchorA = {-0.125, 0.05, 0};
        for (const Scene& scene : {loop, door}) {
            const Ticks run(compiled(scene), 100);
            QCOMPARE(run.shareOf(Integrator::JointTree), 0.0);
            VERIFY_NEAR(run.residual, 0, 1e-4);
        }
    }

    void servesTheExamplesOfJoints() {
        for (const char* name : {"double-pendulum", "gyroscope", "atwood-machine", "gear-train"}) {
            const Model model = compiled(openScene(std::string("example:") + name));
            const Ticks run(model, 100);
            QVERIFY2(std::ranges::any_of(run.state.bodies,
                                         [](const BodyState& body) {
                                             return body.activity.integrator ==
                                                    Integrator::JointTree;
                                         }),
                     name);
        }
    }

    void aWhipKeepsItsEnergy() {
        const WorldSample end = Simulation(chain(30)).sample(3).world;
        QCOMPARE(end.ledger.lost(), 0.0);
        VERIFY_NEAR(end.residual(), 0, 1e-5 * end.kinetic);
    }
};

POLHODE_TEST(JointTreeTest);

} // namespace polhode::test

#include "joint_tree_test.moc"
