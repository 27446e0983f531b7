#include "tests/support/deformables.h"
#include "tests/support/pairings.h"
#include "tests/support/test.h"

namespace polhode::test {

/// Models, hollow lathes and bulges touch where they are drawn.
class ConcaveTest : public QObject {
    Q_OBJECT

    static constexpr Material dead{.friction = 0.5, .restitution = 0};
    static constexpr double gravity = 9.81;

    static Scene floorScene() {
        Scene scene;
        addScenery(scene, Plane{}, Vec3::Zero(), dead);
        return scene;
    }

    /// The lathe, and a model of it.
    static std::array<Shape, 2> bothForms(const Lathe& lathe) {
        return {lathe, meshOf(tessellate(lathe, 48))};
    }

    static constexpr double pitch = 2 * (0.03 - 0.006);

    /// The first is fixed, and the others of 100 g hang from it, a little slack.
    static Scene chainOfRings(int count) {
        const Mesh ring = meshOf(ringSurface(0.03, 0.006, 32, 12));
        Scene scene;
        for (int i = 0; i < count; ++i) {
            Body& link = addBody(scene, ring, {0, 0, -i * (pitch - 0.001)}, dead);
            link.pose.orientation =
                turnAbout(Vec3::UnitZ(), i * pi / 2) * turnAbout(Vec3::UnitX(), pi / 2);
            link.rigidbody->mass = 0.1;
        }
        scene.bodies[0].rigidbody.reset();
        return scene;
    }

    static double heightOfLast(const Scene& scene, double time) {
        return Simulation(scene).sample(time).bodies.back().pose.position.z();
    }

private Q_SLOTS:
    void aBallReachesTheBottomOfAnyCup() {
        for (const Shape& cup : bothForms(cupOf(0.04, 0.08, 0.004))) {
            for (const Motion motion : {Motion::Dynamic, Motion::Static, Motion::Kinematic}) {
                Scene scene = floorScene();
                addBody(scene, cup, {0, 0, 0.04}, dead).rigidbody->motion = motion;
                addBody(scene, Sphere{0.01}, {0.005, 0, 0.1}, dead);
                VERIFY_NEAR(heightOfLast(scene, 0.4), 0.014, 2e-6);
            }
        }
    }

    void aCupIsCaughtByAWire() {
        for (const double along : {0.0, 0.2}) {
            Scene scene;
            addScenery(scene, Segment{{-0.3, 0, 0}, {0.3, 0, 0}}, Vec3::Zero(), dead);
            Body& cup = addBody(scene, cupOf(0.04, 0.08, 0.004), {along, 0, 0.0517}, dead);
            cup.pose.orientation = turnAbout(Vec3::UnitX(), pi / 2);
            cup.rigidbody->velocity = {0, 0, -2.5};
            cup.rigidbody->centerOfMass = Vec3::Zero();
            VERIFY_NEAR(heightOfLast(scene, 0.02), 0.04, 1e-4);
        }
    }

    void cupsNestAndTakeALongRodAndALid() {
        for (const Shape& outer : bothForms(cupOf(0.04, 0.08, 0.004))) {
            const auto landed = [&](const Shape& shape) {
                Scene scene = floorScene();
                addBody(scene, outer, {0, 0, 0.04}, dead);
                addBody(scene, shape, {0.002, 0.001, 0.2}, dead);
                return heightOfLast(scene, 0.4);
            };
            for (const Shape& inner : bothForms(cupOf(0.03, 0.1, 0.002))) {
                VERIFY_NEAR(landed(inner), 0.054, 4e-6);
            }
            VERIFY_NEAR(landed(Cylinder{0.01, 0.2}), 0.104, 4e-6);
            VERIFY_NEAR(landed(Box{{0.3, 0.3, 0.02}}), 0.09, 4e-6);
        }
    }

    void aLargeBallSitsInTheMouthOfACup() {
        Scene scene;
        addScenery(scene, cupOf(0.034, 0.08, 0.004), Vec3::Zero(), dead);
        addBody(scene, Sphere{0.5}, {0, 0, 0.541}, dead);
        VERIFY_NEAR(heightOfLast(scene, 0.2), 0.04 + std::sqrt(0.25 - 0.0009), 2e-6);
    }

