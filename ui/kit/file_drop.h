#pragma once

#include <QObject>
#include <QStringList>

#include <functional>

namespace polhode::ui {

/// Takes files that are dropped on some windows. Several of these can watch one window, each for
/// its own kind of file.
class FileDrop : public QObject {
    Q_OBJECT

public:
    /// Null targets are skipped.
    FileDrop(std::function<bool(const QString& file)> suits, const QList<QObject*>& targets,
             QObject* parent);

Q_SIGNALS:
    /// Comes once the drop is over, so that no dialog holds up the program that the files came
    /// from.
    void dropped(const QStringList& files);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    std::function<bool(const QString&)> suits_;
};

} // namespace polhode::ui
