#include "physics/core/error.h"
#include "physics/run/replay/worker.h"
#include "tests/support/runs.h"
#include "tests/support/test.h"

#include <QScopeGuard>

#include <atomic>
#include <iterator>

namespace polhode {

class WorkerTest : public QObject {
    Q_OBJECT

    /// Collects into `all` until the worker is idle, or `enough` holds.
    static bool gather(Worker& worker, Delivery& all, const std::function<bool()>& enough = {}) {
        return test::eventually([&] {
            Delivery delivery = worker.collect();
            std::ranges::move(delivery.samples, std::back_inserter(all.samples));
            all.frame = delivery.frame ? delivery.frame : all.frame;
            all.error += delivery.error;
            all.stopped = delivery.stopped;
            return delivery.idle || (enough && enough());
        });
    }

private Q_SLOTS:
    void everySpeedGivesTheSameSamples_data() {
        QTest::addColumn<double>("speed");
        QTest::newRow("slow motion") << 0.1;
        QTest::newRow("real time") << 1.0;
        QTest::newRow("flat out") << infinity;
    }

    void everySpeedGivesTheSameSamples() {
        QFETCH(double, speed);
        Worker worker;
        worker.restart(Simulation(test::ballAndBrick()));
        worker.post([speed](Playback& playback) { playback.setSpeed(speed); });
        worker.post(&Playback::play);
        Delivery all;
        QVERIFY(gather(worker, all, [&] { return all.samples.size() > 15; }));
        worker.post(&Playback::pause);
        QVERIFY(gather(worker, all));
        QVERIFY(all.samples.size() > 15);
        QVERIFY(all.frame->time - all.samples.back().time < 1 / samplesPerSecond);
        QVERIFY(test::areSamplesOf(all.samples, test::ballAndBrick()));
    }

    /// The clock is read after every tick, so holding it is a tick that takes for ever. Any call
    /// that waited for the tick would hang here.
    void noCallWaitsForATick() {
        std::atomic<int> readings = 0;
        std::atomic<bool> held = true;
        Worker worker([&] {
            if (++readings == 50) {
                held.wait(true);
            }
            return 0.0;
        });
        auto release = qScopeGuard([&] {
            held = false;
            held.notify_all();
        });
        worker.restart(Simulation(test::ballAndBrick()));
        worker.post([](Playback& playback) { playback.runTo(1); });
        QVERIFY(test::eventually([&] { return readings == 50; }));

        Scene other = test::ballAndBrick();
        other.world.gravity.z() = -1;
        worker.post(&Playback::pause);
        QVERIFY(!worker.collect().idle);
        worker.restart(Simulation(other));
        worker.post([](Playback& playback) { playback.runTo(0.05); });
        QVERIFY(worker.collect().samples.empty());
        QCOMPARE(readings.load(), 50);

        held = false;
        held.notify_all();
        Delivery all;
        QVERIFY(gather(worker, all));
        QCOMPARE(all.samples.size(), 6U);
        QVERIFY(test::areSamplesOf(all.samples, other));
    }

    void aRefusedRequestLeavesTheRunGoing() {
        Worker worker;
        worker.restart(Simulation(test::ballAndBrick()));
        worker.post([](Playback&) { throw InputError("ball", "is not there"); });
        worker.post(&Playback::step);
        Delivery all;
        QVERIFY(gather(worker, all));
        QCOMPARE(all.error, "ball: is not there");
        QVERIFY(!all.stopped);
        QCOMPARE(all.frame->time, 0.01);
    }

    void divergencePausesAtTheLastGoodTick() {
        Scene wild = test::ballAndBrick();
        wild.forces = {{.id = Id{9},
                        .name = "kick",
                        .body = test::brickId,
                        .force = {0, 0, 1e308},
                        .from = 0.025}};
        Worker worker;
        worker.restart(Simulation(wild));
        worker.post([](Playback& playback) { playback.runTo(10); });
        Delivery all;
        QVERIFY(gather(worker, all));
        QVERIFY(!all.stopped);
        QVERIFY2(all.error.find("brick") != std::string::npos, all.error.c_str());
        QCOMPARE(all.frame->time, 0.025);
        QVERIFY(all.frame->world == Simulation(wild).sample(0.025).world);

        worker.seek(0.02);
        QVERIFY(gather(worker, all));
        QCOMPARE(all.frame->time, 0.02);

        const auto mended = std::make_shared<const Scene>(test::ballAndBrick());
        worker.post([mended](Playback& playback) { playback.apply(ReplaceScene{mended}); });
        worker.post([](Playback& playback) { playback.runTo(0.05); });
        QVERIFY(gather(worker, all));
        QCOMPARE(all.frame->time, 0.05);
        QCOMPARE(all.samples.size(), 6U);
    }

    void wantOfMemoryPausesTheRunAndLosesNothing() {
        Worker worker;
        worker.restart(Simulation(test::ballAndBrick()));
        worker.post([](Playback& playback) { playback.runTo(0.25); });
        Delivery all;
        QVERIFY(gather(worker, all));
        worker.post([](Playback&) { throw std::bad_alloc(); });
        QVERIFY(gather(worker, all));
        QVERIFY(!all.stopped);
        QVERIFY2(all.error.starts_with("memory ran out"), all.error.c_str());

        worker.post([](Playback& playback) { playback.runTo(0.3); });
        QVERIFY(gather(worker, all));
        QVERIFY(test::areSamplesOf(all.samples, test::ballAndBrick()));
        QCOMPARE(all.frame->time, 0.3);
    }

    void anyOtherFailureStopsTheRunUntilARestart() {
        Worker worker;
        worker.restart(Simulation(test::ballAndBrick()));
        worker.post([](Playback&) { throw std::logic_error("a fault"); });
        Delivery all;
        QVERIFY(gather(worker, all));
        QVERIFY(all.stopped);

        worker.restart(Simulation(test::ballAndBrick()));
        worker.post(&Playback::step);
        QVERIFY(gather(worker, all));
        QVERIFY(!all.stopped);
        QCOMPARE(all.frame->time, 0.01);
    }
};

POLHODE_TEST(WorkerTest);

} // namespace polhode

#include "worker_test.moc"