    void linkedRingsHangAndCarryTheirWeight() {
        for (const Accuracy accuracy : {Accuracy::Standard, Accuracy::Fast}) {
            Scene scene = chainOfRings(4);
            scene.world.accuracy = accuracy;
            Simulation run(scene);
            run.sample(0.4);
            const Frame frame = run.sample(0.5);
            VERIFY_NEAR(frame.bodies[3].pose.position.z(), -3 * pitch,
                        accuracy == Accuracy::Fast ? 1e-3 : 5e-6);
            VERIFY_NEAR(frame.bodies[0].normalForce / (0.3 * gravity), 1, 0.05);
        }
    }

    void aSwingingChainKeepsItsBooksAndNeverJams() {
        Scene scene = chainOfRings(4);
        scene.world.gravity = turnAbout(Vec3::UnitY(), 0.5) * scene.world.gravity;
        Simulation run(scene);
        while (run.time() < 0.4) {
            run.step();
            QCOMPARE(run.approximation().approximateBodies, 0);
        }
        const double swing = 0.1 * gravity * (1 + 2 + 3) * pitch * (1 - std::cos(0.5));
        VERIFY_NEAR(run.frame().world.residual() / swing, 0, 1e-3);
    }

    void aModelThatStartsSunkIsEasedOut() {
        const Mesh ball = meshOf(tessellate(Sphere{0.05}, 48));
        const Vec2 up(0, 1);
        for (const Mesh& ground :
             {meshOf(tessellate(Lathe{{{0, -0.1}, {1, -0.1}, {1, 0.1}, {0.9, 0}, {0, 0}}}, 8)),
              meshOf(revolve({{{1, 0}, up}, {{0, 0}, up}}, 4))}) {
            Scene scene;
            addScenery(scene, ground, Vec3::Zero(), dead);
            addBody(scene, ball, {0.3, 0.1, 0.045}, dead);
            // It topples from its pole onto a facet, which is up to 0.11 mm nearer to its centre.
            VERIFY_NEAR(heightOfLast(scene, 0.3), 0.05, 1.1e-4);
        }
    }

    void aModelLiesInABowlAndNotUnderIt() {
        for (const Accuracy accuracy : {Accuracy::Standard, Accuracy::Fast}) {
            Scene scene;
            scene.world.accuracy = accuracy;
            addScenery(scene, Bowl{.radius = 0.2, .depth = 0.06, .wall = 0.03}, Vec3::Zero(), dead);
            addBody(scene, meshOf(ringSurface(0.03, 0.006, 32, 12)), {0, 0, 0.02}, dead);
            // The ring's lowest circle rests on the parabola z = 1.5 r^2.
            VERIFY_NEAR(heightOfLast(scene, 0.3), 0.006 + 1.5 * square(0.03), 2e-5);
        }
    }

    void aRingHangsOnAWire() {
        Scene scene;
        addScenery(scene, Segment{{0, -0.1, 0}, {0, 0.1, 0}}, Vec3::Zero(), dead);
        addBody(scene, meshOf(ringSurface(0.03, 0.006, 32, 12)), {0, 0, -0.02}, dead)
            .pose.orientation = turnAbout(Vec3::UnitX(), pi / 2);
        VERIFY_NEAR(heightOfLast(scene, 0.2), -0.024, 4e-6);
    }

    void aModelSlidesAsTheShapeThatItDraws() {
        const Prism star = starOf(5, 0.03, 0.05, 0.02);
        const auto slid = [](const Shape& shape) {
            Scene scene = floorScene();
            Body& body = addBody(scene, shape, {0, 0, 0.01}, dead);
            body.pose.orientation = turnAbout(Vec3::UnitX(), pi / 2);
            body.rigidbody->velocity = {1.5, 0, 0};
            return Simulation(scene).sample(0.5).bodies.back().centerOfMass;
        };
        const Vec3 end = slid(meshOf(tessellate(star, 0)));
        VERIFY_NEAR(end.x(), square(1.5) / (2 * 0.5 * gravity), 1e-5);
        VERIFY_NEAR((end - slid(star)).norm(), 0, 1e-5);
    }

