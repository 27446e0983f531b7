#include "ui/video/video_panel.h"

#include "ui/kit/actions.h"
#include "ui/kit/jobs/job_progress.h"
#include "ui/kit/jobs/job_runner.h"
#include "ui/kit/presentation.h"
#include "ui/video/model/video_player.h"
#include "ui/video/panel/frame_strip.h"
#include "ui/video/panel/video_canvas.h"
#include "ui/video/panel/video_form.h"
#include "ui/video/panel/video_tools.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QSpinBox>
#include <QToolButton>

namespace polhode::ui {

VideoPanel::VideoPanel(Document& document)
    : session_(new VideoSession(document, this)), player_(new VideoPlayer(*session_, this)),
      tools_(new VideoTools(*session_, this)),
      canvas_(new VideoCanvas(*session_, *player_, *tools_)), frame_(new QSpinBox),
      findings_(plainLabel()) {
    setAccessibleName(tr("Video"));
    findings_->setObjectName("video-findings");
    findings_->setWordWrap(true);
    findings_->setAlignment(Qt::AlignTop);
    // The picture must not jump when the text grows.
    findings_->setMinimumHeight(2 * fontMetrics().lineSpacing());
    auto* below = new QVBoxLayout;
    below->setContentsMargins(6, 0, 6, 2);
    below->addLayout(makeFrameRow());
    below->addWidget(new VideoForm(*session_, *tools_));
    below->addWidget(findings_);
    below->addWidget(makeProgressRow());
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(3);
    column->addLayout(makeToolRow());
    column->addWidget(canvas_, 1);
    column->addLayout(below);
    setFocusProxy(canvas_);

    // Queued, so that the question does not open inside the job's delivery.
    connect(
        session_, &VideoSession::replacementOffered, this,
        [this] {
            session_->answerOffer(
                confirm(this, tr("Open Another Video"),
                        tr("This is not the video that was measured. The curves stay on the "
                           "charts, but the marks will be lost. Open it?")));
        },
        Qt::QueuedConnection);
    connect(session_, &VideoSession::changed, this, &VideoPanel::refresh);
    connect(session_, &VideoSession::videoChanged, this, &VideoPanel::refresh);
    connect(&session_->measuring(), &JobRunner::progressed, this, &VideoPanel::refresh);
    connect(player_, &VideoPlayer::frameChanged, this, &VideoPanel::refresh);
    connect(tools_, &VideoTools::changed, this, &VideoPanel::refresh);
    refresh();
}

QToolButton* VideoPanel::makeButton(const ActionDescription& description) {
    auto* button = new QToolButton;
    button->setDefaultAction(commands_.emplace_back(makeAction(this, description)));
    button->setAutoRaise(true);
    button->setIconSize(QSize(1, 1) * (fontMetrics().height() + 4));
    return button;
}

QLayout* VideoPanel::makeToolRow() {
    auto* row = new QHBoxLayout;
    row->setContentsMargins(4, 0, 4, 0);
    row->setSpacing(1);
    const auto add = [&](const ActionDescription& description,
                         Qt::ToolButtonStyle style = Qt::ToolButtonIconOnly) {
        QToolButton* button = makeButton(description);
        button->setToolButtonStyle(style);
        row->addWidget(button);
        return button->defaultAction();
    };
    auto* group = new QActionGroup(this);
    for (const auto& [tool, description] :
         std::initializer_list<std::pair<VideoTool, ActionDescription>>{
             {VideoTool::Spin,
              {"video-spin",
               tr("Spin"),
               "video-spin",
               {},
               tr("Read the spin of a top or a wheel")}},
             {VideoTool::Point,
              {"video-point", tr("Point"), "video-point", {}, tr("Follow a thing")}},
             {VideoTool::Scale,
              {"video-scale", tr("Scale"), "video-scale", {}, tr("Lay a stick of known length")}},
             {VideoTool::Axes,
              {"video-axes",
               tr("Axes"),
               "video-axes",
               {},
               tr("Place the world's origin and axes")}}}) {
        QAction* action = group->addAction(add(description, Qt::ToolButtonTextBesideIcon));
        action->setCheckable(true);
        action->setChecked(tool == tools_->tool());
        connect(action, &QAction::triggered, this,
                [this, chosen = tool] { tools_->setTool(chosen); });
    }
    row->addStretch();
    holdStill_ = add({"video-hold-still",
                      tr("Hold the Top Still"),
                      "video-still",
                      {},
                      tr("Turn the picture back by the measured angle. If that is right, the top "
                         "stands still.")});
    holdStill_->setCheckable(true);
    connect(holdStill_, &QAction::toggled, canvas_, &VideoCanvas::setHeldStill);
    simulation_ = add({"video-simulation",
                       tr("Draw the Simulation"),
                       "video-simulation",
                       {},
                       tr("Draw the simulated body over the video. It needs a scale, or a spin.")});
    simulation_->setCheckable(true);
    connect(simulation_, &QAction::toggled, canvas_, &VideoCanvas::setSimulationShown);
    connect(simulation_, &QAction::toggled, player_, &VideoPlayer::setLocked);
    connect(add({"video-fit",
                 tr("Show the Whole Picture"),
                 "video-fit",
                 {},
                 tr("Show the whole picture. The wheel zooms, and the right button pans.")}),
            &QAction::triggered, canvas_, &VideoCanvas::zoomToFit);

    close_ = commands_.emplace_back(
        makeAction(this, {"video-close",
                          tr("Close the Video"),
                          {},
                          {},
                          tr("Forget the video and its marks, and keep its curves")}));
    connect(close_, &QAction::triggered, this, [this] {
        if (!session_->work()->hasMarks() ||
            confirm(this, tr("Close the Video"),
                    tr("Its curves stay on the charts, but its marks will be lost. Close it?"))) {
            session_->close();
        }
    });
    return row;
}

QLayout* VideoPanel::makeFrameRow() {
    auto* row = new QHBoxLayout;
    row->setSpacing(2);
    for (const auto& [step, description] : std::initializer_list<std::pair<int, ActionDescription>>{
             {-1,
              {"video-back",
               tr("Previous Frame"),
               "step-back",
               {},
               tr("One frame back (Left, in the picture)")}},
             {1,
              {"video-forward",
               tr("Next Frame"),
               "step",
               {},
               tr("One frame on (Right, in the picture)")}}}) {
        QToolButton* button = makeButton(description);
        button->setAutoRepeat(true);
        connect(button->defaultAction(), &QAction::triggered, this,
                [this, by = step] { player_->goTo(player_->frame() + by); });
        row->addWidget(button);
    }
    for (const auto& [first, description] :
         std::initializer_list<std::pair<bool, ActionDescription>>{
             {true,
              {"video-trim-start",
               tr("Start at This Frame"),
               {},
               {},
               tr("Leave out the frames before this one, which becomes time 0")}},
             {false,
              {"video-trim-end",
               tr("End at This Frame"),
               {},
               {},
               tr("Leave out the frames after this one")}}}) {
        QAction* action = commands_.emplace_back(makeAction(this, description));
        frame_->addAction(action);
        connect(action, &QAction::triggered, this, [this, isFirst = first] {
            session_->edit([&, frame = player_->frame()](VideoWork& work) {
                work.trim = isFirst ? vision::FrameRange{frame, std::max(frame, work.trim.last)}
                                    : vision::FrameRange{std::min(frame, work.trim.first), frame};
            });
        });
    }
    auto* strip = new FrameStrip(*session_, *player_);
    strip->addActions(frame_->actions());
    strip->setContextMenuPolicy(Qt::ActionsContextMenu);
    frame_->setObjectName("video-frame");
    frame_->setAccessibleName(tr("Frame"));
    frame_->setToolTip(tr("The number of the frame, from 0"));
    frame_->setKeyboardTracking(false);
    frame_->setButtonSymbols(QAbstractSpinBox::NoButtons);
    connect(frame_, &QSpinBox::valueChanged, player_, &VideoPlayer::goTo);
    row->addWidget(strip, 1);
    row->addWidget(frame_);
    return row;
}

QWidget* VideoPanel::makeProgressRow() {
    JobRunner& job = session_->measuring();
    auto* cancel = new QPushButton(tr("Cancel"));
    cancel->setObjectName("video-cancel");
    cancel->setToolTip(tr("Stop here, and keep what has been measured"));
    connect(cancel, &QPushButton::clicked, &job, &JobRunner::cancel);
    auto* line = new QWidget;
    auto* row = new QHBoxLayout(line);
    row->setContentsMargins({});
    row->addWidget(new JobProgress(job, tr("frames")), 1);
    row->addWidget(cancel);
    line->setMinimumHeight(findings_->minimumHeight());
    line->hide();
    connect(&job, &JobRunner::progressed, line, [this, line, &job] {
        findings_->setHidden(job.isRunning());
        line->setVisible(job.isRunning());
    });
    return line;
}

void VideoPanel::refresh() {
    const VideoWork* work = session_->video() ? session_->work() : nullptr;
    for (QAction* command : std::as_const(commands_)) {
        command->setEnabled(work != nullptr);
    }
    close_->setEnabled(session_->work() != nullptr);
    holdStill_->setEnabled(work != nullptr && work->spin);
    simulation_->setEnabled(work != nullptr && (work->spin || work->hasScale()));
    for (QAction* toggle : {holdStill_, simulation_}) {
        toggle->setChecked(toggle->isChecked() && toggle->isEnabled());
    }
    const QSignalBlocker quiet(frame_);
    frame_->setEnabled(work != nullptr);
    frame_->setMaximum(work != nullptr ? work->frameCount - 1 : 0);
    frame_->setValue(player_->frame());
    const auto [text, warns] = work != nullptr ? findings() : std::pair(QString(), false);
    findings_->setText(text);
    tint(*findings_, warns ? errorColor(*this) : QColor());
}

std::pair<QString, bool> VideoPanel::findings() const {
    const VideoWork& work = *session_->work();
    if (session_->measuring().state() == JobRunner::State::Failed) {
        return {session_->measuring().failure(), true};
    }
    if (tools_->tool() == VideoTool::Spin && work.spin) {
        return spinFindings();
    }
    const QString hint = tools_->hint(player_->frame());
    if (tools_->tool() != VideoTool::Point || !tools_->chosenPoint()) {
        return {hint, false};
    }
    const std::vector<vision::FrameRange> losses = work.points[*tools_->chosenPoint()].losses();
    if (losses.empty()) {
        return {hint, false};
    }
    const QString first = QString::fromStdString(describeFrames(losses.front()));
    return {(losses.size() == 1 ? tr("It is lost in %1.") : tr("It is lost in %1, and later."))
                    .arg(first) +
                ' ' + hint,
            true};
}

std::pair<QString, bool> VideoPanel::spinFindings() const {
    const vision::SpinReading& spin = *session_->work()->spin;
    const std::vector<vision::SpinGapSpan> gaps = gapsOf(spin);
    const auto longest = std::ranges::max_element(
        gaps, {}, [](const vision::SpinGapSpan& gap) { return gap.frames.count(); });
    QStringList sentences;
    if (longest != gaps.end()) {
        sentences << tr("Unreadable in %1: %2.")
                         .arg(QString::fromStdString(describeFrames(longest->frames)),
                              tableText(reasonFor(longest->gap)));
        if (longest->frames == spin.range()) {
            return {sentences.front(), true};
        }
    }
    if (spin.repeats) {
        sentences << tr("The video repeats frames, so only the new ones were read.");
    }
    if (spin.symmetry > 1) {
        sentences << tr("The face repeats %1 times in a turn.").arg(spin.symmetry);
    }
    switch (spin.basis) {
    case vision::AliasBasis::Slowest:
        sentences << tr("The clip does not settle the alias, as the top is not seen at rest. "
                        "Confirm this spin in the list, or choose another.");
        break;
    case vision::AliasBasis::Rest:
        sentences << tr("The top is seen at rest, which settles the alias.");
        break;
    case vision::AliasBasis::Skew:
        sentences << tr("The skew of the camera's rolling shutter settles the alias.");
        break;
    case vision::AliasBasis::Blur:
        sentences << tr("The way that the blur fades settles the alias.");
        break;
    case vision::AliasBasis::Given:
        sentences << tr("The alias is the one that you chose.");
        break;
    }
    return {sentences.join(' '), spin.basis == vision::AliasBasis::Slowest};
}

} // namespace polhode::ui
