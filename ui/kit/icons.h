#pragma once

#include <QIcon>
#include <QString>

namespace polhode::ui {

/// resources/icons/NAME.svg in the palette's text colour, sharp at any size.
QIcon icon(const QString& name);

} // namespace polhode::ui
