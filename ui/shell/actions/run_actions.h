#pragma once

#include <QObject>

class QAction;
class QActionGroup;
class QMenu;
class QSettings;

namespace polhode::ui {

class Document;
class Run;

/// Play, step, reset, speed and what acts on the history, kept in step with the run.
class RunActions : public QObject {
    Q_OBJECT

public:
    /// With null `settings`, nothing is remembered.
    RunActions(Document& document, QSettings* settings, QWidget* window);

    QAction* const playAction;
    QAction* const stepAction;
    QAction* const stepBackAction;
    QAction* const resetAction;
    QAction* const startHereAction;
    QAction* const keepAction;
    QAction* const keptRunsAction;
    QAction* const clearKeptAction;
    QAction* const slowerAction;
    QAction* const fasterAction;
    /// Its own action's icon text is the present speed, for a toolbar button.
    QMenu* const speedMenu;
    QMenu* const memoryMenu;

private:
    void connectHistory(Document& document);
    void addBudgets(QSettings* settings);
    void showHistory();
    void addSpeeds();
    void shiftSpeed(int places);
    void showState();

    Run& run_;
    QActionGroup* speeds_;
};

} // namespace polhode::ui
