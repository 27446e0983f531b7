#pragma once

#include "physics/scene/view_settings.h"
#include "ui/kit/search_button.h"

#include <QDialog>

#include <functional>

class QCheckBox;
class QLineEdit;
class QPlainTextEdit;

namespace polhode::ui {

class Document;

/// Where an author makes a scene a lesson: its notes, what stands beside the view, what is hidden,
/// and the lock. Accepting it is one edit.
class LessonDialog : public QDialog {
    Q_OBJECT

public:
    LessonDialog(Document& document, QWidget* parent);

    void accept() override;

private:
    using Choose = std::function<void(const Channel&)>;

    QWidget* makeNotes();
    /// A list of paths that can be added to from `choices`, and taken from.
    QWidget* makeList(const QString& name, const QString& title, const QString& tip,
                      std::vector<Channel>& paths,
                      const std::function<std::vector<SearchChoice>(const Choose&)>& choices);
    std::vector<SearchChoice> sliderChoices(const Choose& choose) const;
    std::vector<SearchChoice> hiddenChoices(const Choose& choose) const;
    void endLesson();

    Document& document_;
    Lesson lesson_;
    QLineEdit* title_;
    QPlainTextEdit* notes_;
    QCheckBox* locked_;
};

} // namespace polhode::ui
