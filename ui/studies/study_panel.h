#pragma once

#include <QScrollArea>

class QHBoxLayout;
class QPushButton;
class QVBoxLayout;

namespace polhode::ui {

class Document;
class JobProgress;
class ReasonLabel;
class JobRunner;

/// Base of the study panels: a form, a button that starts and cancels, and the results. It updates
/// from the document only while it is visible, and opening another scene clears it.
class StudyPanel : public QScrollArea {
    Q_OBJECT

public:
    const JobRunner& runner() const { return *runner_; }
    QSize sizeHint() const override;

protected:
    /// `runs` is the plural for what the study counts.
    StudyPanel(Document& document, const QString& title, QString runs = tr("runs"));

    /// Throws `InputError` if the form is invalid.
    virtual void start() = 0;
    virtual void showForm() = 0;
    virtual void showResults() = 0;
    virtual void clearStudy() = 0;

    /// Adds the row of the start button, which is returned, and the progress under it.
    QHBoxLayout* addStartRow(const QString& name, const QString& tip);
    /// Adds a button for the export to that row, and gives its action.
    QAction* addExport(QHBoxLayout& row, const QString& name, const QString& text,
                       const QString& tip);

    void refresh();
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;

    Document& document() const { return document_; }
    JobRunner& study() const { return *runner_; }
    ReasonLabel& reason() const { return *reason_; }
    QVBoxLayout& column() const { return *column_; }
    JobProgress& progress() const { return *progress_; }
    QPushButton& startButton() const { return *start_; }

private:
    void showProgress();

    Document& document_;
    JobRunner* runner_;
    ReasonLabel* reason_;
    QPushButton* start_;
    QVBoxLayout* column_;
    QString startTip_;
    JobProgress* progress_;
};

} // namespace polhode::ui
