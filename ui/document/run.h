#pragma once

#include "physics/run/command.h"
#include "physics/run/frame.h"

#include <QObject>

#include <memory>

namespace polhode::ui {

/// The window's side of the worker thread. No call here waits for a step.
class Run : public QObject {
    Q_OBJECT

public:
    /// What to show; never null. Draw `frame->scene`, which may lag the document's by a moment.
    std::shared_ptr<const Frame> frame() const;

    bool isPlaying() const;
    /// At time 0 and paused, when every edit goes into the scene.
    bool isAtStart() const;
    /// Simulated seconds for each real one, as asked for; infinity is as fast as it goes.
    double speed() const;

    void play();
    void pause();
    void step();
    void reset();
    void setSpeed(double speed);

    /// Changes the run and not the scene.
    void send(Command command);

Q_SIGNALS:
    void frameChanged();
    /// The run began again from time 0, so its trails and curves are gone.
    void restarted();
    void playingChanged();
};

} // namespace polhode::ui
