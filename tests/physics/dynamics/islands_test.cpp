#include "physics/core/parallel.h"
#include "physics/run/simulation/simulation.h"
#include "tests/support/crowds.h"
#include "tests/support/deformables.h"
#include "tests/support/test.h"

namespace polhode::test {

class IslandsTest : public QObject {
    Q_OBJECT

    /// Crates that tumble on a slab 150 m up, listed before everything else.
    static Scene withDistantHeap(Scene scene) {
        const auto own = std::ssize(scene.bodies);
        Dice dice(5);
        addScenery(scene, Box{{2, 2, 0.2}}, {0, 0, 149.9});
        for (int i = 0; i < 12; ++i) {
            addBody(scene, Box{{0.1, 0.07, 0.05}}, Vec3(0.05 * (i % 2), 0, 150.1 + 0.13 * i))
                .pose.orientation = dice.orientation();
        }
        std::ranges::rotate(scene.bodies, scene.bodies.begin() + own);
        return scene;
    }

private Q_SLOTS:
    void whatCannotReachAnIslandChangesNoBit() {
        for (const Scene& scene :
             {tumblingBoxes(12), battle(4), chain(9), tower(5, 0.1), fallingCircles(40, 4, 0.05)}) {
            const Frame alone = Simulation(scene).sample(0.9);
            const Frame beside = Simulation(withDistantHeap(scene)).sample(0.9);
            const auto twins = std::span(beside.bodies).last(alone.bodies.size());
            for (std::size_t i = 0; i < twins.size(); ++i) {
                // A wall has no end, so it may feel the heap too.
                const bool isWall = i < scene.bodies.size() && !scene.bodies[i].rigidbody;
                QVERIFY(isWall || alone.bodies[i] == twins[i]);
            }
        }
    }

    void threadsChangeNoBit() {
        Scene scene = withDistantHeap(battle(4));
        for (int k = 0; k < 12; ++k) {
            addBody(scene, Sphere{0.05}, {0.3 * k, 3, 10}).collides = false;
            addJoint(scene, Rod{}, scene.bodies.back().id).anchorB = Vec3(0.3 * k, 4, 10);
        }
        addScenery(scene, Box{{9, 9, 0.2}}, {0, 0, -50.1});
        for (int k = 0; k < 3; ++k) {
            addDeformable(scene, Cloth{.size = {0.5, 0.5}, .nodes = {8, 8}},
                          {static_cast<double>(k), 0, -49.7}, 0.1, 100)
                .pose.orientation = turnAbout(Vec3::UnitX(), 0.4 * (k + 1));
        }
        const Frame alone = Simulation(scene).sample(0.6);
        useThreads(0);
        const Frame shared = Simulation(scene).sample(0.6);
        useThreads(1);
        QVERIFY(shared.bodies == alone.bodies && shared.world == alone.world);
        for (std::size_t i = 0; i < 3; ++i) {
            QVERIFY(shared.softBodies[i].offsets == alone.softBodies[i].offsets);
        }
    }

    void ofSeveralErrorsTheFirstIsPassedOn() {
        useThreads(0);
        std::string message;
        try {
            forEachTask(1000, 4, [](std::size_t /*lane*/, std::size_t index) {
                if (index % 100 == 37) {
                    throw std::runtime_error(std::to_string(index));
                }
            });
        } catch (const std::runtime_error& error) {
            message = error.what();
        }
        useThreads(1);
        QCOMPARE(message, "37");
    }

    // At rest, its contact with the wall is set aside until the blow comes.
    void aBallThatIsStruckHardMeetsADistantWall() {
        Scene scene{.world = {.gravity = Vec3::Zero()}};
        const Material elastic{.friction = 0, .restitution = 1};
        addScenery(scene, Box{{0.002, 1, 1}}, {0.101, 0, 0}, elastic);
        addBody(scene, Sphere{0.01}, {-0.1, 0, 0}, elastic).rigidbody->velocity = {400, 0, 0};
        addBody(scene, Sphere{0.01}, {0.05, 0, 0}, elastic);
        const Frame end = Simulation(scene).sample(0.001);
        // It goes 0.13 m, the other 0.04 m to the wall and back, and then it has 0.19 m left.
        VERIFY_NEAR(end.bodies[1].centerOfMass.x(), -0.16, 1e-6);
        VERIFY_NEAR(end.bodies[2].centerOfMass.x(), 0.05, 1e-6);
    }

    void aCrowdStaysExactAndKeepsItsBooks() {
        for (const Scene& scene : {tumblingBoxes(27), fallingCircles(100, 8, 0.05)}) {
            const WorldSample end = Simulation(scene).sample(1.5).world;
            QCOMPARE(end.approximateBodies, 0);
            VERIFY_NEAR(end.residual(), 0, 1e-3 * end.ledger.lost());
            VERIFY_NEAR(end.penetration, 0, 1e-5);
        }
    }

    void aLoadAMillionTimesHeavierIsHeld() {
        Scene scene = tower(4, 0.1);
        scene.bodies.back().rigidbody->mass = 1e6;
        Simulation run(scene);
        run.sample(0.4);
        const Frame end = run.sample(0.5);
        VERIFY_NEAR(end.bodies.back().centerOfMass.z(), 0.35, 1e-6);
        VERIFY_NEAR(end.bodies.front().normalForce, 9.81 * (1e6 + 3), 10);
    }

    void aBodyThatIsCrushedGivesWayAndSaysSo() {
        Scene scene = tower(1, 0.1);
        addBody(scene, Box{Vec3::Constant(0.2)}, {0, 0, 0.201}).rigidbody = {
            .motion = Motion::Kinematic, .velocity = {0, 0, -0.1}};
        const Frame frame = Simulation(scene).sample(0.05);
        QCOMPARE(frame.world.approximateBodies, 1);
        QVERIFY(frame.bodies[1].velocity.norm() < 0.2);
    }
};

POLHODE_TEST(IslandsTest);

} // namespace polhode::test

#include "islands_test.moc"
