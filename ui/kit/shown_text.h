#pragma once

#include "physics/core/units.h"

#include <QString>

#include <string_view>

namespace polhode::ui {

/// A label or a sentence of the property table, in the user's language.
QString tableText(std::string_view text);

/// A tooltip that wraps, and in which text stays text.
QString plainToolTip(const QString& text);

/// A name as a menu or a button must be given it, to show it as it is.
QString menuText(QString name);

/// "12.35 ± 0.21": the error to two digits, and the value to the same place. An error that is too
/// small to touch the last of nine digits is left out.
QString valueWithError(double value, double error);

/// "kg/m³" for "kg/m^3".
QString unitText(const Unit& unit);

/// One unit over another: "rpm/s", "m/s²", "N/(m/s)".
QString unitPer(const QString& above, const QString& below);

} // namespace polhode::ui
