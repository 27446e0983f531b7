#include "ui/studies/study_panel.h"

#include "ui/document/document.h"
#include "ui/document/icons.h"
#include "ui/inspector/presentation.h"
#include "ui/inspector/reason_label.h"
#include "ui/studies/study_progress.h"
#include "ui/studies/study_runner.h"

#include <QBoxLayout>
#include <QEvent>
#include <QPushButton>
#include <QToolButton>

namespace polhode::ui {

StudyPanel::StudyPanel(Document& document, const QString& title)
    : document_(document), runner_(new StudyRunner(this)), reason_(new ReasonLabel),
      start_(new QPushButton), column_(new QVBoxLayout) {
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
    connect(runner_, &StudyRunner::progressed, this, &StudyPanel::showProgress);
    connect(&document, &Document::sceneChanged, this, &StudyPanel::refresh);
    connect(&document, &Document::spinUnitChanged, this, &StudyPanel::refresh);
    connect(&document, &Document::loaded, this, [this] {
        forget();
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
    column_->addWidget(new StudyProgress(*runner_, tr("runs")));
    return row;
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
    if (event->type() == QEvent::PaletteChange) { // later, when the children have it too
        QMetaObject::invokeMethod(this, &StudyPanel::refresh, Qt::QueuedConnection);
    }
}

void StudyPanel::showProgress() {
    const bool running = runner_->isRunning();
    start_->setText(running ? tr("Cancel") : tr("Start"));
    start_->setToolTip(running ? tr("Stop, and keep what has been found so far") : startTip_);
    showResults();
}

QToolButton* makeRemoveButton(const QString& tip) {
    auto* button = new QToolButton;
    button->setIcon(icon("close"));
    button->setIconSize({12, 12});
    button->setAutoRaise(true);
    button->setAccessibleName(tip);
    button->setToolTip(tip);
    return button;
}

QHBoxLayout* makeHeadingRow(const QString& heading, QWidget* button) {
    QLabel* label = plainLabel(heading);
    QFont bold = label->font();
    bold.setBold(true);
    label->setFont(bold);
    auto* row = new QHBoxLayout;
    row->addWidget(label, 1);
    row->addWidget(button);
    return row;
}

} // namespace polhode::ui
