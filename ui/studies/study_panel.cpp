#include "ui/studies/study_panel.h"

#include "ui/document/display_units.h"
#include "ui/document/document.h"
#include "ui/kit/icons.h"
#include "ui/kit/jobs/job_progress.h"
#include "ui/kit/jobs/job_runner.h"
#include "ui/kit/reason_label.h"

#include <QAction>
#include <QBoxLayout>
#include <QEvent>
#include <QPushButton>
#include <QToolButton>

namespace polhode::ui {

StudyPanel::StudyPanel(Document& document, const QString& title, QString runs)
    : document_(document), runner_(new JobRunner(this)), reason_(new ReasonLabel),
      start_(new QPushButton), column_(new QVBoxLayout),
      progress_(new JobProgress(*runner_, std::move(runs))) {
    setAccessibleName(title);
    setFrameShape(NoFrame);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(fontMetrics().horizontalAdvance('0') * 50); // room for a name and its range
    auto* page = new QWidget;
    page->setLayout(column_);
    column_->setContentsMargins(6, 6, 6, 6);
    column_->setSpacing(4);
    setWidget(page);

    connect(start_, &QPushButton::clicked, this, [this] {
        if (runner_->isRunning()) {
            runner_->cancel();
        } else {
            reason_->attempt([this] { start(); });
        }
    });
    connect(runner_, &JobRunner::progressed, this, &StudyPanel::showProgress);
    connect(&document, &Document::sceneChanged, this, &StudyPanel::refresh);
    connect(&document.units(), &DisplayUnits::changed, this, &StudyPanel::refresh);
    connect(&document, &Document::loaded, this, [this] {
        clearStudy();
        reason_->hide();
        runner_->clear();
    });
}

QSize StudyPanel::sizeHint() const {
    return QSize(27, 30) * fontMetrics().height();
}

QHBoxLayout* StudyPanel::addStartRow(const QString& name, const QString& tip) {
    start_->setObjectName(name);
    startTip_ = tip;
    auto* row = new QHBoxLayout;
    row->addWidget(start_);
    row->addStretch(1);
    column_->addWidget(reason_);
    column_->addLayout(row);
    column_->addWidget(progress_);
    return row;
}

QAction* StudyPanel::addExport(QHBoxLayout& row, const QString& name, const QString& text,
                               const QString& tip) {
    auto* action = new QAction(icon("export"), text, this);
    action->setObjectName(name);
    action->setIconText(tr("Export"));
    action->setToolTip(tip);
    action->setEnabled(false);
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setAutoRaise(true);
    row.addWidget(button);
    return action;
}

void StudyPanel::refresh() {
    if (isVisible()) {
        showForm();
        showProgress();
    }
}

void StudyPanel::showEvent(QShowEvent* event) {
    QScrollArea::showEvent(event);
    refresh();
}

void StudyPanel::changeEvent(QEvent* event) {
    QScrollArea::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) { // queued, until the children have the new palette
        QMetaObject::invokeMethod(this, &StudyPanel::refresh, Qt::QueuedConnection);
    }
}

void StudyPanel::showProgress() {
    const bool running = runner_->isRunning();
    start_->setText(running ? tr("Cancel") : tr("Start"));
    start_->setToolTip(running ? tr("Stop, and keep what has been found so far") : startTip_);
    showResults();
}

} // namespace polhode::ui
