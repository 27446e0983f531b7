#pragma once

#include <QTextBrowser>

namespace polhode::ui {

class Document;

/// The scene's title and notes, to read.
class NotesPanel : public QTextBrowser {
    Q_OBJECT

public:
    explicit NotesPanel(const Document& document, QWidget* parent = nullptr);

private:
    void showNotes(const Document& source);

    QString html_;
};

} // namespace polhode::ui
