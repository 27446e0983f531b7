#pragma once

#include <QScrollArea>

class QHBoxLayout;
class QPushButton;
class QToolButton;
class QVBoxLayout;

namespace polhode::ui {

class Document;
class ReasonLabel;
class StudyRunner;

/// A column with a form, a button that starts and cancels, and results. It follows the document
/// only while it is in sight, and opening another scene clears it.
class StudyPanel : public QScrollArea {
    Q_OBJECT

public:
    const StudyRunner& runner() const { return *runner_; }
    QSize sizeHint() const override;

protected:
    StudyPanel(Document& document, const QString& title);

    /// Throws `InputError` if the form is at fault.
    virtual void start() = 0;
    virtual void showForm() = 0;
    virtual void showResults() = 0;
    virtual void forget() = 0;

    /// Adds the row of the start button, which is returned, and the progress under it.
    QHBoxLayout* addStartRow(const QString& name, const QString& tip);
    void refresh();
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;

    Document& document() const { return document_; }
    StudyRunner& study() const { return *runner_; }
    ReasonLabel& reason() const { return *reason_; }
    QVBoxLayout& column() const { return *column_; }
    QPushButton& startButton() const { return *start_; }

private:
    void showProgress();

    Document& document_;
    StudyRunner* runner_;
    ReasonLabel* reason_;
    QPushButton* start_;
    QVBoxLayout* column_;
    QString startTip_;
};

/// The cross at the end of a form's row.
QToolButton* makeRemoveButton(const QString& tip);

/// A bold heading, with a button at the other end.
QHBoxLayout* makeHeadingRow(const QString& heading, QWidget* button);

} // namespace polhode::ui
