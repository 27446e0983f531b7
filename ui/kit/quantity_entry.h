#pragma once

#include "physics/core/units.h"
#include "ui/kit/entry.h"

#include <optional>

namespace polhode::ui {

class ReasonLabel;

/// An entry for an optional quantity that is not stored in the scene. It parses text as the
/// inspector's fields do.
class QuantityEntry : public Entry {
    Q_OBJECT

public:
    /// `reason` says why a text was refused.
    QuantityEntry(const QString& title, const QString& tip, ReasonLabel& reason);

    void setUnit(Unit unit);
    /// Drops whatever was typed.
    void setQuantity(std::optional<double> si);

    /// In SI units, after committing any text being typed. Throws `InputError` if that is invalid.
    std::optional<double> quantity();
    /// As it was last accepted.
    std::optional<double> accepted() const { return si_; }
    /// Like `quantity`, but also throws `InputError` if the entry is empty.
    double requiredQuantity();

private:
    void read(const QString& typed);
    void showQuantity();

    Unit unit_;
    std::optional<double> si_;
};

} // namespace polhode::ui
