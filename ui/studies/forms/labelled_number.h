#pragma once

#include "physics/core/units.h"
#include "physics/property/property.h"
#include "ui/inspector/page/plan.h"

#include <QString>

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace polhode::ui {

class Document;

/// One numeric property of a scene object, for a study to vary. It refers to the object by id, so
/// renaming is safe.
struct LabelledNumber {
    Id thing = Id::World;
    std::string keys; ///< "driver.patch_radius"
    const Property* row = nullptr;
    QString label; ///< "Driver › Patch radius"
    Access access = Access::Editable;

    bool operator==(const LabelledNumber& other) const {
        return thing == other.thing && keys == other.keys && row == other.row &&
               label == other.label;
    }
};

/// Every number that the inspector shows for an object, except those of its appearance.
std::vector<LabelledNumber> numbersOf(const Scene& scene, Id thing);

/// As `--vary` takes it.
std::string pathOf(const Scene& scene, const LabelledNumber& number);
/// The thing's name, and the label.
QString titleOf(const Scene& scene, const LabelledNumber& number);
Unit unitOf(const Document& document, const LabelledNumber& number);
/// Absent if the scene no longer has it.
std::optional<double> valueOf(const Scene& scene, const LabelledNumber& number);
/// The scene with these values, set in the same way as a study sets them. Throws `InputError`.
Scene withValues(const Scene& scene, std::span<const LabelledNumber> numbers,
                 std::span<const double> values);

/// "16 g"
QString textWithUnit(double si, const Unit& unit);
/// "Mass (g)"
QString headingWithUnit(const QString& name, const Unit& unit);

} // namespace polhode::ui
