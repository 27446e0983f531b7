#pragma once

#include <QDateTime>
#include <QDir>
#include <QObject>

#include <memory>
#include <optional>

class QLockFile;
class QTimer;

namespace polhode::ui {

class Document;

/// Keeps a copy of a document's unsaved work in a folder, and finds the copies of windows that
/// died. A copy is NAME.polhode, with the path of the user's own file in NAME.origin. Whoever
/// writes it or offers it holds NAME.lock, so no other window touches it.
class Recovery : public QObject {
    Q_OBJECT

public:
    struct Lost {
        QString origin; ///< empty for a scene that had no file
        QDateTime time;
    };

    Recovery(Document& document, const QString& folder);
    /// Leaves the copy, as a crash would.
    ~Recovery() override;

    /// Removes this window's copy, once the user has saved the work or let it go.
    void forget();

    /// Takes hold of the newest copy whose window is gone.
    std::optional<Lost> findLost();
    /// Opens that copy as unsaved work. Throws `std::runtime_error`, and then it is kept.
    void restoreLost();
    void discardLost();

Q_SIGNALS:
    void failed(const QString& reason);

private:
    std::unique_ptr<QLockFile> lock(const QString& name) const;
    void keepCopy();
    void writeCopy();
    void removeCopy(const QString& name) const;
    QString originOf(const QString& name) const;

    Document& document_;
    QDir folder_;
    QString name_;
    std::unique_ptr<QLockFile> lock_;
    QString lostName_;
    std::unique_ptr<QLockFile> lostLock_;
    QTimer* due_;
};

} // namespace polhode::ui
