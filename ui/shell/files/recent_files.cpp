#include "ui/shell/files/recent_files.h"

#include "ui/document/document.h"
#include "ui/kit/shown_text.h"

#include <QDir>
#include <QFileInfo>
#include <QSettings>

#include <utility>

namespace polhode::ui {
namespace {

constexpr qsizetype mostRecentFiles = 10;
constexpr int widestRecentFolder = 320;

} // namespace

RecentFiles::RecentFiles(const Document& document, QSettings* settings, QWidget* parent)
    : QMenu(tr("Open &Recent"), parent), settings_(settings) {
    setObjectName("recent-files");
    connect(&document, &Document::fileStateChanged, this,
            [this, &document] { note(document.path()); });
    connect(this, &QMenu::aboutToShow, this, &RecentFiles::fill);
}

void RecentFiles::note(const QString& path) {
    if (std::exchange(noted_, path) == path || path.isEmpty()) {
        return;
    }
    read();
    paths_.prepend(QDir::cleanPath(path));
    paths_.removeDuplicates();
    paths_ = paths_.mid(0, mostRecentFiles);
    write();
}

void RecentFiles::read() {
    if (settings_ != nullptr) {
        settings_->sync();
        paths_ = settings_->value("files/recent").toStringList();
    }
}

void RecentFiles::write() {
    if (settings_ != nullptr) {
        settings_->setValue("files/recent", paths_);
    }
}

void RecentFiles::fill() {
    read();
    clear();
    for (const QString& path : std::as_const(paths_)) {
        const QFileInfo file(path);
        const QString folder =
            fontMetrics().elidedText(file.path(), Qt::ElideLeft, widestRecentFolder);
        addAction(menuText(file.fileName()) + '\t' + menuText(folder), this, [this, path] {
            Q_EMIT chosen(path);
        })->setEnabled(file.exists());
    }
    addSeparator();
    addAction(tr("&Clear the List"), this, [this] {
        paths_.clear();
        write();
    })->setEnabled(!paths_.empty());
}

} // namespace polhode::ui
