#include "physics/core/error.h"
#include "physics/run/channels.h"
#include "physics/run/simulation/simulation.h"
#include "tests/support/scenes.h"
#include "tests/support/test.h"
#include "tests/support/written_scenes.h"

namespace polhode {

class ChannelsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void namesMayHoldCommasAndDots() {
        Scene scene;
        test::addBody(scene, Sphere{1}, Vec3::Zero()).name = "a";
        test::addBody(scene, Sphere{1}, {5, 0, 0}).name = "a.speed,b";
        const std::vector<Channel> wanted{{scene.bodies[1].id, "spin"},
                                          {scene.bodies[0].id, "speed"},
                                          {Id::World, "energy.total"}};
        QVERIFY(parseChannels(scene, "a.speed,b.spin,a.speed,world.energy.total") == wanted);
    }

    void aMisspeltChannelGetsASuggestion() {
        Scene scene;
        test::addTop(scene, 1, 0);
        try {
            parseChannels(scene, "top.spinn");
            QFAIL("it was accepted");
        } catch (const InputError& error) {
            QCOMPARE(error.what(), "top.spinn: unknown channel; did you mean \"spin\"?");
        }
    }

    void everyChannelHasAValue() {
        Scene scene;
        test::addScenery(scene, Plane{});
        test::addTop(scene, 500, 0);
        const Frame frame = Simulation(scene).sample(0.01);
        for (const Channel& channel : allChannels(scene)) {
            QVERIFY2(std::isfinite(readChannel(frame, channel)), channel.quantity.c_str());
        }
    }

    void aFreeDiscPrecessesAtItsMomentumOverItsTransverseMoment() {
        Scene scene;
        scene.world.gravity.setZero();
        Body& disc = test::addBody(scene, Cylinder{0.1, 0.01}, Vec3::Zero());
        disc.pose.orientation = turnAbout(Vec3::UnitX(), 0.3);
        disc.rigidbody->inertia = Vec3(1, 1, 2).asDiagonal();
        const Mat3 turn = disc.pose.orientation.toRotationMatrix();
        disc.rigidbody->angularVelocity =
            turn * disc.rigidbody->inertia->inverse() * turn.transpose() * Vec3(0, 0, 7);
        const Frame frame = Simulation(scene).sample(0.4);
        VERIFY_NEAR(test::read(frame, "body.tilt"), 0.3, 1e-12);
        VERIFY_NEAR(test::read(frame, "body.precession"), 7, 1e-10);
        VERIFY_NEAR(test::read(frame, "body.spin"), 3.5 * std::cos(0.3), 1e-10);
    }

    void planarSpinIsCounterClockwise() {
        Scene scene;
        scene.world.planar = true;
        test::addBody(scene, Sphere{1}, Vec3::Zero()).rigidbody->angularVelocity = {0, -2, 0};
        const Frame frame = Simulation(scene).sample(0.1);
        VERIFY_NEAR(test::read(frame, "body.spin"), 2, 1e-12);
        QVERIFY(test::read(frame, "body.axis.x") < 0); // what pointed up now leans left
    }
};

POLHODE_TEST(ChannelsTest);

} // namespace polhode

#include "channels_test.moc"
