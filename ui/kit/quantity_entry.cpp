#include "ui/kit/quantity_entry.h"

#include "physics/core/error.h"
#include "physics/core/quantity.h"
#include "ui/kit/presentation.h"
#include "ui/kit/reason_label.h"
#include "ui/kit/shown_text.h"

#include <utility>

namespace polhode::ui {

QuantityEntry::QuantityEntry(const QString& title, const QString& tip, ReasonLabel& reason)
    : Entry(
          [this, &reason](const QString& typed) { return reason.attempt([&] { read(typed); }); }) {
    setAccessibleName(title);
    setToolTip(tip);
    connect(this, &Entry::settled, this, &QuantityEntry::showQuantity);
}

void QuantityEntry::setUnit(Unit unit) {
    unit_ = std::move(unit);
    showQuantity();
}

void QuantityEntry::setQuantity(std::optional<double> si) {
    si_ = si;
    settle();
}

std::optional<double> QuantityEntry::quantity() {
    submit();
    if (isRefused()) {
        setFocus();
        read(text());
    }
    return si_;
}

double QuantityEntry::requiredQuantity() {
    const std::optional<double> si = quantity();
    if (!si) {
        setFocus();
        throw InputError("", tr("“%1” needs a value").arg(accessibleName()).toStdString());
    }
    return *si;
}

void QuantityEntry::read(const QString& typed) {
    si_ = typed.trimmed().isEmpty() ? std::nullopt
                                    : std::optional(parseQuantity(typed.toStdString(), unit_));
}

void QuantityEntry::showQuantity() {
    setAffixes({}, unitText(unit_));
    showValue(si_ ? numberText(*si_, unit_, false) : QString());
}

} // namespace polhode::ui
