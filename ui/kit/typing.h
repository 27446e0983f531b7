#pragma once

namespace polhode::ui {

/// Makes a field that is being typed in take its value. Toolbars, menus and a button's key leave
/// the focus in it.
void commitTyping();

} // namespace polhode::ui
