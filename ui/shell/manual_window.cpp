#include "ui/shell/manual_window.h"

#include <QAbstractTextDocumentLayout>
#include <QFile>
#include <QHBoxLayout>
#include <QImage>
#include <QListWidget>
#include <QRegularExpression>
#include <QScreen>
#include <QTextBlock>
#include <QTextBrowser>

namespace polhode::ui {

namespace {

constexpr int manualPictureWidth = 680;

QString manualText(const QString& path) {
    QFile file(":/manual/" + path);
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

QUrl manualUrl(const QString& path) {
    return {"qrc:/manual/" + path};
}

/// The paths that begin the rows of the README's tables, which are in the order of reading.
QStringList manualPages() {
    const QRegularExpression row(R"(^\| \[[^\]]+\]\(([^)]+\.md)\))",
                                 QRegularExpression::MultilineOption);
    QStringList paths;
    for (const QRegularExpressionMatch& found : row.globalMatch(manualText("README.md"))) {
        paths << found.captured(1);
    }
    return paths;
}

/// "limits-of-the-model" for "Limits of the model".
QString anchorOfHeading(const QString& heading) {
    static const QRegularExpression punctuation(R"([^\w -])");
    return heading.toLower().remove(punctuation).replace(' ', '-');
}

class ManualBrowser : public QTextBrowser {
public:
    ManualBrowser() {
        connect(this, &QTextBrowser::sourceChanged, this, [this](const QUrl& url) {
            if (url.hasFragment()) {
                anchorHeadings();
                // Asking for the size finishes the layout, so that the scroll bar has its range.
                document()->documentLayout()->documentSize();
                scrollToAnchor(url.fragment());
            }
        });
    }

    QVariant loadResource(int type, const QUrl& name) override {
        QVariant resource = QTextBrowser::loadResource(type, name);
        if (type != QTextDocument::ImageResource) {
            return resource;
        }
        QImage picture = QImage::fromData(resource.toByteArray())
                             .scaledToWidth(qRound(manualPictureWidth * devicePixelRatio()),
                                            Qt::SmoothTransformation);
        picture.setDevicePixelRatio(devicePixelRatio());
        return picture;
    }

private:
    /// Qt gives the headings of Markdown no anchors.
    void anchorHeadings() {
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
            if (block.blockFormat().headingLevel() > 0) {
                QTextCharFormat anchor;
                anchor.setAnchor(true);
                anchor.setAnchorNames({anchorOfHeading(block.text())});
                QTextCursor(block).mergeBlockCharFormat(anchor);
            }
        }
    }
};

} // namespace

ManualWindow::ManualWindow(QWidget* parent) : QDialog(parent) {
    setWindowTitle(tr("Polhode Manual"));
    auto* contents = new QListWidget;
    auto* page = new ManualBrowser;
    contents->setAccessibleName(tr("Contents"));
    contents->setFixedWidth(13 * fontMetrics().height());
    contents->setWordWrap(true);
    page->setAccessibleName(tr("Page"));
    page->setOpenExternalLinks(true);
    page->document()->setDocumentMargin(12);
    for (const QString& path : manualPages()) {
        const QString title = manualText(path).section('\n', 0, 0).mid(2).trimmed(); // after "# "
        (new QListWidgetItem(title, contents))->setData(Qt::UserRole, manualUrl(path));
    }
    connect(contents, &QListWidget::currentItemChanged, page, [page](const QListWidgetItem* item) {
        if (item != nullptr) {
            page->setSource(item->data(Qt::UserRole).toUrl());
        }
    });
    connect(page, &QTextBrowser::sourceChanged, contents, [contents](const QUrl& url) {
        int shown = contents->count() - 1;
        while (shown >= 0 &&
               contents->item(shown)->data(Qt::UserRole).toUrl().path() != url.path()) {
            --shown;
        }
        const QSignalBlocker quiet(contents); // or the page would go back to its top
        contents->setCurrentRow(shown);
    });
    page->setSource(manualUrl("docs/first-experiment.md"));
    auto* row = new QHBoxLayout(this);
    row->addWidget(contents);
    row->addWidget(page);
    resize(QSize(manualPictureWidth + 19 * fontMetrics().height(), 680)
               .boundedTo(screen()->availableSize()));
}

} // namespace polhode::ui
