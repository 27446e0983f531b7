#include "ui/studies/study_progress.h"

#include "ui/studies/study_runner.h"

#include <QLabel>
#include <QProgressBar>
#include <QVBoxLayout>

#include <cmath>
#include <utility>

namespace polhode::ui {

namespace {

QString studyDurationText(double seconds) {
    constexpr double longestInSeconds = 90;
    return seconds > longestInSeconds ? StudyProgress::tr("%1 min").arg(std::round(seconds / 60))
                                      : StudyProgress::tr("%1 s").arg(std::ceil(seconds));
}

} // namespace

StudyProgress::StudyProgress(const StudyRunner& runner, QString runs, QWidget* parent)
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
    connect(&runner, &StudyRunner::progressed, this, &StudyProgress::refresh);
    refresh();
}

QString StudyProgress::text() const {
    QString count = runner_.total() == StudyRunner::openEnded
                        ? tr("%1 %2").arg(runner_.done()).arg(runs_)
                        : tr("%1 of %2 %3").arg(runner_.done()).arg(runner_.total()).arg(runs_);
    switch (runner_.state()) {
    case StudyRunner::State::Running:
        if (const auto left = runner_.secondsLeft()) {
            return tr("%1, about %2 left").arg(count, studyDurationText(*left));
        }
        return count;
    case StudyRunner::State::Finished:
        return tr("%1 in %2").arg(count, studyDurationText(runner_.seconds()));
    case StudyRunner::State::Cancelled:
        return tr("Cancelled after %1").arg(count);
    case StudyRunner::State::Failed:
        return tr("Stopped after %1: %2").arg(count, runner_.failure());
    case StudyRunner::State::Idle:
        break;
    }
    return {};
}

void StudyProgress::refresh() {
    // With no total, the bar only shows that something is going on.
    bar_->setRange(0, runner_.total());
    bar_->setValue(runner_.done());
    bar_->setVisible(runner_.isRunning() || runner_.total() != StudyRunner::openEnded);
    label_->setText(text());
    setHidden(runner_.state() == StudyRunner::State::Idle);
}

} // namespace polhode::ui
