#pragma once

namespace polhode::ui {

/// Gives the application its name, its icon and a flat look in the desktop's colours.
void applyTheme();

} // namespace polhode::ui
