#include "ui/shell/lesson/markdown_view.h"

#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextCursor>
#include <QTextDocumentFragment>

#include <ranges>

namespace polhode::ui {

namespace {

constexpr QLatin1String answerLink("polhode:answer");

/// Goes backwards, so that no change moves what is still to be looked at.
void disarm(QTextDocument& text) {
    for (QTextBlock block = text.lastBlock(); block.isValid(); block = block.previous()) {
        const QList<QTextLayout::FormatRange> ranges = block.textFormats();
        for (const QTextLayout::FormatRange& range : ranges | std::views::reverse) {
            QTextCursor cursor(&text);
            cursor.setPosition(block.position() + range.start);
            cursor.setPosition(block.position() + range.start + range.length,
                               QTextCursor::KeepAnchor);
            if (range.format.isImageFormat()) {
                const QString words = range.format.stringProperty(QTextFormat::ImageAltText);
                cursor.insertText('[' + (words.isEmpty() ? MarkdownView::tr("picture") : words) +
                                      ']',
                                  QTextCharFormat());
            } else if (range.format.isAnchor()) {
                const QString address = range.format.anchorHref();
                const QString words = cursor.selectedText();
                cursor.insertText(address.endsWith(words) ? words
                                                          : QString("%1 (%2)").arg(words, address),
                                  QTextCharFormat());
            }
        }
    }
}

/// Qt's own sizes suit a page, and not a narrow panel.
void shrinkHeadings(QTextDocument& text) {
    for (QTextBlock block = text.begin(); block.isValid(); block = block.next()) {
        if (const int level = block.blockFormat().headingLevel(); level > 0) {
            QTextCursor cursor(block);
            QTextBlockFormat spaced;
            spaced.setTopMargin(8);
            spaced.setBottomMargin(2);
            cursor.mergeBlockFormat(spaced);
            cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
            QTextCharFormat smaller;
            smaller.setProperty(QTextFormat::FontSizeAdjustment, level == 1 ? 1 : 0);
            cursor.mergeCharFormat(smaller);
        }
    }
}

} // namespace

MarkdownView::MarkdownView() {
    setOpenLinks(false);
    document()->setDocumentMargin(8);
    connect(this, &QTextBrowser::anchorClicked, this, [this] {
        const int place = verticalScrollBar()->value();
        const int end = document()->characterCount();
        showsAnswer_ = true;
        lay();
        verticalScrollBar()->setValue(place);
        QTextCursor cursor(document());
        cursor.setPosition(std::min(end, document()->characterCount() - 1));
        verticalScrollBar()->setValue(
            place + std::max(0, cursorRect(cursor).top() - viewport()->height() / 4));
    });
}

void MarkdownView::showNotes(const QString& title, const QString& markdown) {
    if (title != title_ || markdown != markdown_) {
        title_ = title;
        markdown_ = markdown;
        lay();
    }
}

void MarkdownView::foldAnswer() {
    if (std::exchange(showsAnswer_, false)) {
        lay();
    }
}

void MarkdownView::lay() {
    static const QRegularExpression answer(R"(^#+ +Answers?\s*$)",
                                           QRegularExpression::MultilineOption |
                                               QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression lineEnd(R"((?<=\S) *\n(?=\S))");
    const qsizetype fold = showsAnswer_ ? -1 : markdown_.indexOf(answer);
    QString source = fold < 0 ? markdown_ : markdown_.left(fold);

    // It is made apart from the widget, which would lay it out with its pictures still in.
    QTextDocument text;
    text.setMarkdown(source.replace(lineEnd, "  \n"),
                     QTextDocument::MarkdownFeatures(QTextDocument::MarkdownDialectGitHub) |
                         QTextDocument::MarkdownNoHTML);
    disarm(text);
    shrinkHeadings(text);

    clear();
    QTextCursor cursor(document());
    if (!title_.isEmpty()) {
        QTextCharFormat bold;
        bold.setFontWeight(QFont::Bold);
        bold.setProperty(QTextFormat::FontSizeAdjustment, 1);
        cursor.insertText(title_, bold);
        cursor.insertBlock(text.begin().blockFormat(), {});
    }
    cursor.insertFragment(QTextDocumentFragment(&text));
    if (fold >= 0) {
        QTextCharFormat link;
        link.setAnchor(true);
        link.setAnchorHref(answerLink);
        link.setForeground(palette().link());
        link.setFontUnderline(true);
        QTextBlockFormat apart;
        apart.setTopMargin(8);
        cursor.movePosition(QTextCursor::End);
        cursor.insertBlock(apart, {});
        cursor.insertText(tr("Show the answer"), link);
    }
    moveCursor(QTextCursor::Start);
}

} // namespace polhode::ui
