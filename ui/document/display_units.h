#pragma once

#include "physics/core/units.h"

#include <QObject>

namespace polhode::ui {

enum class SpinUnit { Rpm, RadiansPerSecond };

/// The units that the user likes to read. Files and channels are in SI units whatever these are.
class DisplayUnits : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    /// `preferred` if there is one; else degrees for angles, the user's choice for spin, or SI.
    Unit unitFor(Dimension dimension, std::string_view preferred = {}) const;

    SpinUnit spin() const { return spin_; }
    void setSpin(SpinUnit unit);

Q_SIGNALS:
    void changed();

private:
    SpinUnit spin_ = SpinUnit::Rpm;
};

} // namespace polhode::ui
