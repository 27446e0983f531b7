#include "physics/run/simulation/simulation.h"
#include "physics/scene/things.h"
#include "tests/support/crowds.h"
#include "tests/support/test.h"

#include <algorithm>

namespace polhode::test {

class ApproximateStepTest : public QObject {
    Q_OBJECT

    static constexpr double g = 9.81;

    static Simulation fast(Scene scene) {
        scene.world.accuracy = Accuracy::Fast;
        return Simulation(std::move(scene));
    }

    static Scene onFloor(Shape shape, double height, const Material& material) {
        Scene scene;
        addScenery(scene, Plane{}, Vec3::Zero(), material);
        addBody(scene, std::move(shape), {0, 0, height}, material).rigidbody->mass = 1;
        return scene;
    }

private Q_SLOTS:
    void freeFlightAndTimedForcesAreExact() {
        Scene scene;
        Body& ball = addBody(scene, Sphere{0.5}, Vec3::Zero());
        ball.rigidbody->mass = 2;
        scene.forces.push_back({.id = nextId(scene),
                                .body = ball.id,
                                .force = {4, 0, 0},
                                .from = 0.1003,
                                .until = 0.6});
        const Frame frame = fast(scene).sample(0.96);
        QCOMPARE(frame.world.approximateBodies, 1);
        VERIFY_NEAR(frame.bodies[0].centerOfMass.z(), -g * square(0.96) / 2, 1e-12);
        VERIFY_NEAR(frame.bodies[0].velocity.x(), 2 * 0.4997, 1e-12);
        VERIFY_NEAR(frame.world.residual(), 0, 1e-10);
    }

    void dragGivesTheTerminalSpeed() {
        Scene scene;
        scene.world.airDensity = 1.2;
        addBody(scene, Sphere{0.1}, Vec3::Zero()).rigidbody->mass = 0.01;
        const Frame frame = fast(scene).sample(4);
        VERIFY_NEAR(frame.bodies[0].velocity.z(), -std::sqrt(0.01 * g / (0.6 * 0.47 * pi * 0.01)),
                    1e-3);
        VERIFY_NEAR(frame.world.residual(), 0, 1e-9);
    }

    void bouncesToTheSquareOfItsRestitution() {
        for (const Shape& shape : {Shape(Sphere{0.05}), Shape(Box{Vec3::Constant(0.1)})}) {
            Simulation run = fast(onFloor(shape, 1.05, {.restitution = 0.8}));
            double highest = 0;
            for (int tick = 500; tick < 1100; ++tick) {
                const Frame frame = run.sample(tick * 1e-3);
                highest = std::max(highest, frame.bodies[1].centerOfMass.z() - 0.05);
                // Only what the law predicts is booked, and the step is good to a hundredth.
                VERIFY_NEAR(frame.world.residual(), 0, 0.01 * g);
                VERIFY_NEAR(frame.bodies[1].angularVelocity.norm(), 0, 0.3);
            }
            VERIFY_NEAR(highest, 0.64, 0.01);
            VERIFY_NEAR(run.frame().world.ledger.impact(), 0.36 * g, 0.01 * g);
        }
    }

    void slidesToAStopAndReportsItsForces() {
        Scene scene = onFloor(Box{{0.2, 0.2, 0.1}}, 0.05, {.friction = 0.4});
        scene.bodies[1].rigidbody->velocity = {1.2, 1.6, 0};
        Simulation run = fast(scene);
        run.sample(0.1);
        for (const BodySample& body : run.sample(0.3015).bodies) {
            VERIFY_NEAR(body.normalForce, g, 0.01);
            VERIFY_NEAR(body.frictionForce, 0.4 * g, 0.01);
            VERIFY_NEAR(body.slip, 2 - 0.4 * g * 0.3015, 0.04);
        }
        const Frame end = run.sample(1);
        VERIFY_NEAR(end.bodies[1].centerOfMass.head<2>().norm(), 4 / (2 * 0.4 * g), 3e-3);
        VERIFY_NEAR(end.world.ledger.friction(), 2, 0.01);
    }

    void resistsRollingAndDrilling() {
        Scene scene = onFloor(Sphere{0.05}, 0.05, {.rollingFriction = 1e-3});
        scene.bodies[1].rigidbody = {
            .mass = 1, .velocity = {1, 0, 0}, .angularVelocity = {0, 20, 0}};
        VERIFY_NEAR(fast(scene).sample(2).bodies[1].velocity.x(), 1 - 2 * g * 1e-3 / 0.05 / 1.4,
                    3e-3);

        scene = onFloor(Sphere{0.05}, 0.05, {.patchRadius = 3e-3});
        scene.bodies[1].rigidbody->angularVelocity = {0, 0, 500};
        VERIFY_NEAR(fast(scene).sample(2).bodies[1].angularVelocity.z(), 500 - 2 * g, 0.1);
    }

