#include "ui/kit/shown_text.h"

#include <QCoreApplication>

#include <algorithm>
#include <cmath>
#include <string>

namespace polhode::ui {

QString tableText(std::string_view text) {
    return QCoreApplication::translate("Property", std::string(text).c_str());
}

QString plainToolTip(const QString& text) {
    return "<p>" + text.toHtmlEscaped().replace('\n', "<br>") + "</p>";
}

QString menuText(QString name) {
    return name.replace('&', "&&").replace('\t', ' ');
}

QString valueWithError(double value, double error) {
    constexpr int mostDigits = 9;
    if (!std::isfinite(error)) {
        return QString::number(value, 'g', 4);
    }
    const auto decadeOf = [](double number) {
        return static_cast<int>(std::floor(std::log10(number)));
    };
    const double size = std::max(std::abs(value), error);
    if (error == 0 || decadeOf(size) - decadeOf(error) > mostDigits) {
        return QString::number(value + 0.0, 'g', mostDigits);
    }
    if (decadeOf(size) - decadeOf(error) >= mostDigits - 1) {
        return QString::number(value, 'g', mostDigits) + " ± " + QString::number(error, 'g', 2);
    }
    // Very large and very small pairs share an exponent.
    const int exponent = decadeOf(size) < -3 || decadeOf(size) > 5 ? decadeOf(size) : 0;
    const double scale = std::pow(10.0, exponent);
    const int decimals = std::max(0, 1 + exponent - decadeOf(error));
    const QString pair = QString::number(value / scale, 'f', decimals) + " ± " +
                         QString::number(error / scale, 'f', decimals);
    return exponent == 0 ? pair : QString("(%1)e%2").arg(pair).arg(exponent);
}

QString unitText(const Unit& unit) {
    return QString::fromStdString(unit.symbol).replace("^2", "\u00b2").replace("^3", "\u00b3");
}

QString unitPer(const QString& above, const QString& below) {
    if (below.isEmpty() || above == below) {
        return below.isEmpty() ? above : QString();
    }
    const bool compound = below.contains('/') || below.contains(' ');
    const QString divisor = '/' + (compound ? '(' + below + ')' : below);
    if (above.endsWith(divisor)) {
        return above + "²";
    }
    if (above.endsWith(divisor + "²")) {
        return above.chopped(1) + "³";
    }
    return (above.isEmpty() ? QString("1") : above) + divisor;
}

} // namespace polhode::ui
