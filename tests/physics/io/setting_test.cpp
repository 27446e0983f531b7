#include "physics/io/setting.h"
#include "physics/scene/property_path.h"
#include "tests/physics/io/every_key.h"
#include "tests/support/input_error.h"
#include "tests/support/test.h"

namespace polhode {

class SettingTest : public QObject {
    Q_OBJECT

    static Scene sceneAfter(std::initializer_list<std::string_view> settings) {
        Scene scene = test::sceneWithEveryKey();
        for (const std::string_view setting : settings) {
            applySetting(scene, setting);
        }
        return scene;
    }

private Q_SLOTS:
    void setsEveryKindOfValue() {
        const Scene scene = sceneAfter(
            {"world.gravity.z=-3,7", "world.wind=[0, \"36 km/h\", 0]", "red.driver.tip=sharp",
             "world.planar=false", "dish.shape.exits[0].width=30 deg", "rod.b=blue",
             "ball.collider.size.y=5 cm", "cone.rigidbody={\"mass\": 2}"});
        QVERIFY(scene.world.gravity == Vec3(0, 0, -3.7));
        QCOMPARE(scene.world.wind.y(), 10.0);
        QVERIFY(scene.tops[0].driver.tip == Tip::Sharp && !scene.world.planar);
        QCOMPARE(std::get<Bowl>(scene.bodies[13].shape).exits[0].width, pi / 6);
        QVERIFY(scene.joints[0].b == scene.tops[1].id);
        QVERIFY(scene.bodies[0].collider == Shape(Box{{0.04, 0.05, 0.04}}));
        QVERIFY(scene.bodies[4].rigidbody->mass == 2);
    }

    void theLongestNameWins() {
        const Scene scene =
            sceneAfter({"ball.2.position.x=7", "a=b,c.position.x=8", "red.layer.label=x=y"});
        QCOMPARE(scene.bodies[0].pose.position.x(), 0.0);
        QCOMPARE(scene.bodies[1].pose.position.x(), 7.0);
        QCOMPARE(scene.bodies[2].pose.position.x(), 8.0);
        QCOMPARE(scene.tops[0].layer.part.label, "x=y");
    }

    void aKeyDisplacesTheOneThatStoodInForIt() {
        const Scene scene =
            sceneAfter({"ball.rigidbody.density=500", "blue.spin=5", "blue.lean=0"});
        QCOMPARE(std::get<double>(getProperty(scene, scene.bodies[0].id, "rigidbody.mass")), 0.032);
        const Top& blue = scene.tops[1];
        QCOMPARE(launchAngularVelocity(blue).norm(), 5.0);
        QCOMPARE(blue.tilt, 2 * std::atan2(0.6, 0.8));
        QVERIFY(!blue.orientation);
    }

    void aTopsMassScalesItsParts() {
        const MassProperties before = massProperties(sceneAfter({}).tops[0]);
        const MassProperties after = massProperties(sceneAfter({"red.mass=35 g"}).tops[0]);
        QCOMPARE(after.mass, 0.035);
        QVERIFY(after.center.isApprox(before.center));
        QVERIFY(after.inertia.isApprox(before.inertia * 0.035 / before.mass));
    }

    void refusalsNameThePath() {
        const auto errorOf = [](std::string_view setting) {
            return test::inputErrorOf([&] { sceneAfter({setting}); });
        };
        QCOMPARE(errorOf("rad.spin=1"),
                 "rad.spin: nothing is named \"rad\"; did you mean \"red\"?");
        QCOMPARE(errorOf("red.spn=1"), "red.spn: unknown key; did you mean \"spin\"?");
        QCOMPARE(errorOf("red.spin"), "red.spin: expected PATH=VALUE");
        QCOMPARE(errorOf("red.spin=fast"), "red.spin: cannot read \"fast\" as a number");
        QCOMPARE(errorOf("red.mass=0"), "red.mass: must be above 0");
        QCOMPARE(errorOf("red.position.w=1"), "red.position.w: position has no part \"w\"");
        QVERIFY(errorOf("floor.rigidbody.mass=1").contains("there is no rigidbody"));
        QVERIFY(errorOf("dish.shape.exits[1].width=1").contains("a list of 1"));
    }
};

POLHODE_TEST(SettingTest);

} // namespace polhode

#include "setting_test.moc"
