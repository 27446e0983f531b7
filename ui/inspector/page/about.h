#pragma once

#include <QWidget>

namespace polhode::ui {

class Entry;
class Subject;
class TextBox;

/// The scene's title and notes. The notes are stored when the cursor leaves them.
class About : public QWidget {
    Q_OBJECT

public:
    explicit About(Subject& subject);

    void refresh();

private:
    Subject& subject_;
    Entry* title_;
    TextBox* notes_;
};

} // namespace polhode::ui
