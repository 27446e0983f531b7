#include "ui/shell/files/recovery.h"

#include "physics/io/atomic_file.h"
#include "physics/io/scene_file.h"
#include "ui/document/document.h"

#include <QElapsedTimer>
#include <QFile>
#include <QLockFile>
#include <QTimer>
#include <QUndoStack>
#include <QUuid>

#include <exception>
#include <stdexcept>

namespace polhode::ui {
namespace {

/// A crash loses no more than this, and a long drag writes no more often.
constexpr int recoveryDelayMs = 1500;
/// A large experiment is written less often: the delay is at least this many times the last write.
constexpr int restPerWrite = 30;

} // namespace

Recovery::Recovery(Document& document, const QString& folder)
    : document_(document), folder_(folder), name_(QUuid::createUuid().toString(QUuid::Id128)),
      due_(new QTimer(this)) {
    due_->setSingleShot(true);
    due_->setInterval(recoveryDelayMs);
    connect(due_, &QTimer::timeout, this, &Recovery::keepCopy);
    connect(&document, &Document::fileStateChanged, this, [this] {
        if (!document_.isModified()) {
            forget();
        }
        // An edit is announced before it is in the history, so the check is made again later.
        if (!due_->isActive()) {
            due_->start();
        }
    });
}

Recovery::~Recovery() = default;

void Recovery::forget() {
    due_->stop();
    if (lock_) {
        removeCopy(name_);
        lock_.reset();
    }
}

std::optional<Recovery::Lost> Recovery::findLost() {
    lostLock_.reset();
    for (const QFileInfo& file : folder_.entryInfoList({"*.polhode"}, QDir::Files, QDir::Time)) {
        lostName_ = file.completeBaseName();
        lostLock_ = lock(lostName_);
        if (lostLock_) {
            return Lost{originOf(lostName_), file.lastModified()};
        }
    }
    return std::nullopt;
}

void Recovery::restoreLost() {
    document_.load(
        readSceneFile(folder_.filePath(lostName_ + ".polhode").toStdString(), BadModels::StandIn),
        originOf(lostName_));
    document_.undoStack().resetClean();
    writeCopy();
    discardLost();
}

void Recovery::discardLost() {
    if (lostLock_) {
        removeCopy(lostName_);
        lostLock_.reset();
    }
}

std::unique_ptr<QLockFile> Recovery::lock(const QString& name) const {
    auto file = std::make_unique<QLockFile>(folder_.filePath(name + ".lock"));
    // Qt cannot tell whether a process on another computer is alive, so every lock counts as stale.
    // That is safe, since the system's own lock on the file stops Qt from removing a live one.
    file->setStaleLockTime(1);
    if (!file->tryLock(0)) {
        file.reset();
    }
    return file;
}

void Recovery::keepCopy() {
    try {
        QElapsedTimer clock;
        clock.start();
        document_.isModified() ? writeCopy() : forget();
        due_->setInterval(
            std::max(recoveryDelayMs, restPerWrite * static_cast<int>(clock.elapsed())));
    } catch (const std::exception& error) {
        Q_EMIT failed(tr("No recovery copy could be kept: %1").arg(error.what()));
    }
}

void Recovery::writeCopy() {
    if (!lock_ && folder_.mkpath(".")) {
        lock_ = lock(name_);
    }
    if (!lock_) {
        throw std::runtime_error(tr("%1 cannot be written in").arg(folder_.path()).toStdString());
    }
    AtomicFile origin(folder_.filePath(name_ + ".origin").toStdString());
    origin.stream() << document_.path().toStdString();
    origin.commit();
    writeSceneFile(document_.withExperiment({}),
                   folder_.filePath(name_ + ".polhode").toStdString());
}

void Recovery::removeCopy(const QString& name) const {
    QFile::remove(folder_.filePath(name + ".polhode"));
    QFile::remove(folder_.filePath(name + ".origin"));
}

QString Recovery::originOf(const QString& name) const {
    QFile file(folder_.filePath(name + ".origin"));
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

} // namespace polhode::ui
