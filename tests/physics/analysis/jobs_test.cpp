#include "physics/analysis/jobs.h"
#include "physics/core/error.h"
#include "tests/support/input_error.h"
#include "tests/support/test.h"

#include <latch>
#include <vector>

namespace polhode {

class ParallelJobsTest : public QObject {
    Q_OBJECT

    using Indices = std::vector<std::size_t>;

    static void awaitStop(const std::stop_token& stop) {
        std::latch stopped(1);
        const std::stop_callback release(stop, [&] { stopped.count_down(); });
        stopped.wait();
    }

private Q_SLOTS:
    void resultsComeInOrderThoughTheFirstJobIsLast() {
        std::latch others(4);
        Indices done;
        runJobs(
            5, {2},
            [&](std::size_t i, const std::stop_token&) {
                i == 0 ? others.wait() : others.count_down();
            },
            [&](std::size_t i) { done.push_back(i); });
        QCOMPARE(done, (Indices{0, 1, 2, 3, 4}));
    }

    void theEarliestFailureIsThrownAndStopsLaterJobs() {
        std::latch lateFailure(1);
        std::latch lastStarted(1);
        const auto work = [&](std::size_t i, const std::stop_token& stop) {
            if (i == 1) {
                lateFailure.wait();
                throw InputError("", "first");
            }
            if (i == 2) {
                lastStarted.wait();
                throw InputError("", "second");
            }
            if (i == 3) {
                lastStarted.count_down();
                awaitStop(stop);
                lateFailure.count_down();
            }
        };
        Indices done;
        const auto note = [&](std::size_t i) { done.push_back(i); };
        QCOMPARE(test::inputErrorOf([&] { runJobs(4, {4}, work, note); }), "first");
        QCOMPARE(done, Indices{0});
    }

    void aStoppedJobIsNotReported() {
        std::stop_source stop;
        Indices done;
        runJobs(
            1000, {3, stop.get_token()},
            [](std::size_t i, const std::stop_token& token) {
                if (i > 1) {
                    awaitStop(token);
                }
            },
            [&](std::size_t i) {
                done.push_back(i);
                if (i == 1) {
                    stop.request_stop();
                }
            });
        QCOMPARE(done, (Indices{0, 1}));
    }

    void aFailureToReportIsThrown() {
        const auto idle = [](std::size_t, const std::stop_token&) {};
        const auto refuse = [](std::size_t i) { throw InputError("", std::to_string(i)); };
        QCOMPARE(test::inputErrorOf([&] { runJobs(9, {3}, idle, refuse); }), "0");
    }
};

POLHODE_TEST(ParallelJobsTest);

} // namespace polhode

#include "jobs_test.moc"
