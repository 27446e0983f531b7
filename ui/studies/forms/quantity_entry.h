#pragma once

#include "physics/core/units.h"
#include "ui/kit/entry.h"

#include <optional>

namespace polhode::ui {

class ReasonLabel;

/// A box that holds a quantity of its own, or none, and reads it as the inspector's fields do.
class QuantityEntry : public Entry {
    Q_OBJECT

public:
    /// `reason` says why a text was refused.
    QuantityEntry(const QString& title, const QString& tip, ReasonLabel& reason);

    void setUnit(Unit unit);
    /// Drops whatever was typed.
    void setQuantity(std::optional<double> si);

    /// In SI units, with what is being typed taken in. Throws `InputError` if that is refused.
    std::optional<double> quantity();
    /// As it was last accepted.
    std::optional<double> accepted() const { return si_; }
    /// Throws `InputError` if it is empty, too.
    double requiredQuantity();

private:
    void read(const QString& typed);
    void showQuantity();

    Unit unit_;
    std::optional<double> si_;
};

} // namespace polhode::ui
