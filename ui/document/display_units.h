#pragma once

#include "physics/core/units.h"

#include <QObject>
#include <QStringList>

#include <map>
#include <vector>

namespace polhode::ui {

/// The units that are offered for one dimension. The first is the usual one.
struct UnitChoice {
    Dimension dimension;
    const char* key; ///< in the preferences
    QString title;
    std::vector<std::string_view> symbols;
};

/// The units that the user likes to read. Files and channels are in SI units whatever these are.
class DisplayUnits : public QObject {
    Q_OBJECT

public:
    explicit DisplayUnits(QObject* parent = nullptr);

    static std::vector<UnitChoice> choices();

    /// `preferred` if there is one, or else the user's choice, or else SI.
    Unit unitFor(Dimension dimension, std::string_view preferred = {}) const;
    /// Does nothing unless that unit is offered.
    void choose(Dimension dimension, std::string_view symbol);

Q_SIGNALS:
    void changed();

private:
    std::map<Dimension, Unit> chosen_;
};

} // namespace polhode::ui
