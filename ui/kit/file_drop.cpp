#include "ui/kit/file_drop.h"

#include <QDropEvent>
#include <QMimeData>
#include <QUrl>

namespace polhode::ui {

FileDrop::FileDrop(std::function<bool(const QString&)> suits, const QList<QObject*>& targets,
                   QObject* parent)
    : QObject(parent), suits_(std::move(suits)) {
    for (QObject* target : targets) {
        if (target != nullptr) {
            target->installEventFilter(this);
        }
    }
}

bool FileDrop::eventFilter(QObject* /*watched*/, QEvent* event) {
    const QEvent::Type type = event->type();
    if (type != QEvent::DragEnter && type != QEvent::DragMove && type != QEvent::Drop) {
        return false;
    }
    auto* drop = static_cast<QDropEvent*>(event);
    const QList<QUrl> urls = drop->mimeData()->urls();
    QStringList files;
    for (const QUrl& url : urls) {
        if (suits_(url.toLocalFile())) {
            files << url.toLocalFile();
        }
    }
    if (files.isEmpty()) {
        return false;
    }
    drop->setDropAction(Qt::CopyAction);
    drop->accept();
    if (type == QEvent::Drop) {
        QMetaObject::invokeMethod(
            this, [this, files] { Q_EMIT dropped(files); }, Qt::QueuedConnection);
    }
    return files.size() == urls.size(); // the rest are for another filter
}

} // namespace polhode::ui
