#pragma once

#include "physics/run/command.h"
#include "physics/run/frame.h"
#include "physics/run/recording.h"

#include <QObject>
#include <QString>

#include <functional>
#include <memory>

class QTimer;

namespace polhode {
class Playback;
class Simulation;
class Worker;
} // namespace polhode

namespace polhode::ui {

/// The window's side of the worker thread. No call here waits for a step.
class Run : public QObject {
    Q_OBJECT

public:
    explicit Run(Simulation start);
    ~Run() override;

    /// What to show; never null. Draw `frame->scene`, which may lag the document's by a moment.
    std::shared_ptr<const Frame> frame() const;
    /// The samples so far. They arrive just before `frameChanged`.
    const Recording& recording() const;

    bool isPlaying() const;
    /// At time 0 and paused, when every edit goes into the scene.
    bool isAtStart() const;
    /// Paused, and `frame` shows the outcome of everything that was asked.
    bool isIdle() const;
    /// The run diverged, and only a reset or an edit starts it again.
    bool hasStopped() const;
    /// Simulated seconds for each real one, as asked for; infinity is as fast as it goes.
    double speed() const;

    void play();
    void pause();
    void step();
    /// Goes to `time` as fast as it can, and pauses.
    void runTo(double time);
    void reset();
    void setSpeed(double speed);

    /// Changes the run and not the scene.
    void send(Command command);

Q_SIGNALS:
    void frameChanged();
    /// The run began again from time 0, so its trails and curves are gone.
    void restarted();
    void playingChanged();
    void speedChanged();
    void becameIdle();
    /// The run diverged, or refused a command.
    void failed(const QString& reason);

private:
    friend class Document;

    /// Where a reset goes from now on.
    void setStart(Simulation start);
    /// Carries the run under way over to the start's scene.
    void followStart();

    void post(std::function<void(Playback&)> request);
    void setPlaying(bool playing);
    void collect();

    std::unique_ptr<Simulation> start_;
    std::unique_ptr<Worker> worker_;
    QTimer* poll_;
    std::shared_ptr<const Frame> frame_;
    Recording recording_;
    double speed_ = 1;
    bool playing_ = false;
    bool begun_ = false;
    bool stopped_ = false;
};

} // namespace polhode::ui
