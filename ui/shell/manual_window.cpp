#include "ui/shell/manual_window.h"

#include <QFile>
#include <QHBoxLayout>
#include <QImage>
#include <QListWidget>
#include <QScreen>
#include <QTextBrowser>

#include <array>

namespace polhode::ui {

namespace {

/// In the order of reading.
constexpr std::array manualPages{"first-experiment", "window",       "building",    "charts",
                                 "laboratory",       "classroom",    "measuring",   "video",
                                 "studies",          "battles",      "models",      "physics",
                                 "validation",       "command-line", "scene-files", "reference"};
constexpr int manualPictureWidth = 680;

class ManualBrowser : public QTextBrowser {
public:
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
    for (const char* name : manualPages) {
        QFile file(QString(":/manual/docs/%1.md").arg(name));
        if (file.open(QIODevice::ReadOnly)) {
            const QString title = QString::fromUtf8(file.readLine()).mid(2).trimmed(); // after "# "
            (new QListWidgetItem(title, contents))
                ->setData(Qt::UserRole, QUrl("qrc" + file.fileName()));
        }
    }
    connect(contents, &QListWidget::currentItemChanged, page, [page](const QListWidgetItem* item) {
        if (item != nullptr) {
            page->setSource(item->data(Qt::UserRole).toUrl());
        }
    });
    contents->setCurrentRow(0);
    auto* row = new QHBoxLayout(this);
    row->addWidget(contents);
    row->addWidget(page);
    resize(QSize(manualPictureWidth + 19 * fontMetrics().height(), 680)
               .boundedTo(screen()->availableSize()));
}

} // namespace polhode::ui
