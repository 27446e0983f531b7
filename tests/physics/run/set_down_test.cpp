#include "physics/run/battle/set_down.h"
#include "tests/support/property/property.h"
#include "tests/support/scenes.h"
#include "tests/support/test.h"

namespace polhode {

class SetDownTest : public QObject {
    Q_OBJECT

    static constexpr double exact = 1e-8;

    static Scene withBowl(BowlProfile profile = BowlProfile::Parabolic) {
        Scene scene;
        test::addScenery(scene, Plane{}, {0, 0, -0.002});
        test::addScenery(scene, Bowl{profile, {}, 0.16, 0.04, 0.05, {{0, 1}}});
        return scene;
    }

private Q_SLOTS:
    void theLowestPartTouchesAFloor() {
        Scene scene;
        test::addScenery(scene, Plane{});
        for (const double start : {-3.0, 0.0, 20.0}) {
            Top top{.position = {1, 2, start}, .tilt = 0.3};
            VERIFY_NEAR(setDown(scene, top).z(), 0.002 * (1 - std::cos(0.3)), exact);
            QCOMPARE(setDown(scene, top).head<2>(), Vec2(1, 2));
            top.driver.tip = Tip::Flat;
            VERIFY_NEAR(setDown(scene, top).z(), 0.0008 * std::sin(0.3), exact);
            top.driver.tip = Tip::Sharp;
            VERIFY_NEAR(setDown(scene, top).z(), 0, exact);
            top.tilt = 1.2; // on the layer's lower rim
            VERIFY_NEAR(setDown(scene, top).z(), 0.025 * std::sin(1.2) - 0.021 * std::cos(1.2),
                        exact);
        }
    }

    void aBallTipTouchesABowlFromAnyHeight() {
        const Scene scene = withBowl(BowlProfile::Spherical);
        const double sphere = (square(0.16) + square(0.04)) / (2 * 0.04);
        VERIFY_NO_FAULT(test::faultInCases(200, [&](test::Dice& dice) {
            const double r = dice.between(0, 0.13);
            const double azimuth = dice.between(-pi, pi);
            const Top top{.position = {r * std::cos(azimuth), r * std::sin(azimuth),
                                       dice.between(-0.2, 0.3)}};
            EXPECT_NEAR(setDown(scene, top).z(),
                        sphere - std::sqrt(square(sphere - 0.002) - r * r) - 0.002, exact);
        }));
    }

    void aTopThatPokesThroughABowlComesUp() {
        Scene scene = withBowl();
        scene.bodies.erase(scene.bodies.begin());
        for (int millimetres = -30; millimetres <= 5; ++millimetres) {
            const Top top{.driver = {.tip = Tip::Sharp}, .position = {0.04, 0, millimetres * 1e-3}};
            VERIFY_NEAR(setDown(scene, top).z(), 0.0025, exact);
        }
    }

    void aLayerCatchesOnALedge() {
        Scene scene;
        test::addScenery(scene, Plane{});
        test::addScenery(scene, Box{{0.1, 0.1, 0.1}}, {0.072, 0, 0.05});
        VERIFY_NEAR(setDown(scene, {.position = {0, 0, 1}}).z(), 0.1 - 0.021, exact);
    }

    void roofsAndLooseBodiesCarryNothing() {
        Scene scene;
        test::addScenery(scene, Box{{1, 1, 0.1}}, {0, 0, 1});
        test::addBody(scene, Sphere{0.1}, {0, 0, 0.1});
        const Top top{.position = {0, 0, 0.5}};
        QCOMPARE(setDown(scene, top), top.position);
        test::addScenery(scene, Plane{});
        VERIFY_NEAR(setDown(scene, top).z(), 0, exact);
    }

    void editsKeepAStandingTopDownAndALiftedOneUp() {
        Scene scene = withBowl();
        test::addTop(scene, 800, 0).driver.tip = Tip::Sharp;
        const auto heightAfter = [&](const auto& change) {
            const Scene before = scene;
            change(scene.tops[0]);
            keepTopsDown(before, scene);
            return scene.tops[0].position.z();
        };
        VERIFY_NEAR(heightAfter([](Top& top) { top.position.x() = -0.12; }), 0.0225, exact);
        VERIFY_NEAR(heightAfter([](Top& top) { top.position.x() = -0.08; }), 0.01, exact);
        VERIFY_NEAR(heightAfter([&](Top&) { std::get<Bowl>(scene.bodies[1].shape).depth = 0.02; }),
                    0.005, exact);
        VERIFY_NEAR(heightAfter([](Top& top) { top.position.z() = -1; }), 0.005, exact);
        QCOMPARE(heightAfter([](Top& top) { top.position.z() = 0.006; }), 0.006);
        QCOMPARE(heightAfter([](Top& top) { top.position.z() = 0.05; }), 0.05);
        QCOMPARE(heightAfter([](Top& top) { top.tilt = 0.2; }), 0.05);
        QCOMPARE(heightAfter([](Top& top) { top.position.x() = 0; }), 0.05);
    }

    void anEditedTopIsKeptOutOfTheWall() {
        Scene before = withBowl();
        test::addTop(before, 800, 0).driver.tip = Tip::Sharp;
        const auto placeFor = [&](double x) {
            Scene after = before;
            after.tops[0].position.x() = x;
            keepTopsDown(before, after);
            return after.tops[0].position;
        };
        VERIFY_NEAR((placeFor(-0.155) - Vec3(-0.135, 0, square(0.135) / 0.64)).norm(), 0, exact);
        VERIFY_NEAR((placeFor(-0.165) - Vec3(-0.185, 0, -0.002)).norm(), 0, exact);
        QCOMPARE(placeFor(0.15).x(), 0.15); // in the exit
    }
};

POLHODE_TEST(SetDownTest);

} // namespace polhode

#include "set_down_test.moc"
