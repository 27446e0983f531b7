#include "physics/run/simulation/simulation.h"
#include "physics/scene/frame/frame_queries.h"
#include "physics/scene/things.h"
#include "physics/scene/validate.h"
#include "tests/stress/random_laboratory.h"
#include "tests/stress/random_scene.h"
#include "tests/support/property/property.h"
#include "tests/support/replays.h"
#include "tests/support/test.h"

#include <fmt/format.h>

namespace polhode {

/// `POLHODE_STRESS_SEEDS=1-2000` runs those seeds in place of the usual ones, as
/// `POLHODE_LABORATORY_SEEDS` does for laboratories. `POLHODE_STRESS_SECONDS` sets for how long.
/// A scene that fails is shrunk, and printed as a file.
class StressTest : public QObject {
    Q_OBJECT

    static constexpr int samplesInRun = 100;
    /// Of the energy that the scene starts with and is given.
    static constexpr double allowedGain = 0.02;
    /// Of a centre of mass or a node (m). The smallest solids are 24 mm across.
    static constexpr double allowedDepth = 0.003;

    static double duration() {
        return qEnvironmentVariable("POLHODE_STRESS_SECONDS", "1").toDouble();
    }

    static void addSeeds(const char* variable, const QString& usual) {
        QTest::addColumn<unsigned>("seed");
        const QStringList range = qEnvironmentVariable(variable, usual).split('-');
        for (unsigned seed = range.first().toUInt(); seed <= range.last().toUInt(); ++seed) {
            QTest::addRow("%u", seed) << seed;
        }
    }

    static double lowestIn(const Frame& frame) {
        double lowest = infinity;
        for (const BodySample& body : frame.bodies) {
            lowest = std::min(lowest, body.motion == Motion::Dynamic ? body.centerOfMass.z() : 0);
        }
        for (const SoftSample& body : frame.softBodies) {
            for (const Eigen::Vector3f& offset : body.offsets) {
                lowest = std::min(lowest, body.centerOfMass.z() + offset.z());
            }
        }
        return lowest;
    }

    static void staysSound(const Scene& scene) {
        validate(scene);
        const bool hasFloor = !scene.bodies.empty() && isGround(scene, scene.bodies.front().id);
        Simulation simulation(scene);
        simulation.omitForces();
        // What a kinematic body holds is no measure of the rest.
        double scale = 0;
        const Frame start = simulation.sample(0);
        for (const BodySample& body : start.bodies) {
            scale -= body.motion == Motion::Kinematic
                         ? body.angularVelocity.dot(body.angularMomentum) / 2 -
                               body.mass * scene.world.gravity.dot(body.centerOfMass)
                         : 0;
        }
        scale += start.world.total();
        double least = infinity;
        for (int i = 0; i <= samplesInRun; ++i) {
            const Frame frame = simulation.sample(duration() * i / samplesInRun);
            const WorldSample& world = frame.world;
            const double own = world.total() - world.ledger.work();
            least = std::min(least, own);
            const double gain = (own - least) / (scale + std::abs(world.ledger.work()));
            if (!std::isfinite(world.residual()) || gain > allowedGain) {
                throw test::Unexpected(
                    fmt::format("energy rose by {:.1f}% at {} s", 100 * gain, frame.time));
            }
            if (const double lowest = lowestIn(frame); hasFloor && lowest < -allowedDepth) {
                throw test::Unexpected(fmt::format("it is under the floor by {:.1f} mm at {} s",
                                                   -1e3 * lowest, frame.time));
            }
        }
    }

private Q_SLOTS:
    void randomScenesStaySound_data() {
        addSeeds("POLHODE_STRESS_SEEDS", "1-300");
        if (qEnvironmentVariableIsSet("POLHODE_STRESS_SEEDS")) {
            return;
        }
        const auto found = [](const char* fault, std::initializer_list<unsigned> seeds) {
            for (const unsigned seed : seeds) {
                QTest::addRow("%s %u", fault, seed) << seed;
            }
        };
        found("wedged by friction", {1136, 1675, 3130});
        found("wedged by a kinematic body", {2113, 4526});
        found("an approximate rebound with friction", {1463, 1980, 2375, 3268});
        found("a hard pull on a long arm", {832});
        found("cloth under a heavy body", {865, 2760});
        found("cloth crushed between bodies", {5487});
        found("a ring crushed by a kinematic body", {2663});
        found("a lip above the base of a cone", {4605});
        found("a cup that falls on a wire", {3824});
        found("a yarn that swings too far in a step", {5843});
    }

    void randomScenesStaySound() {
        QFETCH(unsigned, seed);
        VERIFY_NO_FAULT(test::faultInScene(test::randomScene(seed), staysSound));
    }

    void randomLaboratoriesStaySound_data() {
        addSeeds("POLHODE_LABORATORY_SEEDS", "1-100");
        if (!qEnvironmentVariableIsSet("POLHODE_LABORATORY_SEEDS")) {
            QTest::addRow("a formula on a rim that stops slipping") << 122U;
        }
    }

    void randomLaboratoriesStaySound() {
        QFETCH(unsigned, seed);
        VERIFY_NO_FAULT(test::faultInScene(test::randomLaboratory(seed), staysSound));
    }

    void randomLaboratoriesReplayToTheBit_data() { addSeeds("POLHODE_LABORATORY_SEEDS", "1-30"); }

    void randomLaboratoriesReplayToTheBit() {
        QFETCH(unsigned, seed);
        Playback playback{Simulation(test::randomLaboratory(seed))};
        const Frame first = test::runTo(playback, 0.3 * duration());
        test::seek(playback, 0.137 * duration());
        QVERIFY(test::same(test::runTo(playback, first.time), first));
    }

    void aFailureShrinksToASmallScene() {
        std::size_t things = 0;
        const auto hasNoJoint = [&](const Scene& scene) {
            things = scene.joints.empty() ? things : idsIn(scene).size();
            EXPECT(scene.joints.empty());
        };
        const std::string fault = test::faultInScenes(
            20, [](test::Dice& dice) { return test::randomScene(dice.bits()); }, hasNoJoint);
        QVERIFY(fault.find("\"joints\"") != std::string::npos);
        QVERIFY(things == 2 || things == 3); // the joint and what it holds
    }
};

POLHODE_TEST(StressTest);

} // namespace polhode

#include "stress_test.moc"
