#pragma once

#include <QMenu>

class QSettings;

namespace polhode::ui {

/// Colours the whole application light, dark, or as the desktop does.
class ThemeMenu : public QMenu {
    Q_OBJECT

public:
    /// Applies the theme in `settings`, if there are any, and keeps each choice there.
    ThemeMenu(QSettings* settings, QWidget* parent);
};

} // namespace polhode::ui
