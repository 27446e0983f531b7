#include "physics/run/battle/rounds.h"
#include "physics/run/run_alike.h"
#include "physics/run/simulation/simulation.h"
#include "physics/scene/things.h"
#include "physics/scene/validate.h"
#include "tests/support/matches.h"
#include "tests/support/test.h"

namespace polhode {

class RefereeTest : public QObject {
    Q_OBJECT

    static void edit(Simulation& simulation, const Scene& scene) {
        simulation.apply(ReplaceScene{std::make_shared<const Scene>(scene)});
    }

private Q_SLOTS:
    void aTopIsOutOnTheTickThatItsSpinFallsShort() {
        Scene scene = test::quickMatch();
        scene.tops[0].spin = -700;
        const Verdict verdict = playRound(scene, 0).value();
        QVERIFY(verdict.winner == scene.tops[0].id && verdict.finish == Finish::Spin);
        Simulation simulation(scene);
        const Frame before = simulation.sample(verdict.time - 1 / Simulation::ticksPerSecond);
        const Frame after = simulation.sample(verdict.time);
        const auto spinIn = [](const Frame& frame) {
            const BodySample& top = frame.bodies.back();
            return top.angularVelocity.dot(top.pose.orientation * Vec3::UnitZ());
        };
        QVERIFY(spinIn(before) >= scene.match->stopSpin && before.standing == Standing{});
        QVERIFY(spinIn(after) < scene.match->stopSpin && after.standing.verdict == verdict);
        QCOMPARE(verdict.hits, after.world.hits.count);
        QVERIFY(simulation.sample(verdict.time + 1).standing == after.standing);
    }

    void aTopThrownAtAnExitLosesByAnOverFinishAndLandsOutside() {
        Scene scene = test::quickMatch();
        scene.match->stopSpin = 30;
        scene.match->timeLimit = 0.5;
        scene.tops[0].position = {0, 0.08, 0.1};
        scene.tops[0].position = setDown(scene, scene.tops[0]);
        scene.tops[0].velocity = {0, 1.5, 0.3};
        const Frame end = Simulation(scene).sample(0.8);
        const Verdict verdict = end.standing.verdict.value();
        QVERIFY(verdict.winner == scene.tops[1].id && verdict.finish == Finish::Over);
        const Vec3 landed = findById(end.bodies, scene.tops[0].id)->centerOfMass;
        QVERIFY(landed.y() > 0.16 && landed.z() < 0 && landed.z() > -0.05);

        std::get<Bowl>(scene.bodies[0].shape).exits.clear();
        QVERIFY(playRound(scene, 0).value().finish == Finish::Draw);
    }

    void theAxisIsTheStadiumsOwn() {
        Scene scene = test::quickMatch();
        scene.world = {.gravity = Vec3::Zero()};
        scene.bodies.pop_back();
        Body& stadium = scene.bodies[0];
        stadium.pose = {{5, 0, 0}, turnAbout(Vec3::UnitY(), 1)};
        stadium.rigidbody = Rigidbody{.motion = Motion::Kinematic, .velocity = {0, 1, 0}};
        scene.tops[0].position = stadium.pose.toWorld({0, 0, 1});
        scene.tops[0].velocity = {0, 1, 0};
        scene.tops[1].position =
            stadium.pose.toWorld({0, 0, 2}) - massProperties(scene.tops[1]).center;
        scene.tops[1].velocity = Vec3::Zero();
        const Verdict verdict = playRound(scene, 0).value();
        QVERIFY(verdict.winner == scene.tops[0].id && verdict.finish == Finish::Over);
        VERIFY_NEAR(verdict.time, 0.1605, 0.001);
    }

    void theTimeLimitAndGoingOutTogetherAreDraws() {
        Scene scene = test::quickMatch();
        scene.match->timeLimit = 0.05;
        QVERIFY(playRound(scene, 0) == (Verdict{std::nullopt, Finish::Draw, 0.05, 0}));
        scene.match->stopSpin = 1000;
        QVERIFY(playRound(scene, 0) == (Verdict{std::nullopt, Finish::Draw, 0.001, 0}));
    }

    void theLastOfFourWins() {
        Scene scene = test::quickMatch();
        const Layer layer = scene.tops[0].layer;
        test::addPlayer(scene, {0, 0.1}, 900).layer = layer;
        test::addPlayer(scene, {0, -0.1}, 400);
        const Standing standing = Simulation(scene).sample(1).standing;
        QCOMPARE(standing.out.size(), 3U);
        QVERIFY(standing.out.front().top == scene.tops[3].id);
        QVERIFY(standing.verdict.value().winner == scene.tops[2].id);
        QCOMPARE(standing.verdict->time, standing.out.back().time);
    }

    void copiesAndEditsKeepTheStanding() {
        Scene scene = test::quickMatch();
        test::addPlayer(scene, {0, -0.1}, 400);
        scene.tops[0].spin = 800;
        Simulation simulation(scene);
        const Standing early = simulation.sample(0.01).standing;
        QVERIFY(early.out.size() == 1 && !early.verdict);
        Simulation checkpoint = simulation;
        const Standing last = simulation.sample(1).standing;
        QVERIFY(last.verdict && checkpoint.standing() == early);

        // The stadium moves up the list, and the top that was out goes.
        std::swap(scene.bodies[0], scene.bodies[1]);
        edit(checkpoint, scene);
        QVERIFY(checkpoint.standing() == early);
        removeThings(scene, {scene.tops[2].id});
        edit(checkpoint, scene);
        QVERIFY(checkpoint.sample(1).standing.verdict.value().winner == last.verdict->winner);
        removeThings(scene, {Id::Match});
        edit(checkpoint, scene);
        QVERIFY(checkpoint.frame().standing == Standing{});
    }

    void newRulesAreANewRun() {
        const Scene scene = test::quickMatch();
        Scene stricter = scene;
        stricter.match->stopSpin = 550;
        QVERIFY(!runAlike(scene, stricter));
    }

    void aMatchGoesWithWhatItNeeds() {
        const Scene whole = test::quickMatch();
        for (const Id id : {Id::Match, whole.bodies[0].id, whole.tops[0].id, whole.bodies[1].id}) {
            Scene scene = whole;
            removeThings(scene, {id});
            validate(scene);
            QCOMPARE(scene.match.has_value(), id == whole.bodies[1].id);
        }
    }
};

POLHODE_TEST(RefereeTest);

} // namespace polhode

#include "referee_test.moc"
