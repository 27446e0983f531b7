#include "physics/dynamics/approximate/stride.h"
#include "physics/dynamics/step/observe.h"
#include "physics/scene/formula/formulas.h"
#include "tests/support/crowds.h"
#include "tests/support/deformables.h"
#include "tests/support/test.h"
#include "tests/support/ticks.h"

namespace polhode::test {

/// What a stride holds constant, and what makes it short.
class StridesTest : public QObject {
    Q_OBJECT

    /// A run at fast accuracy, which notes its strides.
    struct Strides {
        Model model;
        State state;
        int longest = 0;
        double deepest = 0;

        Strides(Scene scene, int ticks) {
            scene.world.accuracy = Accuracy::Fast;
            model = compiled(std::move(scene));
            state = startingState(model);
            state.maySleep = false;
            Workspace workspace;
            for (int tick = 0; tick < ticks; ++tick) {
                step(model, state, workspace);
                longest = std::max(longest, state.stride ? state.stride->ticks : 1);
                for (const BodyState& body : state.bodies) {
                    deepest = std::max(deepest, body.penetration);
                }
            }
            state = observe(model, state, workspace, 0);
        }

        double residual() const { return residualOf(model, state); }
    };

    /// Its last body rests on the floor at the origin.
    static Scene crateOnFloor() {
        Scene scene;
        addScenery(scene, Plane{});
        addBody(scene, Box{Vec3::Constant(0.4)}, {0, 0, 0.2}).rigidbody->mass = 1;
        return scene;
    }

    static Id addSteered(Scene& scene, const Vec3& place, const std::string& speed) {
        Body& ram = addBody(scene, Box{Vec3::Constant(0.3)}, place);
        ram.rigidbody->motion = Motion::Kinematic;
        const Id id = ram.id;
        setFormula(scene, {id, "rigidbody.velocity", 0, speed});
        settleFormulas(scene);
        return id;
    }

private Q_SLOTS:
    void aHeldDragFollowsTheExactFall() {
        Scene scene;
        scene.world.airDensity = 1.2;
        scene.world.wind = {3, 0, 0};
        Body& box = addBody(scene, Box{{0.3, 0.2, 0.1}}, Vec3::Zero());
        box.rigidbody->angularVelocity = {1, 2, 3};
        const Ticks exact(compiled(scene), 960);
        const Strides fast(scene, 960);
        const double effect = exact.last().center.x();
        QCOMPARE_GT(effect, 0.005);
        VERIFY_NEAR((fast.state.bodies[0].center - exact.last().center).norm(), 0, 1e-3 * effect);
        VERIFY_NEAR(fast.state.ledger.air(), exact.state.ledger.air(),
                    1e-4 * exact.state.ledger.air());
        VERIFY_NEAR(fast.residual(), 0, 1e-5 * exact.state.ledger.air());
    }

    void aHeldForceAndTorqueActAgainstContacts() {
        Scene scene = crateOnFloor();
        scene.bodies[0].material.friction = scene.bodies[1].material.friction = 0.2;
        scene.forces.push_back(
            {.id = nextId(scene), .body = scene.bodies[1].id, .force = {3, 0, -2}});
        const Strides pushed(scene, 960);
        const double acceleration = 3 - 0.2 * (9.81 + 2);
        VERIFY_NEAR(pushed.state.bodies[1].velocity.linear.x(), acceleration * 0.96, 2e-3);
        VERIFY_NEAR(pushed.residual(), 0, 1e-3 * pushed.state.ledger.drive());

        scene.bodies[1].shape = Sphere{0.2};
        scene.forces[0].force.setZero();
        scene.forces[0].torque = {0, 0.28, 0};
        const Strides rolled(scene, 960);
        VERIFY_NEAR(rolled.state.bodies[1].velocity.linear.x(), 0.96, 2e-3); // a = 5 T / 7 m r
        VERIFY_NEAR(rolled.residual(), 0, 1e-3 * rolled.state.ledger.drive());
    }

