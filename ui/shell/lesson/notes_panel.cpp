#include "ui/shell/lesson/notes_panel.h"

#include "ui/document/document.h"
#include "ui/kit/text_box.h"
#include "ui/shell/lesson/markdown_view.h"

#include <QVBoxLayout>

namespace polhode::ui {

NotesPanel::NotesPanel(Document& document, QWidget* parent) : QWidget(parent) {
    auto* notes = new MarkdownView;
    notes->setAccessibleName(tr("Notes"));
    notes->setToolTip(tr("The title and notes in the scene's file"));
    notes->setPlaceholderText(tr("This scene has no notes."));
    notes->setFrameShape(QFrame::NoFrame);
    // With the focus, it would keep Space for scrolling.
    notes->setFocusPolicy(Qt::TabFocus);

    auto* answer = new TextBox([&document](const std::string& text) {
        document.edit(tr("Write an answer"), [&](Scene& scene) {
            if (scene.view.lesson) {
                scene.view.lesson->answer = text;
            }
        });
    });
    answer->setObjectName("answer");
    answer->setAccessibleName(tr("Your answer"));
    answer->setToolTip(tr("It is saved with your copy of the lesson"));
    answer->setPlaceholderText(tr("Your answer"));
    answer->setFixedHeight(4 * fontMetrics().height());

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(2);
    column->addWidget(notes, 1);
    column->addWidget(answer);

    const auto follow = [=, &document] {
        const Scene& scene = document.scene();
        notes->showNotes(QString::fromStdString(scene.title), QString::fromStdString(scene.notes));
        answer->showText(scene.view.lesson ? scene.view.lesson->answer : "");
        answer->setVisible(scene.view.lesson.has_value());
    };
    connect(&document, &Document::loaded, notes, &MarkdownView::foldAnswer);
    connect(&document, &Document::sceneChanged, this, follow);
    follow();
}

} // namespace polhode::ui
