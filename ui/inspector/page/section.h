#pragma once

#include <QWidget>

#include <functional>

class QHBoxLayout;
class QToolButton;
class QVBoxLayout;

namespace polhode::ui {

class ReasonLabel;

/// A heading that folds away the rows below it.
class Section : public QWidget {
    Q_OBJECT

public:
    Section(const QString& title, const QString& sentence, bool folded);

    void addRow(QWidget* row);
    /// A button in the heading. If `edit` throws `InputError`, the cause is shown below it.
    QToolButton* addButton(const QString& text, std::function<void()> edit);

Q_SIGNALS:
    void foldedChanged(bool folded);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QHBoxLayout* heading_;
    QToolButton* title_;
    ReasonLabel* reason_;
    QWidget* body_;
    QVBoxLayout* rows_;
};

} // namespace polhode::ui
