#include "ui/kit/jobs/job_runner.h"

#include "physics/system/system.h"

#include <QTimer>

#include <exception>
#include <utility>

namespace polhode::ui {

namespace {

/// Often enough to look live, and seldom enough that tables cost the view no frames.
constexpr int jobPollMilliseconds = 100;

/// With fewer, the first wave of threads would decide the estimate.
constexpr int runsForAnEstimate = 8;

} // namespace

void JobRunner::Deliver::operator()(Arrival arrival, int runs) const {
    const std::scoped_lock lock(runner_.mutex_);
    runner_.mail_.arrivals.push_back(std::move(arrival));
    runner_.mail_.runs += runs;
}

JobRunner::JobRunner(QObject* parent) : QObject(parent), poll_(new QTimer(this)) {
    poll_->setInterval(jobPollMilliseconds);
    connect(poll_, &QTimer::timeout, this, &JobRunner::collect);
}

void JobRunner::start(int runs, Job job) {
    clear();
    state_ = State::Running;
    total_ = runs;
    clock_.start();
    thread_ = std::jthread(
        [this, job = std::move(job)](const std::stop_token& stop) { work(job, stop); });
    poll_->start();
    Q_EMIT progressed();
}

void JobRunner::cancel() {
    thread_.request_stop();
}

void JobRunner::clear() {
    thread_ = {};
    poll_->stop();
    mail_ = {};
    state_ = State::Idle;
    done_ = total_ = 0;
    seconds_ = 0;
    failure_.clear();
    Q_EMIT progressed();
}

Json JobRunner::stored() const {
    return {{"done", done_},
            {"total", total_},
            {"seconds", seconds_},
            {"finished", state_ == State::Finished}};
}

void JobRunner::restore(const Json& json) {
    clear();
    done_ = json.at("done");
    total_ = json.at("total");
    seconds_ = json.at("seconds");
    state_ = json.at("finished").get<bool>() ? State::Finished : State::Cancelled;
    Q_EMIT progressed();
}

std::optional<double> JobRunner::secondsLeft() const {
    if (!isRunning() || total_ == openEnded || done_ < runsForAnEstimate) {
        return std::nullopt;
    }
    return seconds_ / done_ * (total_ - done_);
}

void JobRunner::work(const Job& job, const std::stop_token& stop) {
    os::lowerThreadPriority();
    std::optional<QString> failure;
    try {
        job({.stop = stop}, Deliver(*this));
    } catch (const std::exception& error) {
        failure = QString::fromUtf8(error.what());
    }
    const std::scoped_lock lock(mutex_);
    mail_.failure = std::move(failure);
    mail_.ended = true;
    QMetaObject::invokeMethod(this, &JobRunner::collect, Qt::QueuedConnection);
}

void JobRunner::collect() {
    if (!isRunning()) {
        return;
    }
    const Mail mail = [this] {
        const std::scoped_lock lock(mutex_);
        return std::exchange(mail_, {});
    }();
    for (const Arrival& arrival : mail.arrivals) {
        arrival();
    }
    done_ += mail.runs;
    seconds_ = static_cast<double>(clock_.elapsed()) / 1000;
    if (mail.failure) {
        failure_ = *mail.failure;
        state_ = State::Failed;
    } else if (mail.ended) {
        const bool cutShort =
            total_ == openEnded ? thread_.get_stop_token().stop_requested() : done_ < total_;
        state_ = cutShort ? State::Cancelled : State::Finished;
    }
    if (mail.ended) {
        poll_->stop();
    }
    if (mail.ended || !mail.arrivals.empty()) {
        Q_EMIT progressed();
    }
}

} // namespace polhode::ui
