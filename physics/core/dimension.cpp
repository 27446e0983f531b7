#include "physics/core/dimension.h"

#include "physics/core/error.h"
#include "physics/core/units.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <mutex>

namespace polhode {

namespace {

constexpr int namedDimensions = static_cast<int>(Dimension::FirstUnnamed);

/// The dimensions that formulas have made, numbered as they were met. A number is never saved.
class UnnamedDimensions {
public:
    struct Entry {
        BasePowers powers;
        std::string symbol;
    };

    Dimension of(const BasePowers& powers) {
        const std::scoped_lock lock(mutex_);
        const auto place = std::ranges::find(entries_, powers, &Entry::powers) - entries_.begin();
        if (place == std::ssize(entries_)) {
            entries_.push_back({powers, symbolOf(powers)});
        }
        return static_cast<Dimension>(namedDimensions + place);
    }

    const Entry& operator[](Dimension dimension) {
        const std::scoped_lock lock(mutex_);
        return entries_.at(static_cast<int>(dimension) - namedDimensions);
    }

private:
    /// "kg m^2/s^3"
    static std::string symbolOf(const BasePowers& powers) {
        constexpr std::array bases{"kg", "m", "s", "rad", "C"};
        std::string above;
        std::string below;
        for (std::size_t i = 0; i < powers.size(); ++i) {
            const int size = std::abs(powers[i]);
            const std::string part = size > 1 ? fmt::format("{}^{}", bases[i], size) : bases[i];
            above += powers[i] > 0 ? (above.empty() ? "" : " ") + part : "";
            below += powers[i] < 0 ? '/' + part : "";
        }
        return (above.empty() ? "1" : above) + below;
    }

    std::mutex mutex_;
    std::deque<Entry> entries_;
};

UnnamedDimensions& unnamedDimensions() {
    static UnnamedDimensions all;
    return all;
}

} // namespace

std::string_view siSymbol(Dimension dimension) {
    using enum Dimension;
    // clang-format off
    switch (dimension) {
    case None: return "";
    case Time: return "s";
    case Length: return "m";
    case Mass: return "kg";
    case Angle: return "rad";
    case Density: return "kg/m^3";
    case Speed: return "m/s";
    case Acceleration: return "m/s^2";
    case AngularSpeed: return "rad/s";
    case Rate: return "1/s";
    case Force: return "N";
    case Torque: return "N m";
    case Energy: return "J";
    case Momentum: return "kg m/s";
    case AngularMomentum: return "kg m^2/s";
    case Inertia: return "kg m^2";
    case Stiffness: return "N/m";
    case Pressure: return "Pa";
    case LinearDamping: return "N s/m";
    case AngularDamping: return "N m s";
    case RollingDamping: return "m s";
    case Power: return "W";
    case Charge: return "C";
    case ElectricField: return "V/m";
    case MagneticField: return "T";
    case Gravitation: return "N m^2/kg^2";
    case Viscosity: return "Pa s";
    case TorsionStiffness: return "N m/rad";
    case FirstUnnamed: break;
    }
    // clang-format on
    return unnamedDimensions()[dimension].symbol;
}

BasePowers powersOf(Dimension dimension) {
    static const auto named = [] {
        std::array<BasePowers, namedDimensions> all{};
        for (int i = 0; i < namedDimensions; ++i) {
            all[i] = sizeOfUnit(siSymbol(static_cast<Dimension>(i))).value_or(UnitSize{}).powers;
        }
        return all;
    }();
    return dimension < Dimension::FirstUnnamed ? named[static_cast<int>(dimension)]
                                               : unnamedDimensions()[dimension].powers;
}

Dimension dimensionOf(const BasePowers& powers) {
    for (int i = 0; i < namedDimensions; ++i) {
        // A torque must be asked for by its unit.
        if (const auto named = static_cast<Dimension>(i);
            named != Dimension::Torque && powersOf(named) == powers) {
            return named;
        }
    }
    return unnamedDimensions().of(powers);
}

Dimension dimensionOfUnit(std::string_view symbol) {
    for (int i = 0; i < namedDimensions; ++i) {
        if (siSymbol(static_cast<Dimension>(i)) == symbol) {
            return static_cast<Dimension>(i);
        }
    }
    const std::optional<UnitSize> size = sizeOfUnit(symbol);
    if (!size) {
        throw InputError("", fmt::format("unknown unit \"{}\"", symbol));
    }
    const Dimension dimension = dimensionOf(size->powers);
    return dimension == Dimension::Energy && symbol.find('N') != std::string_view::npos
               ? Dimension::Torque
               : dimension;
}

} // namespace polhode
