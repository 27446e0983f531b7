#include "ui/document/display_units.h"

#include <utility>

namespace polhode::ui {

Unit DisplayUnits::unitFor(Dimension dimension, std::string_view preferred) const {
    if (!preferred.empty()) {
        return parseUnit(preferred, dimension);
    }
    if (dimension == Dimension::Angle) {
        return parseUnit("deg", dimension);
    }
    if (dimension == Dimension::AngularSpeed && spin_ == SpinUnit::Rpm) {
        return parseUnit("rpm", dimension);
    }
    return siUnit(dimension);
}

void DisplayUnits::setSpin(SpinUnit unit) {
    if (std::exchange(spin_, unit) != unit) {
        Q_EMIT changed();
    }
}

} // namespace polhode::ui
