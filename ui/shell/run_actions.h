#pragma once

#include <QObject>

class QAction;
class QActionGroup;
class QMenu;

namespace polhode::ui {

class Run;

/// Play, step, reset and speed, kept in step with the run.
class RunActions : public QObject {
    Q_OBJECT

public:
    RunActions(Run& run, QWidget* window);

    QAction* const playAction;
    QAction* const stepAction;
    QAction* const resetAction;
    QAction* const slowerAction;
    QAction* const fasterAction;
    /// Its own action's icon text is the present speed, for a toolbar button.
    QMenu* const speedMenu;

private:
    void addSpeeds();
    void shiftSpeed(int places);
    void showState();

    Run& run_;
    QActionGroup* speeds_;
};

} // namespace polhode::ui
