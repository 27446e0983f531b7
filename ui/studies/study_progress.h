#pragma once

#include <QWidget>

class QLabel;
class QProgressBar;

namespace polhode::ui {

class StudyRunner;

/// A thin bar and a line on how far a study has come, or on how it ended. Hidden before it starts.
class StudyProgress : public QWidget {
    Q_OBJECT

public:
    /// `runs` is the plural for what the study counts, such as "rounds".
    StudyProgress(const StudyRunner& runner, QString runs, QWidget* parent = nullptr);

    QString text() const;

private:
    void refresh();

    const StudyRunner& runner_;
    QString runs_;
    QProgressBar* bar_;
    QLabel* label_;
};

} // namespace polhode::ui
