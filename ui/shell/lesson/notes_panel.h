#pragma once

#include <QWidget>

namespace polhode::ui {

class Document;

/// The scene's title and notes, to read. A lesson also has a box for the pupil's answer.
class NotesPanel : public QWidget {
    Q_OBJECT

public:
    explicit NotesPanel(Document& document, QWidget* parent = nullptr);
};

} // namespace polhode::ui