    void aForceThatSwingsABodyIsFollowed() {
        Scene scene{.world = {.gravity = Vec3::Zero()}};
        Body& body = addBody(scene, Box{Vec3::Constant(0.4)}, Vec3::Zero());
        body.rigidbody = {.mass = 1, .inertia = 1e-3 * Mat3::Identity()};
        scene.forces.push_back({.id = nextId(scene),
                                .body = body.id,
                                .force = {0, 0, 100},
                                .point = Vec3(0.01, 0, 0.2)});
        // It swings between 0 and twice atan(0.01 / 0.2).
        QCOMPARE_LT(
            Strides(scene, 2000).state.bodies[0].orientation.angularDistance(Quat::Identity()),
            0.101);
    }

    void aFormulaIsNeverHeld() {
        const auto speedUnder = [](const std::string& force, double start) {
            Scene scene{.world = {.gravity = Vec3::Zero()}};
            Body& ball = addBody(scene, Sphere{0.5}, Vec3::Zero());
            ball.name = "ball";
            ball.rigidbody = {.mass = 1, .velocity = {start, 0, 0}};
            scene.forces.push_back({nextId(scene), "push", ball.id});
            setFormula(scene, {scene.forces[0].id, "force", 0, force});
            settleFormulas(scene);
            return Strides(scene, 960).state.bodies[0].velocity.linear.x();
        };
        VERIFY_NEAR(speedUnder("=1000*max(0, 1 - abs(t - 0.503)/0.004)", 0), 4, 0.01);
        VERIFY_NEAR(speedUnder("=-5*sign(ball.velocity.x)", 1), 0, 0.01);
    }

    void whatIsOutOfReachChangesNoBit() {
        Scene scene = tumblingBoxes(9);
        const Strides alone(scene, 400);
        addSheet(scene, 4, 5).pinned = PinPattern::Corners;
        addSteered(scene, {0, 0, 3}, "=0.1*sin(2*t)");
        const Strides watched(scene, 400);
        QCOMPARE_GT(watched.longest, 4);
        QCOMPARE(watched.state.bodies[9].center, alone.state.bodies[9].center);
    }

    void aSteeredBodyThatLeavesItsBerthStillPushes() {
        Scene scene = crateOnFloor();
        addSteered(scene, {-0.5, 0, 0.2}, "=if(t > 0.1003, 2, 0)");
        const Strides run(scene, 400);
        QCOMPARE_GT(run.longest, 4);
        QCOMPARE_GT(run.state.bodies[1].center.x() - run.state.bodies[2].center.x(), 0.349);
        QCOMPARE_LT(run.deepest, 1e-3);
    }

    void aClothFromAfarLandsOnACrate() {
        Scene scene = crateOnFloor();
        addSheet(scene, 11, 1.5);
        const Strides run(scene, 720);
        QCOMPARE_GT(run.longest, 4);
        VERIFY_NEAR(run.state.softBodies[0].positions(60, 2), 0.4, 0.02); // its middle
    }

    void aLinkKeepsStridesToOneTick() {
        Scene scene = crateOnFloor();
        const Id crate = scene.bodies[1].id;
        Scene towed = scene;
        addJoint(towed, Spring{1}, crate, addSteered(towed, {3, 0, 1}, "=0.1*sin(2*t)"));
        QCOMPARE(Strides(towed, 50).longest, 1);
        Scene read = scene;
        read.bodies[1].name = "crate";
        const Id sheet = addSheet(read, 4, 5).id;
        read.forces.push_back({nextId(read), "push", sheet});
        setFormula(read, {read.forces[0].id, "force", 0, "=10*crate.velocity.z"});
        settleFormulas(read);
        QCOMPARE(Strides(read, 50).longest, 1);
        addJoint(scene, Rope{}, addSheet(scene, 4, 5).id, crate);
        QCOMPARE(Strides(scene, 50).longest, 1);
    }
};

POLHODE_TEST(StridesTest);

} // namespace polhode::test

#include "strides_test.moc"
