#pragma once

#include <QByteArray>

class QDockWidget;
class QMainWindow;

namespace polhode::ui {

// Only the user's own opening and closing of a panel is remembered and acted on, so the docks'
// toggle actions stay silent through both of these.

/// Hides every dock but `kept`, and returns the layout as it was.
QByteArray setDocksAside(QMainWindow& window, const QDockWidget& kept);
void bringDocksBack(QMainWindow& window, const QByteArray& layout);

} // namespace polhode::ui