    void aFastBallStaysWithinThinWalls() {
        const Lathe jar{{{0, -0.05},
                         {0.05, -0.05},
                         {0.05, 0.05},
                         {0.001, 0.05},
                         {0.001, 0.0497},
                         {0.0497, 0.0497},
                         {0.0497, -0.0497},
                         {0, -0.0497}}};
        for (const Shape& shape : bothForms(jar)) {
            Scene scene;
            scene.world.gravity.setZero();
            const Material lively{.friction = 0, .restitution = 1};
            addBody(scene, shape, Vec3::Zero(), lively);
            addBody(scene, Sphere{0.004}, {0.01, 0.02, 0}, lively).rigidbody->velocity = {30, 7,
                                                                                          11};
            Simulation run(scene);
            const double energy = run.frame().world.total();
            const Frame frame = run.sample(0.1);
            QVERIFY((frame.bodies[1].centerOfMass - frame.bodies[0].centerOfMass).norm() < 0.07);
            VERIFY_NEAR(frame.world.total() / energy, 1, 1e-3);
        }
    }

    void aBulgeMeetsFacesEdgesAndRoundSides() {
        const Bowl dish{BowlProfile::Drawn,
                        {{0, 0.02}, {0.015, 0.017}, {0.05, 0.002}, {0.09, 0}, {0.2, 0.04}}};
        const Quat onSide = turnAbout(Vec3::UnitX(), pi / 2);
        const Quat onEdge = turnAbout(Vec3::UnitX(), pi / 4);
        const std::array<std::tuple<Shape, Quat, double>, 5> loads{
            {{Box{{0.09, 0.07, 0.01}}, Quat::Identity(), 0.005},
             {Cylinder{0.04, 0.01}, Quat::Identity(), 0.005},
             {Capsule{0.005, 0.08}, onSide, 0.005},
             {Box{{0.09, 0.01, 0.01}}, onEdge, 0.005 * std::sqrt(2)},
             {meshOf(tessellate(cupOf(0.04, 0.02, 0.002), 24)), Quat::Identity(), 0.01}}};
        for (const auto& [shape, orientation, below] : loads) {
            Scene scene;
            addScenery(scene, dish, Vec3::Zero(), dead);
            addBody(scene, shape, {0, 0, 0.022 + below}, dead).pose.orientation = orientation;
            VERIFY_NEAR(heightOfLast(scene, 0.06), 0.02 + below, 1e-5);
        }
    }

    void aPlankRestsOnTheCrestOfARibbon() {
        Scene scene;
        addScenery(scene, Ribbon{{{-0.2, 0}, {0, 0.1}, {0.2, 0}}, 0.3}, Vec3::Zero(), dead);
        addBody(scene, Box{{0.2, 0.05, 0.01}}, {0, 0, 0.11}, dead);
        VERIFY_NEAR(heightOfLast(scene, 0.1), 0.105, 1e-5);
    }

    void aClothSinksIntoALooseModel() {
        Scene scene = floorScene();
        addBody(scene, meshOf(tessellate(cupOf(0.1, 0.08, 0.01), 24)), {0, 0, 0.04}, dead);
        addDeformable(scene, Cloth{{0.08, 0.08}, {6, 6}}, {0, 0, 0.1}, 0.01, 100).pose.orientation =
            turnAbout(Vec3::UnitX(), pi / 2);
        VERIFY_NEAR(Simulation(scene).sample(0.4).softBodies[0].centerOfMass.z(), 0.012, 0.002);
    }

    void nothingSinksInOrRestsOnAir() {
        constexpr double drawingError = 1e-4; // m, of the triangles that stand for round shapes
        // A ball is carried for `seamTolerance` of height past an edge, which is this far (m).
        constexpr double overhang = 5e-4;
        int touches = 0;
        for (std::size_t concave = 0; concave < concaveKinds; ++concave) {
            for (std::size_t other = 0; other < shapeKinds; ++other) {
                Dice dice(static_cast<unsigned>(concave * shapeKinds + other));
                const Scene scene = dice.below(2) == 0 ? pairing(concave, other, dice)
                                                       : pairing(other, concave, dice);
                const PairingErrors errors = errorsOfPairing(scene, 0.25);
                QVERIFY2(errors.overlap < drawingError && errors.ghost < overhang,
                         qPrintable(QString("kinds %1 and %2").arg(concave).arg(other)));
                touches += errors.touches;
            }
        }
        QVERIFY(touches > 1000);
    }
};

POLHODE_TEST(ConcaveTest);

} // namespace polhode::test

#include "concave_test.moc"
