#include "ui/shell/dock_layout.h"

#include <QAction>
#include <QDockWidget>
#include <QMainWindow>

#include <vector>

namespace polhode::ui {

namespace {

std::vector<QSignalBlocker> silenceDocks(const QMainWindow& window) {
    std::vector<QSignalBlocker> blockers;
    for (const QDockWidget* dock : window.findChildren<QDockWidget*>()) {
        blockers.emplace_back(dock->toggleViewAction());
    }
    return blockers;
}

} // namespace

QByteArray setDocksAside(QMainWindow& window, const QDockWidget& kept) {
    QByteArray layout = window.saveState();
    const std::vector<QSignalBlocker> silent = silenceDocks(window);
    for (QDockWidget* dock : window.findChildren<QDockWidget*>()) {
        if (dock != &kept) {
            dock->hide();
        }
    }
    return layout;
}

void bringDocksBack(QMainWindow& window, const QByteArray& layout) {
    const std::vector<QSignalBlocker> silent = silenceDocks(window);
    window.restoreState(layout);
}

} // namespace polhode::ui