    // A patch of friction, however small, keeps a contact out of the packs for balls.
    void ballsMoveAlikeInBothKindsOfPack() {
        const auto after = [](double patchRadius) {
            const Material material{
                .friction = 0.3, .restitution = 0.6, .patchRadius = patchRadius};
            Scene scene = onFloor(Sphere{0.05}, 0.06, material);
            scene.bodies[1].rigidbody->velocity = {2, 0.1, 0};
            scene.bodies[1].rigidbody->angularVelocity = {5, -30, 40};
            addBody(scene, Sphere{0.08}, {0.4, 0.07, 0.08}, material).rigidbody->mass = 3;
            return fast(scene).sample(0.8);
        };
        const Frame quick = after(0);
        const Frame general = after(1e-9);
        QVERIFY(general.bodies[2].velocity.norm() > 0.1);
        for (const std::size_t ball : {1, 2}) {
            const BodySample& wanted = general.bodies[ball];
            VERIFY_NEAR((quick.bodies[ball].velocity - wanted.velocity).norm(), 0, 1e-4);
            VERIFY_NEAR((quick.bodies[ball].angularVelocity - wanted.angularVelocity).norm(), 0,
                        2e-3);
        }
        VERIFY_NEAR(quick.world.ledger.friction(), general.world.ledger.friction(), 1e-4);
        VERIFY_NEAR(quick.world.ledger.impact(), general.world.ledger.impact(), 1e-4);
    }

    void aFastTopStaysUp() {
        Scene scene;
        addScenery(scene, Plane{});
        addTop(scene, 900, 0.1).position = {0, 0, 1e-3};
        const Frame exact = Simulation(scene).sample(2);
        const Frame quick = fast(scene).sample(2);
        QVERIFY(tiltOf(quick.bodies[1].pose.orientation * Vec3::UnitZ()) < 0.2);
        VERIFY_NEAR(quick.world.kinetic / exact.world.kinetic, 1, 0.05);
        VERIFY_NEAR(quick.world.residual(), 0, 1e-3 * quick.world.startingEnergy);
    }

    void aBeltDragsABox() {
        Scene scene;
        addBody(scene, Box{{10, 1, 0.2}}, {0, 0, -0.1}).rigidbody = {.motion = Motion::Kinematic,
                                                                     .velocity = {1, 0, 0}};
        addBody(scene, Box{{0.2, 0.2, 0.1}}, {0, 0, 0.05}).rigidbody->mass = 1;
        const Frame frame = fast(scene).sample(2);
        VERIFY_NEAR(frame.bodies[1].velocity.x(), 1, 1e-4);
        VERIFY_NEAR(frame.world.ledger.drive(), 1, 1e-3);
        // A thousand kicks, each rounded to single precision.
        VERIFY_NEAR(frame.world.residual(), 0, 1e-4);
    }

    void aStruckBallDoesNotTunnel() {
        Scene scene;
        scene.world.gravity.setZero();
        addScenery(scene, Box{{0.002, 1, 1}}, {0.15, 0, 0});
        addBody(scene, Sphere{0.02}, Vec3::Zero());
        addBody(scene, Sphere{0.02}, {-5.03, 0, 0}).rigidbody->velocity = {300, 0, 0};
        const Frame frame = fast(scene).sample(0.1);
        QVERIFY(frame.bodies[1].centerOfMass.x() < 0.15);
        QVERIFY(frame.bodies[2].centerOfMass.x() < frame.bodies[1].centerOfMass.x());
    }

    void aTowerStands() {
        const Frame frame = fast(tower(20, 0.02)).sample(3);
        VERIFY_NEAR(frame.bodies.back().centerOfMass.z(), 0.39, 1e-3);
    }

    void aGlancingBlowTakesItsTrueNormal() {
        Scene scene;
        scene.world.gravity.setZero();
        const Material slick{.friction = 0, .restitution = 1};
        addBody(scene, Sphere{0.05}, {-0.5, 0, 0}, slick).rigidbody->velocity = {2, 0, 0};
        addBody(scene, Sphere{0.05}, {0, 0.05, 0}, slick);
        const Vec3 velocity = fast(scene).sample(0.5).bodies[1].velocity;
        VERIFY_NEAR(std::atan2(velocity.y(), velocity.x()), pi / 6, 1e-3);
        VERIFY_NEAR(velocity.norm(), std::sqrt(3), 1e-3);
    }

