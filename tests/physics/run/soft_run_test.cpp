#include "physics/run/channels.h"
#include "physics/run/replay/playback.h"
#include "physics/run/replay/recording.h"
#include "physics/run/run_alike.h"
#include "physics/scene/soft_body/soft_mesh.h"
#include "physics/scene/things.h"
#include "physics/scene/validate.h"
#include "tests/support/replays.h"
#include "tests/support/test.h"

namespace polhode {

class SoftRunTest : public QObject {
    Q_OBJECT

    static constexpr Id sheetId{2};
    /// Samples hold nodes as floats, of about a metre or a metre a second.
    static constexpr double floatRounding = 1e-6;

    static Scene sheet(Pins pins) {
        Scene scene;
        scene.softBodies = {{.id = sheetId,
                             .name = "sheet",
                             .form = Cloth{{1, 0.5}, {5, 4}},
                             .pose = {{1, 2, 3}, turnAbout(Vec3::UnitX(), 1)},
                             .mass = 0.2,
                             .stiffness = 100,
                             .pinned = std::move(pins)}};
        return scene;
    }

private Q_SLOTS:
    void channelsFollowAFreeFall() {
        const Scene scene = sheet(PinPattern::None);
        const Frame frame = Simulation(scene).sample(0.1);
        const auto read = [&](const char* key) { return readChannel(frame, {sheetId, key}); };
        VERIFY_NEAR(read("velocity.z"), -0.981, floatRounding);
        VERIFY_NEAR(read("speed"), 0.981, floatRounding);
        VERIFY_NEAR(read("extent.x"), 1, 1e-4); // the roughness of its start
        VERIFY_NEAR(read("energy.total"), frame.world.total(), 1e-9);
        QVERIFY(std::isnan(read("spin")) && quantityOf(scene, {sheetId, "spin"}) == nullptr);
        for (const Channel& channel : allChannels(scene)) {
            QVERIFY2(std::isfinite(readChannel(frame, channel)), channel.quantity.c_str());
        }
    }

    void defaultChartsAskOnlyForWhatItHas() {
        Scene scene = sheet(PinPattern::None);
        QVERIFY(
            (chartsOf(scene)[0].channels == std::vector<Channel>{{sheetId, "center_of_mass.z"}}));
        scene.tops.push_back({.id = Id{3}, .name = "red"});
        QVERIFY((chartsOf(scene)[0].channels == std::vector<Channel>{{Id{3}, "spin"}}));
        QCOMPARE(chartsOf(scene)[1].channels.size(), 2U);
    }

    void startingFromHereKeepsEveryNode() {
        for (const PinPattern pins : {PinPattern::None, PinPattern::Top}) {
            const Scene scene = sheet(pins);
            Playback playback{Simulation(scene)};
            test::runTo(playback, 0.2);
            const Frame then = playback.frame();
            const Scene restart = startingFrom(then, scene);
            validate(restart);
            QCOMPARE(restart.softBodies[0].pose == scene.softBodies[0].pose,
                     pins == PinPattern::Top);
            const SoftSample& was = then.softBodies.at(0);
            const SoftSample now = Simulation(restart).frame().softBodies.at(0);
            for (int i = 0; i < std::ssize(was.offsets); ++i) {
                VERIFY_NEAR((now.node(i) - was.node(i)).norm(), 0, floatRounding);
                VERIFY_NEAR((now.nodeVelocities.at(i) - was.nodeVelocities.at(i)).norm(), 0,
                            floatRounding);
            }
        }
    }

    void samplesCountTheirNodesAndLeaveOutVelocities() {
        Playback playback{Simulation(sheet(PinPattern::Top))};
        test::runTo(playback, 0.02);
        Frame sample = playback.takeSamples().back();
        QCOMPARE(sample.softBodies.at(0).nodeVelocities.capacity(), 0U);
        const std::size_t whole = bytesOf(sample);
        sample.softBodies.clear();
        QVERIFY(whole >= bytesOf(sample) + 20 * sizeof(Eigen::Vector3f));
    }

    void holdingANodeAndBlowingAreTheHand() {
        for (const Command& command :
             {Command(HoldNode{sheetId, 0, Vec3(1, 2, 4)}), Command(Blow{{0, 5, 0}})}) {
            RunSnapshot snapshot{Simulation(sheet(PinPattern::Top))};
            snapshot.apply(command);
            QVERIFY(snapshot.handIsOn);
            snapshot.apply(LetGo{});
            QVERIFY(!snapshot.handIsOn);
        }
    }

    void rewindReplaysAHeldNode() {
        Playback playback{Simulation(sheet(PinPattern::Top))};
        test::runTo(playback, 0.05);
        playback.apply(HoldNode{sheetId, 0, Vec3(1, 2, 4)});
        test::runTo(playback, 0.15);
        const Frame first = playback.frame();
        playback.seek(0.02);
        test::catchUp(playback);
        test::runTo(playback, 0.15);
        QVERIFY(playback.frame().softBodies == first.softBodies && !first.softBodies.empty());
    }

    void onlyLooksLeaveARunAlike() {
        const Scene scene = sheet(PinPattern::Top);
        Scene edited = scene;
        edited.softBodies[0].appearance.strain = true;
        QVERIFY(runAlike(scene, edited));
        edited.softBodies[0].cuts = {{0, 1}};
        QVERIFY(!runAlike(scene, edited));
    }
};

POLHODE_TEST(SoftRunTest);

} // namespace polhode

#include "soft_run_test.moc"
