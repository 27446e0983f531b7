#pragma once

#include <QSet>
#include <QWidget>

#include <functional>

class QHBoxLayout;
class QToolButton;
class QVBoxLayout;

namespace polhode::ui {

class ReasonLabel;

/// How the user has left the sections, by their titles.
struct Folds {
    QSet<QString> closed;
    QSet<QString> showingMore;
};

/// A heading that folds away the rows below it.
class Section : public QWidget {
    Q_OBJECT

public:
    Section(const QString& title, const QString& sentence, Folds& folds);

    void addRow(QWidget* row);
    /// Under a "More" button at the end.
    void addRareRow(QWidget* row);
    /// A button in the heading. If `edit` throws `InputError`, the cause is shown below it.
    QToolButton* addButton(const QString& text, std::function<void()> edit);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void addMore();

    Folds& folds_;
    QHBoxLayout* heading_;
    QToolButton* title_;
    ReasonLabel* reason_;
    QWidget* body_;
    QVBoxLayout* rows_;
    QVBoxLayout* rareRows_ = nullptr;
};

} // namespace polhode::ui