    void flushSeamsDoNotTrip() {
        for (const Shape& shape : {Shape(Sphere{0.05}), Shape(Box{Vec3::Constant(0.1)})}) {
            Scene scene;
            addBody(scene, shape, {0, 0, 0.05}, {.friction = 0}).rigidbody->velocity = {3.1, 0, 0};
            for (int i = 0; i < 5; ++i) {
                addScenery(scene, Box{{1, 1, 0.2}}, Vec3(i, 0, -0.1), {.friction = 0});
            }
            VERIFY_NEAR(fast(scene).sample(1.3).bodies[0].velocity.x(), 3.1, 0.01);
        }
    }

    void easesOverlapsApartWithoutSpeed() {
        Scene scene;
        scene.world.gravity.setZero();
        addBody(scene, Box{Vec3::Constant(0.1)}, Vec3::Zero());
        addBody(scene, Box{Vec3::Constant(0.1)}, {0.04, 0.01, 0});
        const Frame frame = fast(scene).sample(1);
        VERIFY_NEAR(frame.world.penetration, 0, 1e-5);
        VERIFY_NEAR(frame.bodies[0].velocity.norm(), 0, 1e-3);
    }

    void jointsMoveAsInTheExactStep() {
        for (const JointType& type : std::vector<JointType>{
                 Rod{}, Rope{}, Pulley{.overB = {0, 0, 0.3}}, Spring{200, 0.5}, BallJoint{}, Weld{},
                 Hinge{.axis = Vec3::UnitY(), .damping = 0.5},
                 Slider{.limits = Vec2(-0.1, 0.2), .motor = Motor{0.5, 30}}}) {
            Scene scene;
            Body& body = addBody(scene, Box{{0.2, 0.1, 0.1}}, {0.5, 0, 0});
            Joint& joint = addJoint(scene, type, body.id);
            if (joint.is<BallJoint>() || joint.is<Weld>() || joint.is<Hinge>()) {
                joint.anchorA = {-0.5, 0, 0};
            }
            const Frame exact = Simulation(scene).sample(0.96);
            const Frame quick = fast(scene).sample(0.96);
            VERIFY_NEAR((quick.bodies[0].centerOfMass - exact.bodies[0].centerOfMass).norm(), 0,
                        0.01);
            VERIFY_NEAR(quick.joints[0].force, exact.joints[0].force, 1);
            VERIFY_NEAR(quick.world.residual(), 0, 0.01);
        }
    }

    void aHeapKeepsItsBooksAndNeverGainsEnergy() {
        for (Scene scene : {tumblingBoxes(18), fallingCircles(60, 6, 0.05)}) {
            Simulation run = fast(std::move(scene));
            const double start = run.frame().world.total();
            for (int i = 1; i <= 200; ++i) {
                const WorldSample world = run.sample(0.0101 * i).world;
                QVERIFY(world.total() < start * (1 + 1e-6));
                // Blows through bodies that touch are plastic here, which is error and not law.
                VERIFY_NEAR(world.residual(), 0, 0.05 * start);
            }
            VERIFY_NEAR(run.frame().world.penetration, 0, 1e-3);
        }
    }

    void copiesSamplesAndRenamesChangeNoBit() {
        Simulation plain = fast(tumblingBoxes(9));
        plain.sample(0.301);
        Simulation watched = plain;
        for (int i = 1; i <= 100; ++i) {
            watched.sample(0.301 + 0.0017 * i);
            Scene renamed = *watched.scene();
            renamed.bodies.back().name += "x";
            watched.apply(ReplaceScene{std::make_shared<const Scene>(std::move(renamed))});
        }
        plain.sample(0.6);
        watched.sample(0.6);
        QVERIFY(plain.frame().bodies == watched.frame().bodies);
        QVERIFY(plain.frame().world == watched.frame().world);
    }

    void aHandActsInTheMiddleOfAStride() {
        Scene scene;
        const Id ball = addBody(scene, Sphere{0.5}, Vec3::Zero()).id;
        Simulation run = fast(scene);
        run.sample(0.101);
        run.apply(SetMotion{.id = ball, .velocity = Vec3::Zero()});
        const Frame frame = run.sample(0.24);
        VERIFY_NEAR(frame.bodies[0].centerOfMass.z(), -g * (square(0.101) + square(0.139)) / 2,
                    1e-12);
        VERIFY_NEAR(frame.world.residual(), 0, 1e-9);
    }
};

POLHODE_TEST(ApproximateStepTest);

} // namespace polhode::test

#include "approximate_step_test.moc"
