#include "ui/workshop/wording.h"

#include "ui/kit/presentation.h"
#include "ui/kit/shown_text.h"

#include <QCoreApplication>

namespace polhode::ui {
namespace {

struct Wording {
    Q_DECLARE_TR_FUNCTIONS(Workshop)
};

QString threeDigitText(double si, std::string_view symbol, Dimension dimension) {
    constexpr double firstWithFourDigits = 999.5;
    const Unit unit = parseUnit(symbol, dimension);
    const double value = unit.fromSi(si);
    const QString number = value < firstWithFourDigits ? QString::number(value, 'g', 3)
                                                       : QString::number(value, 'f', 0);
    return number + ' ' + unitText(unit);
}

QString tipText(Tip tip) {
    const std::array words{Wording::tr("ball tip"), Wording::tr("flat tip"),
                           Wording::tr("sharp tip")};
    return words.at(static_cast<std::size_t>(tip));
}

} // namespace

QString shelfNoun(Shelf shelf) {
    const std::array nouns{Wording::tr("Layer"), Wording::tr("Disc"), Wording::tr("Driver"),
                           Wording::tr("Top")};
    return nouns.at(static_cast<std::size_t>(shelf));
}

QString gramsText(double mass) {
    return threeDigitText(mass, "g", Dimension::Mass);
}

QString millimetresText(double length) {
    return threeDigitText(length, "mm", Dimension::Length);
}

QString inertiaText(double inertia) {
    return threeDigitText(inertia, "g cm^2", Dimension::Inertia);
}

QString imbalanceText(const Imbalance& imbalance) {
    if (imbalance.isNegligible()) {
        return Wording::tr("Balanced");
    }
    return Wording::tr("Unbalanced: %1 mm off the axis, and %2° askew")
        .arg(1000 * imbalance.offset.norm(), 0, 'f', 3)
        .arg(imbalance.skew * 180 / pi, 0, 'f', 2);
}

QString summaryText(Shelf shelf, const Top& top) {
    const QString separator = " \u00b7 ";
    if (shelf == Shelf::Drivers) {
        return gramsText(top.driver.part.mass) + separator +
               millimetresText(top.driver.part.height) + separator + tipText(top.driver.tip);
    }
    const bool whole = shelf == Shelf::Tops;
    const double mass = whole ? massProperties(top).mass : massProperties(partOf(top, shelf)).mass;
    const double radius = whole ? radiusOf(top) : radiusOf(partOf(top, shelf));
    return gramsText(mass) + separator + "\u00d8 " + millimetresText(2 * radius);
}

} // namespace polhode::ui
