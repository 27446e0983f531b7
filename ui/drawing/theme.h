#pragma once

#include "ui/document/colors.h"

#include <QColor>
#include <QFont>

#include <array>

class QPalette;

namespace polhode::ui {

/// Of x, y and z, in any theme.
inline constexpr std::array axisColors{QColor(214, 76, 76), QColor(62, 156, 84),
                                       QColor(58, 122, 216)};

/// The view's own colours, light or dark to suit the window around it.
struct ViewTheme {
    QColor background;
    QColor ground;
    QColor gridLine;
    QColor bowl;
    QColor text;
    QColor selection;
    QFont font;
};

ViewTheme viewThemeFor(const QPalette& palette, const QFont& font);

/// `from` at 0 and `to` at 1.
QColor blended(const QColor& from, const QColor& to, float part);

} // namespace polhode::ui
