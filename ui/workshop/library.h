#pragma once

#include "resources/catalogues/catalogues.h"

#include <QObject>
#include <QString>

namespace polhode::ui {

/// The user's own parts and tops: one file, which every open window shares.
class Library : public QObject {
    Q_OBJECT

public:
    explicit Library(QString file);

    /// In the user's data folder.
    static QString usualFile();

    /// Empty while there is a `fault`.
    const Catalogue& contents() const { return contents_; }
    /// Why the file cannot be read: its path, the place and the cause. Empty if it can.
    const QString& fault() const { return fault_; }

    void reload();

    /// Applies `edit` to the file as it is now, under a lock, so that no other window's save is
    /// lost. Throws `InputError`, and then the file is as it was; one with a fault is never
    /// written.
    void change(const std::function<void(Catalogue&)>& edit);

Q_SIGNALS:
    void changed();

private:
    Catalogue read() const;

    QString file_;
    Catalogue contents_;
    QString fault_;
};

} // namespace polhode::ui
