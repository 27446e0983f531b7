#pragma once

#include <QElapsedTimer>
#include <QStatusBar>

class QLabel;

namespace polhode::ui {

class Run;

/// What the mouse does now, how fast the run really goes, and how well its energy adds up.
class StatusBar : public QStatusBar {
    Q_OBJECT

public:
    explicit StatusBar(const Run& run, QWidget* parent = nullptr);

    void setHint(const QString& hint);
    /// Covers the hint for a few seconds.
    void announce(const QString& message);

private:
    QLabel* addReadout(const QString& name, const QString& tip, const QString& widest);
    void restartMeasuring();
    void measure();
    void showEnergyError();
    void showApproximation();

    const Run& run_;
    QLabel* hint_;
    QLabel* approximate_;
    QLabel* pace_;
    QLabel* energyError_;
    QElapsedTimer stopwatch_;
    double timeAtStopwatchStart_ = 0;
};

} // namespace polhode::ui
