#pragma once

#include "physics/run/replay/history.h"
#include "physics/run/replay/recording.h"
#include "physics/run/simulation/command.h"
#include "physics/run/simulation/simulation.h"
#include "physics/scene/frame/frame.h"
#include "ui/document/kept_runs.h"

#include <QObject>
#include <QString>

#include <functional>
#include <memory>
#include <optional>
#include <vector>

class QTimer;

namespace polhode {
class Playback;
class Worker;
} // namespace polhode

namespace polhode::ui {

/// The window's side of the worker thread. No call here waits for a step.
class Run : public QObject {
    Q_OBJECT

public:
    explicit Run(std::shared_ptr<const Scene> scene);
    ~Run() override;

    /// What to show; never null. Draw `frame->scene`, which may lag the document's by a moment.
    std::shared_ptr<const Frame> frame() const;
    /// The samples so far. They arrive just before `frameChanged`.
    const Recording& recording() const;
    /// Every hit so far, in order of time. Thinning the samples loses none.
    const std::vector<Hit>& hits() const { return hits_; }
    /// The runs that are kept for comparison, oldest first.
    const std::vector<KeptRun>& kept() const { return kept_; }
    /// The bodies that start inside each other.
    const std::vector<Simulation::Intrusion>& overlaps() const;
    /// How far the history reaches, on either side of the time on show.
    const Reach& reach() const { return reach_; }
    /// Whether the run has been further than the time on show.
    bool isInThePast() const { return frame_->time < reach_.end; }
    MemoryBudget budget() const { return budget_; }

    bool isPlaying() const;
    /// At time 0 and paused, when every edit goes into the scene.
    bool isAtStart() const;
    /// Paused, and `frame` shows the outcome of everything that was asked.
    bool isIdle() const;
    /// The run met a fault of the program's own, and only a reset or an edit starts it again.
    bool hasStopped() const;
    /// Simulated seconds for each real one, as asked for; infinity is as fast as it goes.
    double speed() const;

    void play();
    void pause();
    void step();
    /// Goes to `time` as fast as it can, and pauses.
    void runTo(double time, Stops stops = Stops::Heed);
    /// Pauses at a time of the history. Until the worker is there, the nearest sample is on show.
    void seek(double time);
    void stepBack();
    void reset();
    void setSpeed(double speed);

    /// The round of the match that the run plays, and that a reset repeats; 0 is the scene as
    /// written. An edit at time 0 goes back to 0, so that the view shows what was edited.
    int round() const { return round_; }

    /// Resets to the start of a round. The scene and its undo history stay as they are. Throws
    /// `InputError`, and then nothing has changed.
    void setRound(int round);

    /// Whether there are samples to keep, and room for another run.
    bool canKeep() const;
    /// Keeps the samples so far across resets, if it can.
    void keep();
    void editKept(const std::function<void(std::vector<KeptRun>&)>& change);
    void clearKept();
    void setBudget(MemoryBudget budget);

    /// Changes the run and not the scene. In the past, it starts a new future. A locked lesson
    /// refuses it, by `failed`.
    void send(Command command);

Q_SIGNALS:
    void frameChanged();
    /// The run began again from time 0, so its trails and curves are gone.
    void restarted();
    /// A new future began, so the samples after that time are gone.
    void branched();
    void keptChanged();
    void roundChanged();
    void playingChanged();
    void speedChanged();
    void becameIdle();
    /// The run diverged, or refused a command.
    void failed(const QString& reason);

private:
    friend class Document;

    /// Where a reset goes from now on. Throws `InputError`, and then nothing has changed.
    void setStart(std::shared_ptr<const Scene> scene, int round);
    int roundAfterEdit(const Scene& edited) const;
    /// Resets, and forgets what belonged to the last scene.
    void beginAfresh();
    /// Carries the run under way over to the start's scene.
    void followStart();

    void post(std::function<void(Playback&)> request);
    void setPlaying(bool playing);

    void noteHit(const HitCount& hits);
    void collect();

    std::shared_ptr<const Scene> scene_; ///< as written, whatever the round
    int round_ = 0;
    std::unique_ptr<Simulation> start_;
    std::unique_ptr<Worker> worker_;
    QTimer* poll_;
    std::shared_ptr<const Frame> frame_;
    Recording recording_;
    std::vector<KeptRun> kept_;
    mutable std::optional<std::vector<Simulation::Intrusion>>
        overlaps_; ///< of `start_`, once asked for
    std::vector<Hit> hits_;
    Reach reach_;
    MemoryBudget budget_;
    double speed_ = 1;
    bool playing_ = false;
    bool begun_ = false;
    bool stopped_ = false;
};

} // namespace polhode::ui
