#pragma once

#include <QElapsedTimer>
#include <QStatusBar>

class QLabel;
class QPushButton;

namespace polhode::ui {

class Document;
class Run;

/// What the mouse does now, how fast the run really goes, and how well its energy adds up. A run
/// that cannot keep up is offered the fast accuracy, and is never given it unasked.
class StatusBar : public QStatusBar {
    Q_OBJECT

public:
    explicit StatusBar(Document& document, QWidget* parent = nullptr);

    void setHint(const QString& hint);
    /// Covers the hint for a few seconds.
    void announce(const QString& message);

private:
    QLabel* addReadout(const QString& name, const QString& tip, const QString& widest);
    void restartMeasuring();
    void measure();
    void showEnergyError();
    void showApproximation();
    void offerFast(bool behind);
    void chooseFast();

    Document& document_;
    const Run& run_;
    QLabel* hint_;
    QPushButton* fast_;
    QLabel* approximate_;
    QLabel* pace_;
    QLabel* energyError_;
    QElapsedTimer stopwatch_;
    double timeAtStopwatchStart_ = 0;
};

} // namespace polhode::ui
