#pragma once

#include "physics/analysis/jobs.h"
#include "physics/io/json_text.h"

#include <QElapsedTimer>
#include <QObject>
#include <QString>

#include <functional>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

class QTimer;

namespace polhode::ui {

/// Carries out a job, such as a fit or a study of many runs, in the background, at low priority,
/// and brings its results to the window's thread in batches. Destroying it stops the job, and waits
/// only for that.
class JobRunner : public QObject {
    Q_OBJECT

public:
    /// Takes in a result. It is called on the window's thread.
    using Arrival = std::function<void()>;
    /// Posts an arrival from any thread, with the number of runs that it stands for.
    class Deliver {
    public:
        explicit Deliver(JobRunner& runner) : runner_(runner) {}
        void operator()(Arrival arrival, int runs = 1) const;

    private:
        JobRunner& runner_;
    };
    /// Runs on another thread, so it must own what it reads. It returns soon after the options'
    /// token stops, and may throw.
    using Job = std::function<void(const JobOptions&, const Deliver&)>;

    enum class State { Idle, Running, Finished, Cancelled, Failed };

    /// For a job that cannot know how many runs it will take.
    static constexpr int openEnded = 0;

    explicit JobRunner(QObject* parent = nullptr);

    /// Takes the place of any earlier job.
    void start(int runs, Job job);
    /// Does not wait. What was finished still arrives.
    void cancel();
    /// Stops, and lets nothing more arrive.
    void clear();

    /// How far it has come, to be stored; and the reverse, for one that is then no longer running.
    Json stored() const;
    void restore(const Json& json);

    State state() const { return state_; }
    bool isRunning() const { return state_ == State::Running; }
    int done() const { return done_; }
    int total() const { return total_; }
    /// Real time since the start, or until the end.
    double seconds() const { return seconds_; }
    /// Absent until there are enough runs to judge by.
    std::optional<double> secondsLeft() const;
    const QString& failure() const { return failure_; }

Q_SIGNALS:
    /// Results arrived, or the state changed.
    void progressed();

private:
    struct Mail {
        std::vector<Arrival> arrivals;
        int runs = 0;
        std::optional<QString> failure;
        bool ended = false;
    };

    void work(const Job& job, const std::stop_token& stop);
    void collect();

    QTimer* poll_;
    QElapsedTimer clock_;
    State state_ = State::Idle;
    int done_ = 0;
    int total_ = 0;
    double seconds_ = 0;
    QString failure_;

    std::mutex mutex_;
    Mail mail_;
    std::jthread thread_; ///< last, so that it ends before the rest is destroyed
};

} // namespace polhode::ui
