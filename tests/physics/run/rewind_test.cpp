#include "physics/core/error.h"
#include "physics/run/replay/playback.h"
#include "physics/run/run_alike.h"
#include "physics/scene/things.h"
#include "physics/scene/validate.h"
#include "tests/support/replays.h"
#include "tests/support/runs.h"
#include "tests/support/scenes.h"
#include "tests/support/test.h"

namespace polhode {

class RewindTest : public QObject {
    Q_OBJECT

    static ReplaceScene withBallMass(double mass) {
        Scene scene = test::ballAndBrick();
        scene.bodies[1].rigidbody->mass = mass;
        return {std::make_shared<const Scene>(std::move(scene))};
    }

    static SetMotion kick(double speed) {
        return {.id = test::ballId, .velocity = Vec3(0, 0, speed)};
    }

private Q_SLOTS:
    void aStrikeOnAStackReplaysFromTheMiddleOfTheImpact() {
        Scene scene;
        test::addScenery(scene, Plane{});
        for (int level = 0; level < 4; ++level) {
            test::addBody(scene, Box{{0.1, 0.1, 0.1}}, {0, 0, 0.05 + 0.1 * level});
        }
        test::addBody(scene, Sphere{0.06}, {-0.6, 0.01, 0.25}).rigidbody->velocity = {4, 0, 0};
        Playback playback{Simulation(scene)};
        Frame impact = playback.frame();
        for (int tick = 1; tick < 200 && impact.bodies.back().velocity.x() > 3.9; ++tick) {
            impact = test::runTo(playback, tick / Simulation::ticksPerSecond);
        }
        VERIFY_NEAR(impact.time, 0.123, 0.003);
        const Frame end = test::runTo(playback, 0.6);
        QVERIFY(end.bodies[2].pose.position.x() > 0.05);

        QVERIFY(test::same(test::seek(playback, impact.time), impact));
        QVERIFY(test::same(test::runTo(playback, 0.6), end));
        test::runTo(playback, 0.65);
        const std::vector<Frame> samples = playback.takeSamples();
        QCOMPARE(samples.size(), 66U);
        QVERIFY(test::areSamplesOf(samples, scene));
        QVERIFY(!playback.takeBranch());
    }

    void everyMomentComesBackWithItsCommands() {
        Playback playback{Simulation(test::ballAndBrick())};
        test::Dice dice(3);
        std::vector<Frame> seen;
        for (int step = 0; step <= 40; ++step) {
            test::runTo(playback, 25 * step / Simulation::ticksPerSecond);
            if (dice.below(2) == 0) {
                playback.apply(kick(dice.between(0, 1)));
            }
            if (dice.below(4) == 0) {
                playback.apply(withBallMass(dice.between(1, 2)));
            }
            seen.push_back(playback.frame());
        }
        for (int jump = 0; jump < 100; ++jump) {
            playback.seek(dice.between(-1, 2)); // overtaken by the next
            playback.advance();
            const Frame& wanted = seen[dice.below(seen.size())];
            QVERIFY(test::same(test::seek(playback, wanted.time), wanted));
        }
        test::seek(playback, 0);
        QVERIFY(test::same(test::runTo(playback, 1), seen.back()));
    }

    void stepsBackAddUpAndEndAtTheStart() {
        Playback playback{Simulation(test::ballAndBrick())};
        test::runTo(playback, 0.295);
        playback.stepBack();
        playback.stepBack();
        QCOMPARE(test::catchUp(playback).time, 0.28);
        playback.setSpeed(0.01);
        playback.stepBack();
        QCOMPARE(test::catchUp(playback).time, 0.279);
        test::seek(playback, 0);
        playback.stepBack();
        QCOMPARE(test::catchUp(playback).time, 0.0);
    }

    void aCommandInThePastStartsANewFutureWithTheLatestScene() {
        Playback playback{Simulation(test::ballAndBrick())};
        test::runTo(playback, 0.5);
        playback.apply(withBallMass(3));
        test::runTo(playback, 1);
        playback.seek(0.255);
        playback.apply(kick(2));
        QCOMPARE(playback.takeBranch().value_or(0), 0.255);
        QCOMPARE(playback.reach().end, 0.255);
        const Frame end = test::runTo(playback, 1);

        Playback direct{Simulation(test::ballAndBrick())};
        test::runTo(direct, 0.255);
        direct.apply(withBallMass(3));
        direct.apply(kick(2));
        QVERIFY(test::same(test::runTo(direct, 1), end));
        QVERIFY(std::ranges::equal(playback.takeSamples(), direct.takeSamples(), test::same));
        test::seek(playback, 0.1);
        QVERIFY(test::same(test::runTo(playback, 1), end));
    }

