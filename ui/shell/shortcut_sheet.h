#pragma once

#include <QDialog>

class QMenuBar;

namespace polhode::ui {

/// Every key that the menus have, under its menu's name, and the camera's gestures.
class ShortcutSheet : public QDialog {
    Q_OBJECT

public:
    ShortcutSheet(const QMenuBar& menus, QWidget* parent);
};

} // namespace polhode::ui
