#pragma once

#include "ui/document/colors.h"

#include <QColor>
#include <QFont>

class QPalette;

namespace polhode::ui {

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
