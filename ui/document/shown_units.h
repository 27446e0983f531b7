#pragma once

#include "physics/core/units.h"

#include <QString>

#include <string_view>

namespace polhode::ui {

class Document;

/// `preferred` if there is one; else degrees for angles, the user's choice for spin, or SI.
Unit shownUnit(const Document& document, Dimension dimension, std::string_view preferred = {});

/// "kg/m³" for "kg/m^3".
QString unitText(const Unit& unit);

} // namespace polhode::ui
