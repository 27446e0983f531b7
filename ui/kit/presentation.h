#pragma once

#include "ui/kit/shown_text.h"

#include <QColor>
#include <QString>

#include <string_view>

class QLabel;
class QWidget;

namespace polhode::ui {

/// Every row's name stands in a column of this width, so that the values line up.
inline constexpr int labelColumnWidth = 116;

/// Rounded for the eye. A `live` value that is only numerical noise reads as 0.
QString numberText(double si, const Unit& unit, bool live);

/// A live value with its unit, such as "30°" or "1.5 m/s". It is a dash while there is none.
QString readingText(double si, const Unit& unit);

/// Stands for a value that differs among the inspected things.
QString mixedText();

/// A label that never takes its text for HTML.
QLabel* plainLabel(const QString& text = {});

/// Readable on this widget, in light and in dark.
QColor errorColor(const QWidget& widget);
QColor liveColor(const QWidget& widget);
QColor mutedColor(const QWidget& widget);

/// An invalid colour gives the label its usual one back.
void tint(QLabel& label, const QColor& color);

} // namespace polhode::ui
