#include "ui/kit/presentation.h"

#include "ui/kit/shown_text.h"

#include <QCoreApplication>
#include <QLabel>

#include <cmath>

namespace polhode::ui {
namespace {

bool hasDarkBackground(const QWidget& widget) {
    return widget.palette().window().color().lightnessF() < 0.5F;
}

} // namespace

QString numberText(double si, const Unit& unit, bool live) {
    constexpr int stillDigits = 6;
    constexpr int liveDigits = 4;
    constexpr double liveResolution = 1e-6;
    constexpr double firstWithoutDecimals = 1000;
    const double value = unit.fromSi(si);
    if (!live) {
        return QString::number(value + 0.0, 'g', stillDigits);
    }
    if (std::abs(value) >= firstWithoutDecimals) {
        return QString::number(value, 'f', 0);
    }
    // Products of two small numbers are no noise: a coin's moment of inertia is 1e-7 kg m^2.
    const bool isProduct =
        unit.dimension == Dimension::Inertia || unit.dimension == Dimension::Energy;
    const bool isNoise = std::abs(value) < liveResolution * (isProduct ? liveResolution : 1);
    return QString::number(isNoise ? 0 : value, 'g', liveDigits);
}

QString readingText(double si, const Unit& unit) {
    if (!std::isfinite(si)) {
        return QStringLiteral("–");
    }
    const QString number = numberText(si, unit, true);
    return unit.symbol == "deg" ? number + QStringLiteral("°")
                                : (number + ' ' + unitText(unit)).trimmed();
}

QString mixedText() {
    return QCoreApplication::translate("Property", "mixed");
}

QLabel* plainLabel(const QString& text) {
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    return label;
}

QColor errorColor(const QWidget& widget) {
    return hasDarkBackground(widget) ? QColor(255, 138, 128) : QColor(190, 30, 30);
}

QColor liveColor(const QWidget& widget) {
    return hasDarkBackground(widget) ? QColor(120, 185, 245) : QColor(20, 98, 168);
}

QColor mutedColor(const QWidget& widget) {
    QColor color = widget.palette().color(QPalette::Active, QPalette::Text);
    color.setAlphaF(0.6F);
    return color;
}

void tint(QLabel& label, const QColor& color) {
    QPalette tinted;
    if (color.isValid()) {
        tinted.setColor(QPalette::WindowText, color);
    }
    label.setPalette(tinted);
}

} // namespace polhode::ui
