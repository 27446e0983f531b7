#include "physics/run/channels.h"
#include "tests/support/scenes.h"
#include "tests/support/test.h"

namespace polhode {

class DefaultChartsTest : public QObject {
    Q_OBJECT

    /// The quantities on the first two charts.
    static QString charted(const Scene& scene) {
        QStringList names;
        const std::vector<ChartSettings> charts = chartsOf(scene);
        for (const ChartSettings& chart : std::span(charts).first(2)) {
            for (const Channel& channel : chart.channels) {
                names.append(QString::fromStdString(channel.quantity));
            }
        }
        names.removeDuplicates();
        return names.join(' ');
    }

    static Scene ballOnFloor(const Vec3& velocity, double height = 0.1) {
        Scene scene;
        test::addScenery(scene, Plane{});
        test::addBody(scene, Sphere{0.1}, {0, 0, height}).rigidbody->velocity = velocity;
        return scene;
    }

private Q_SLOTS:

    void onlyComponentsThatCanChangeAreCharted() {
        QCOMPARE(charted(ballOnFloor({1, 0, 0})), "angular_velocity.y velocity.x");
        QCOMPARE(charted(ballOnFloor({0, 1, 0})), "angular_velocity.x velocity.y");
        QCOMPARE(charted(ballOnFloor({0, 0, 0}, 1)), "angular_velocity.y velocity.z");
        QCOMPARE(charted(ballOnFloor({1, 0, 1})), "angular_velocity.y velocity.x velocity.z");
        QCOMPARE(charted(ballOnFloor({1, 1, 0})), "angular_speed velocity.x velocity.y");
    }

    void aGlancingBlowAndAPendulumAreForeseen() {
        Scene glancing = ballOnFloor({1, 0, 0});
        test::addBody(glancing, Sphere{0.1}, {1, 0.05, 0.1});
        QCOMPARE(charted(glancing), "angular_speed velocity.x velocity.y");
        Scene swinging = ballOnFloor({0, 0, 0}, 1);
        swinging.joints.push_back({.id = nextId(swinging),
                                   .name = "rod",
                                   .a = swinging.bodies[1].id,
                                   .anchorB = Vec3(0.5, 0, 1.5)});
        QCOMPARE(charted(swinging), "angular_velocity.y velocity.x velocity.z");
    }

    void aPlanarWorldHasOneSpinAndNoY() {
        Scene scene = ballOnFloor({1, 0, 1});
        scene.world.planar = true;
        QCOMPARE(charted(scene), "spin velocity.x velocity.z");
    }

    void speedIsCalledSpeed() {
        Scene scene;
        test::addTop(scene, 500, 0);
        QCOMPARE(charted(scene), "spin speed");
        QCOMPARE(chartsOf(scene)[1].title, "Speed");
    }
};

POLHODE_TEST(DefaultChartsTest);

} // namespace polhode

#include "default_charts_test.moc"
