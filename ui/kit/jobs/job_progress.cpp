#include "ui/kit/jobs/job_progress.h"

#include "ui/kit/jobs/job_runner.h"

#include <QLabel>
#include <QProgressBar>
#include <QVBoxLayout>

#include <cmath>
#include <utility>

namespace polhode::ui {

namespace {

QString jobDurationText(double seconds) {
    constexpr double longestInSeconds = 90;
    return seconds > longestInSeconds ? JobProgress::tr("%1 min").arg(std::round(seconds / 60))
                                      : JobProgress::tr("%1 s").arg(std::ceil(seconds));
}

} // namespace

JobProgress::JobProgress(const JobRunner& runner, QString runs, QWidget* parent)
    : QWidget(parent), runner_(runner), runs_(std::move(runs)), bar_(new QProgressBar),
      label_(new QLabel) {
    bar_->setTextVisible(false);
    bar_->setFixedHeight(6);
    bar_->setAccessibleName(tr("Progress"));
    bar_->setToolTip(tr("The share that is done"));
    label_->setTextFormat(Qt::PlainText);
    label_->setWordWrap(true);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(3);
    column->addWidget(bar_);
    column->addWidget(label_);
    connect(&runner, &JobRunner::progressed, this, &JobProgress::refresh);
    refresh();
}

QString JobProgress::text() const {
    QString count = runner_.total() == JobRunner::openEnded
                        ? tr("%1 %2").arg(runner_.done()).arg(runs_)
                        : tr("%1 of %2 %3").arg(runner_.done()).arg(runner_.total()).arg(runs_);
    switch (runner_.state()) {
    case JobRunner::State::Running:
        if (const auto left = runner_.secondsLeft()) {
            return tr("%1, about %2 left").arg(count, jobDurationText(*left));
        }
        return count;
    case JobRunner::State::Finished:
        return tr("%1 in %2").arg(count, jobDurationText(runner_.seconds()));
    case JobRunner::State::Cancelled:
        return tr("Cancelled after %1").arg(count);
    case JobRunner::State::Failed:
        return tr("Stopped after %1: %2").arg(count, runner_.failure());
    case JobRunner::State::Idle:
        break;
    }
    return {};
}

void JobProgress::refresh() {
    // With no total, the bar only shows that something is going on.
    bar_->setRange(0, runner_.total());
    bar_->setValue(runner_.done());
    bar_->setVisible(runner_.isRunning() || runner_.total() != JobRunner::openEnded);
    label_->setText(text());
    setHidden(runner_.state() == JobRunner::State::Idle);
}

} // namespace polhode::ui
