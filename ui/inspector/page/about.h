#pragma once

#include <QWidget>

class QPlainTextEdit;

namespace polhode::ui {

class Entry;
class Subject;

/// The scene's title and notes. The notes are stored when the cursor leaves them.
class About : public QWidget {
    Q_OBJECT

public:
    explicit About(Subject& subject);

    void refresh();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void storeNotes();

    Subject& subject_;
    Entry* title_;
    QPlainTextEdit* notes_;
};

} // namespace polhode::ui
