#include "ui/document/shown_units.h"

#include "ui/document/document.h"

namespace polhode::ui {

Unit shownUnit(const Document& document, Dimension dimension, std::string_view preferred) {
    if (!preferred.empty()) {
        return parseUnit(preferred, dimension);
    }
    if (dimension == Dimension::Angle) {
        return parseUnit("deg", dimension);
    }
    if (dimension == Dimension::AngularSpeed && document.spinUnit() == SpinUnit::Rpm) {
        return parseUnit("rpm", dimension);
    }
    return siUnit(dimension);
}

QString unitText(const Unit& unit) {
    return QString::fromStdString(unit.symbol).replace("^2", "\u00b2").replace("^3", "\u00b3");
}

} // namespace polhode::ui
