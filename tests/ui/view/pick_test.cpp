#include "physics/scene/frame/frame_queries.h"
#include "tests/support/test.h"
#include "tests/ui/view/view_rig.h"
#include "ui/view/navigation/framing.h"
#include "ui/view/pick.h"

namespace polhode::ui {

class PickTest : public QObject {
    Q_OBJECT

    static Frame frameOf(Scene scene) {
        return placedFrame(std::make_shared<const Scene>(std::move(scene)));
    }

private Q_SLOTS:
    void aRayTakesTheNearestThingWithinItsReach() {
        const Frame frame = frameOf(
            sceneWith({ballAt(firstId, 0, {})}, {{.id = secondId, .position = {0, 0, 0.5}}}));
        const Ray down{{0, 0, 1}};
        QCOMPARE(castRay(down, frame)->id, secondId);
        VERIFY_NEAR(castRay(down, frame)->point.z(), 0.531, 1e-15);
        const auto ball = castRay(down, frame, {.ignore = secondId});
        QCOMPARE(ball->id, firstId);
        VERIFY_NEAR(ball->distance, 0.9, 1e-15);
        VERIFY_NEAR(ball->normal.z(), 1, 1e-15);
        QVERIFY(!castRay(down, frame, {.maxDistance = 0.89, .ignore = secondId}));
        QCOMPARE(castRay(down, frame, {.only = floorId})->id, floorId);
    }

    void theEyeMeetsWhatIsSeenAndAProbeWhatCollides() {
        Body hidden = ballAt(firstId, 0, {});
        hidden.appearance.visible = false;
        Body ghost = ballAt(secondId, 1, {});
        ghost.collides = false;
        const Frame frame = frameOf(sceneWith({hidden, ghost}));
        QCOMPARE(pick(frame, {{0, 0, 1}})->id, floorId);
        QCOMPARE(pick(frame, {{1, 0, 1}})->id, secondId);
        QCOMPARE(castRay({{0, 0, 1}}, frame)->id, firstId);
        QCOMPARE(castRay({{1, 0, 1}}, frame)->id, floorId);
    }

    void aClothIsMetFromEitherSideButNotThroughAHole() {
        Scene scene{.softBodies = {
                        {.id = firstId, .form = Cloth{{1, 1}, {3, 3}}, .mass = 1, .stiffness = 1}}};
        for (const double side : {-1.0, 1.0}) {
            const auto hit = pick(frameOf(scene), {{0.4, side, 0.35}, -side * Vec3::UnitY()});
            QCOMPARE(hit->node, 8);
            VERIFY_NEAR(hit->distance, 1, 1e-4);
            VERIFY_NEAR(hit->normal.y(), side, 1e-6);
        }
        scene.softBodies[0].cuts = {{4, 8}};
        QVERIFY(!pick(frameOf(scene), {{0.4, -1, 0.35}, Vec3::UnitY()}));
    }

    void aRodIsMetWithinItsCrossSection() {
        const Frame frame = frameOf({.softBodies = {{.id = firstId,
                                                     .form = Lattice{{1, 0.1, 0.1}, {5, 1, 1}},
                                                     .mass = 1,
                                                     .stiffness = 1}}});
        QCOMPARE(pick(frame, {{0.2, 0.05, 1}})->node, 3);
        QVERIFY(!pick(frame, {{0.2, 0.07, 1}}));
    }

    void theEyeSeesThroughABowlsWall() {
        const Body bowl{.id = secondId, .shape = Bowl{.radius = 0.2, .depth = 0.02, .wall = 0.1}};
        const Frame frame = frameOf(sceneWith({ballAt(firstId, 0, {}), bowl}));
        const Ray level{{1, 0, 0.05}, -Vec3::UnitX()};
        QCOMPARE(castRay(level, frame)->id, secondId);
        QCOMPARE(pick(frame, level)->id, firstId);
        VERIFY_NEAR(pick(frame, level)->distance, 0.95, 1e-12);
    }
};

POLHODE_TEST(PickTest);

} // namespace polhode::ui

#include "pick_test.moc"
