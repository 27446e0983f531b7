#pragma once

#include "physics/scene/top/balance.h"
#include "physics/scene/top/catalogue.h"

#include <QString>

namespace polhode::ui {

/// "Layer", "Disc", "Driver" or "Top".
QString shelfNoun(Shelf shelf);

/// To three digits, with the unit.
QString gramsText(double mass);
QString millimetresText(double length);
QString inertiaText(double inertia);

QString imbalanceText(const Imbalance& imbalance);

/// The mass and the size of the shelf's share of a top, and what else sets it apart.
QString summaryText(Shelf shelf, const Top& top);

} // namespace polhode::ui
