#include "physics/run/battle/rounds.h"
#include "physics/run/simulation/simulation.h"
#include "physics/scene/validate.h"
#include "tests/support/bladed.h"
#include "tests/support/matches.h"
#include "tests/support/test.h"

namespace polhode {

class AnyStadiumTest : public QObject {
    Q_OBJECT

    /// Two tops on a slab of 0.2 m, which stands above the ground.
    static Scene matchOn(const Shape& slab) {
        Scene scene;
        scene.match =
            Match{.stadium = test::addScenery(scene, slab, {0.3, 0, 0}).id, .timeLimit = 1};
        test::addScenery(scene, Plane{}, {0, 0, -0.05});
        test::addPlayer(scene, {0.25, 0}, 600);
        test::addPlayer(scene, {0.39, 0}, 600);
        return scene;
    }

private Q_SLOTS:
    void aTopThatLeavesAnySceneryIsOver() {
        const Box slab{{0.2, 0.2, 0.02}};
        for (const Shape& shape : {Shape(slab), Shape(test::modelOf(slab))}) {
            Scene scene = matchOn(shape);
            scene.tops[1].velocity.x() = 1;
            validate(scene);
            const Verdict verdict = *playRound(scene, 0);
            QVERIFY(verdict.winner == scene.tops[0].id && verdict.finish == Finish::Over);
            VERIFY_NEAR(verdict.time, 0.011, 0.002);
        }
    }

    void scatterKeepsTheTopsOnIt() {
        Scene scene = matchOn(Box{{0.2, 0.2, 0.02}});
        scene.match->scatter.position = 0.02;
        for (int round = 1; round <= 20; ++round) {
            const Top top = sceneOfRound(scene, round).tops[1];
            QCOMPARE_LT(launchPose(top).toWorld(massProperties(top).center).x(), 0.4);
            QVERIFY(top.position != scene.tops[1].position);
        }
    }

    void scatterMovesWhatIsWeldedToATop() {
        Scene scene = test::quickMatch();
        const Top top = scene.tops[0];
        Body& cap =
            test::addBody(scene, Box{{0.01, 0.01, 0.004}}, top.position + Vec3(0.002, 0, 0.033));
        cap.rigidbody->angularVelocity = {0, 0, top.spin};
        cap.rigidbody->velocity = top.velocity + Vec3(0, 0.002 * top.spin, 0);
        scene.joints.push_back(
            {.id = nextId(scene), .name = "weld", .type = Weld{}, .a = cap.id, .b = top.id});
        for (int round = 1; round <= 5; ++round) {
            const Frame start = Simulation(sceneOfRound(scene, round)).sample(0);
            const BodySample& welded = start.bodies[2];
            const BodySample& own = start.bodies[3];
            QVERIFY(own.pose.position != top.position);
            VERIFY_NEAR((own.pose.toLocal(welded.pose.position) - Vec3(0.002, 0, 0.033)).norm(), 0,
                        1e-12);
            VERIFY_NEAR((welded.angularVelocity - own.angularVelocity).norm(), 0, 1e-9);
            const Vec3 rigid =
                own.velocity + own.angularVelocity.cross(welded.centerOfMass - own.centerOfMass);
            VERIFY_NEAR((welded.velocity - rigid).norm(), 0, 1e-9);
        }
    }
};

POLHODE_TEST(AnyStadiumTest);

} // namespace polhode

#include "any_stadium_test.moc"
