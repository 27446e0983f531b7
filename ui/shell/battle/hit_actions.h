#pragma once

#include <QObject>

#include <optional>

class QAction;

namespace polhode::ui {

class Run;

/// Goes from hit to hit, and replays one in slow motion.
class HitActions : public QObject {
    Q_OBJECT

public:
    HitActions(Run& run, QObject* parent);

    QAction* const previousAction;
    QAction* const nextAction;
    QAction* const replayAction;

private:
    /// A slow replay under way, and what to go back to.
    struct Replay {
        double hit = 0;
        double speed = 1;
        bool wasPlaying = false;
    };

    /// The time of the last hit before `time` that can still be rewound to, and of the first hit
    /// after it.
    std::optional<double> hitBefore(double time) const;
    std::optional<double> hitAfter(double time) const;
    void goTo(std::optional<double> hit);
    void beginReplay();
    void endReplay();
    void followRun();

    Run& run_;
    std::optional<Replay> replay_;
};

} // namespace polhode::ui
