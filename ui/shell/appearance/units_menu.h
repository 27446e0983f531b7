#pragma once

#include <QMenu>

class QSettings;

namespace polhode::ui {

class DisplayUnits;

/// A submenu of units for each dimension. The choices are read from `settings` and written there,
/// unless that is null.
class UnitsMenu : public QMenu {
    Q_OBJECT

public:
    UnitsMenu(DisplayUnits& units, QSettings* settings, QWidget* parent);
};

} // namespace polhode::ui
