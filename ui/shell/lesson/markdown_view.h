#pragma once

#include <QTextBrowser>

namespace polhode::ui {

/// Shows Markdown that anyone may have written. It loads nothing, from the network or from a file:
/// HTML stays text, a picture gives way to its description, and a link leads nowhere. A line ends
/// where it was typed to. What follows a heading "Answer" is folded until it is asked for.
class MarkdownView : public QTextBrowser {
    Q_OBJECT

public:
    MarkdownView();

    /// The title is plain text. The same again leaves the reader's place alone.
    void showNotes(const QString& title, const QString& markdown);
    void foldAnswer();

    QVariant loadResource(int /*type*/, const QUrl& /*name*/) override { return {}; }

private:
    void lay();

    QString title_;
    QString markdown_;
    bool showsAnswer_ = false;
};

} // namespace polhode::ui
