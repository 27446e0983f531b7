#pragma once

#include <QDateTime>
#include <QToolBar>

class QLabel;

namespace polhode::ui {

class FileActions;
class Recovery;

/// Offers the work of windows that died, one at a time, without getting in the way. It is hidden
/// when there is none.
class RecoveryBar : public QToolBar {
    Q_OBJECT

public:
    RecoveryBar(Recovery& recovery, FileActions& files, QWidget* parent);

    void offerNext();

private:
    void restore();

    Recovery& recovery_;
    FileActions& files_;
    QLabel* message_;
    QDateTime lostAt_;
};

} // namespace polhode::ui
