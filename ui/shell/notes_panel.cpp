#include "ui/shell/notes_panel.h"

#include "ui/document/document.h"

#include <utility>

namespace polhode::ui {

NotesPanel::NotesPanel(const Document& document, QWidget* parent) : QTextBrowser(parent) {
    setAccessibleName(tr("Notes"));
    setToolTip(tr("The title and notes in the scene's file"));
    setPlaceholderText(tr("This scene has no notes."));
    setFrameShape(QFrame::NoFrame);
    // With the focus, it would keep Space for scrolling.
    setFocusPolicy(Qt::TabFocus);
    QTextBrowser::document()->setDocumentMargin(8);
    connect(&document, &Document::sceneChanged, this, [this, &document] { showNotes(document); });
    showNotes(document);
}

void NotesPanel::showNotes(const Document& source) {
    const auto paragraph = [](const char* style, const std::string& text) {
        return text.empty()
                   ? QString()
                   : QString("<p style='white-space: pre-wrap; margin: 0 0 4px; %1'>%2</p>")
                         .arg(style, QString::fromStdString(text).toHtmlEscaped());
    };
    QString html =
        paragraph("font-weight: bold", source.scene().title) + paragraph("", source.scene().notes);
    // Other edits leave the reader's place alone.
    if (html != html_) {
        html_ = std::move(html);
        setHtml(html_);
    }
}

} // namespace polhode::ui
