#pragma once

#include "physics/core/units.h"
#include "physics/property/property.h"

#include <QString>

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace polhode::ui {

class Document;

/// One number of a thing, for a study to vary. It goes by id, so renaming is safe.
struct LabelledNumber {
    Id thing = Id::World;
    std::string keys; ///< "driver.patch_radius"
    const Property* row = nullptr;
    QString label; ///< "Driver › Patch radius"
    bool operator==(const LabelledNumber&) const = default;
};

/// Every number that the inspector shows of a thing, but for those of its looks.
std::vector<LabelledNumber> numbersOf(const Scene& scene, Id thing);

/// As `--vary` takes it.
std::string pathOf(const Scene& scene, const LabelledNumber& number);
/// The thing's name, and the label.
QString titleOf(const Scene& scene, const LabelledNumber& number);
Unit unitOf(const Document& document, const LabelledNumber& number);
/// Absent if the scene no longer has it.
std::optional<double> valueOf(const Scene& scene, const LabelledNumber& number);
/// As a study sets them. Throws `InputError`.
Scene withValues(const Scene& scene, std::span<const LabelledNumber> numbers,
                 std::span<const double> values);

bool isSpinChannel(const Scene& scene, const Channel& channel);
/// What shapes a curve of spin: the tip's or the bearing's loss, the air's if there is air, and
/// the start. They bend it in different ways, so one recording can fix them all. Empty for other
/// channels.
std::vector<LabelledNumber> usualUnknowns(const Scene& scene, const Channel& channel);

/// "16 g"
QString textWithUnit(double si, const Unit& unit);
/// "Mass (g)"
QString headingWithUnit(const QString& name, const Unit& unit);

} // namespace polhode::ui
