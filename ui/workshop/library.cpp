#include "ui/workshop/library.h"

#include "physics/core/error.h"
#include "physics/io/catalogue_file.h"

#include <QDir>
#include <QLockFile>
#include <QScopeGuard>

#include <utility>

namespace polhode::ui {
namespace {

/// Another window holds the lock for a few milliseconds, or a second or so on a network drive.
constexpr int libraryLockWaitMs = 3000;

} // namespace

Library::Library(QString file) : file_(std::move(file)) {
    reload();
}

QString Library::usualFile() {
    return QString::fromStdString(usualLibraryFile().string());
}

Catalogue Library::read() const {
    return QFileInfo::exists(file_) ? readCatalogueFile(file_.toStdString(), contents_)
                                    : Catalogue();
}

void Library::reload() {
    Catalogue contents;
    QString fault;
    try {
        contents = read();
    } catch (const InputError& error) {
        fault = QString::fromUtf8(error.what());
    }
    if (contents != contents_ || fault != fault_) {
        contents_ = std::move(contents);
        fault_ = fault;
        Q_EMIT changed();
    }
}

void Library::change(const std::function<void(Catalogue&)>& edit) {
    const auto catchUp = qScopeGuard([this] { reload(); });
    const QString folder = QFileInfo(file_).absolutePath();
    QDir().mkpath(folder);
    QLockFile lock(file_ + ".lock");
    if (!lock.tryLock(libraryLockWaitMs)) {
        const QString cause = lock.error() == QLockFile::LockFailedError
                                  ? tr("Another window is still saving %1. Try again.").arg(file_)
                                  : tr("The folder %1 cannot be written to.").arg(folder);
        throw InputError("", cause.toStdString());
    }
    try {
        Catalogue contents = read();
        edit(contents);
        writeCatalogueFile(contents, file_.toStdString());
    } catch (const std::runtime_error& error) {
        throw InputError("", error.what());
    }
}

} // namespace polhode::ui
