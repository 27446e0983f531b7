#include "ui/document/display_units.h"

#include <algorithm>

namespace polhode::ui {

DisplayUnits::DisplayUnits(QObject* parent) : QObject(parent) {
    for (const UnitChoice& choice : choices()) {
        chosen_[choice.dimension] = parseUnit(choice.symbols.front(), choice.dimension);
    }
}

std::vector<UnitChoice> DisplayUnits::choices() {
    using enum Dimension;
    return {{Length, "length", tr("&Length"), {"m", "cm", "mm", "in", "ft"}},
            {Mass, "mass", tr("&Mass"), {"kg", "g", "lb", "oz"}},
            {Speed, "speed", tr("S&peed"), {"m/s", "cm/s", "km/h", "ft/s", "mph"}},
            {Acceleration, "acceleration", tr("A&cceleration"), {"m/s^2", "cm/s^2", "ft/s^2"}},
            {Angle, "angle", tr("&Angle"), {"deg", "rad"}},
            {AngularSpeed, "spin", tr("&Spin"), {"rpm", "rad/s", "rev/s", "deg/s"}},
            {Force, "force", tr("&Force"), {"N", "mN", "kN"}},
            {Energy, "energy", tr("&Energy"), {"J", "mJ", "kJ"}},
            {Density, "density", tr("&Density"), {"kg/m^3", "g/cm^3"}},
            {Inertia, "inertia", tr("&Inertia"), {"kg m^2", "g cm^2"}}};
}

Unit DisplayUnits::unitFor(Dimension dimension, std::string_view preferred) const {
    if (!preferred.empty()) {
        return parseUnit(preferred, dimension);
    }
    const auto found = chosen_.find(dimension);
    return found != chosen_.end() ? found->second : siUnit(dimension);
}

void DisplayUnits::choose(Dimension dimension, std::string_view symbol) {
    for (const UnitChoice& choice : choices()) {
        if (choice.dimension == dimension && std::ranges::count(choice.symbols, symbol) > 0 &&
            chosen_[dimension].symbol != symbol) {
            chosen_[dimension] = parseUnit(symbol, dimension);
            Q_EMIT changed();
        }
    }
}

} // namespace polhode::ui