    void aNewFutureIsFreeOfTheOldHand() {
        Playback playback{Simulation(test::ballAndBrick())};
        playback.apply(Push{.id = test::brickId, .force = {10, 0, 0}});
        test::runTo(playback, 0.5);
        playback.apply(LetGo{});
        const double speed = test::seek(playback, 0.2).bodies[2].velocity.x();
        QVERIFY(speed > 1);
        playback.apply(kick(1));
        VERIFY_NEAR(test::runTo(playback, 0.4).bodies[2].velocity.x(), speed, 0.1);
    }

    void neitherARefusalNorANewNameCostsTheFuture() {
        Playback playback{Simulation(test::ballAndBrick())};
        const Frame end = test::runTo(playback, 1);
        test::seek(playback, 0.3);
        QVERIFY_THROWS_EXCEPTION(InputError, playback.apply(SetMotion{.id = Id{99}}));
        playback.apply(LetGo{});
        Scene renamed = test::ballAndBrick();
        renamed.bodies[1].name = "marble";
        playback.apply(ReplaceScene{std::make_shared<const Scene>(renamed)});
        QVERIFY(*playback.frame().scene == renamed);
        QVERIFY(!playback.takeBranch());
        QVERIFY(test::same(test::seek(playback, 1), end));
    }

    void checkpointsAreThinnedToTheBudget() {
        const MemoryBudget budget{std::size_t{1} << 18U};
        Playback playback(Simulation(test::ballAndBrick()), budget);
        const Frame early = test::runTo(playback, 1.234);
        for (int second = 2; second <= 10; ++second) {
            test::runTo(playback, second);
            QVERIFY(playback.reach().bytes <= budget.history());
        }
        QVERIFY(playback.reach().longestReplay > 0.1);
        QVERIFY(test::same(test::seek(playback, 1.234), early));
    }

    void aFloodOfCommandsCostsOnlyTheOldestPast() {
        const MemoryBudget budget{std::size_t{1} << 20U};
        Playback playback(Simulation(test::ballAndBrick()), budget);
        for (int edit = 1; edit <= 400; ++edit) {
            test::runTo(playback, std::max(edit - 200, 0) / 100.0); // half of them at one tick
            playback.apply(withBallMass(edit));
            QVERIFY(playback.reach().bytes <= budget.history());
        }
        const Frame end = playback.frame();
        const double earliest = playback.reach().earliest;
        QVERIFY(earliest > 0 && earliest < 2);
        QCOMPARE(test::seek(playback, 0).time, earliest);
        QVERIFY(test::same(test::runTo(playback, 2), end));
    }

    void aSceneMadeOfThePresentGoesOnAsTheRunDoes() {
        Scene scene;
        const Id bar = test::addBody(scene, Box{{0.4, 0.05, 0.05}}, {0.2, 0, 1}).id;
        const Id bob = test::addBody(scene, Sphere{0.05}, {0, 2, 1}).id;
        test::addTop(scene, 50, 0.3);
        scene.joints = {{.id = Id{20},
                         .name = "hinge",
                         .type = Hinge{.axis = Vec3::UnitY()},
                         .a = bar,
                         .anchorA = {-0.2, 0, 0}},
                        {.id = Id{21},
                         .name = "spring",
                         .type = Spring{30},
                         .a = bob,
                         .anchorB = Vec3(0, 2, 2)}};
        scene.forces = {{.id = Id{22},
                         .name = "nudge",
                         .body = bob,
                         .force = {1, 0, 0},
                         .from = 0.125,
                         .until = 0.375}};
        Simulation first(scene);
        const Scene present = startingFrom(first.sample(0.25), scene);
        validate(present);
        const Frame wanted = first.sample(0.5);
        const Frame got = Simulation(present).sample(0.25);
        for (std::size_t i = 0; i < wanted.bodies.size(); ++i) {
            VERIFY_NEAR((got.bodies[i].centerOfMass - wanted.bodies[i].centerOfMass).norm(), 0,
                        1e-4);
        }
        VERIFY_NEAR(got.joints[0].coordinate, wanted.joints[0].coordinate, 1e-4);
    }
};

POLHODE_TEST(RewindTest);

} // namespace polhode

#include "rewind_test.moc"
