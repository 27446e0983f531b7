#pragma once

#include <QWidget>

class QLabel;
class QProgressBar;

namespace polhode::ui {

class JobRunner;

/// A thin bar and a line on how far a job has come, or on how it ended. Hidden before it starts.
class JobProgress : public QWidget {
    Q_OBJECT

public:
    /// `runs` is the plural for what the job counts, such as "rounds".
    JobProgress(const JobRunner& runner, QString runs, QWidget* parent = nullptr);

    QString text() const;
    /// For the next job.
    void setCounted(const QString& runs) { runs_ = runs; }

private:
    void refresh();

    const JobRunner& runner_;
    QString runs_;
    QProgressBar* bar_;
    QLabel* label_;
};

} // namespace polhode::ui
