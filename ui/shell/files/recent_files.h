#pragma once

#include <QMenu>
#include <QStringList>

class QSettings;

namespace polhode::ui {

class Document;

/// The files that were last opened or saved, newest first. Windows share them through `settings`.
class RecentFiles : public QMenu {
    Q_OBJECT

public:
    /// With no `settings`, the list lasts as long as the menu.
    RecentFiles(const Document& document, QSettings* settings, QWidget* parent);

Q_SIGNALS:
    void chosen(const QString& path);

private:
    void note(const QString& path);
    void read();
    void write();
    void fill();

    QSettings* settings_;
    QStringList paths_;
    QString noted_;
};

} // namespace polhode::ui
