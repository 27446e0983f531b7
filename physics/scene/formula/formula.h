#pragma once

#include "physics/core/expression/program.h"
#include "physics/core/id.h"

#include <memory>
#include <string>
#include <tuple>

namespace polhode {

/// What stands for one number of a thing, or of the world. That number holds the formula's value,
/// or 0 if the formula is live.
struct Formula {
    Id thing = Id::World;
    std::string keys;     ///< of its row, such as "rigidbody.velocity"
    std::size_t part = 0; ///< which of the row's `numbersIn`
    std::string text;     ///< as typed, with its "="
    /// Null unless it is live: it names the time or a channel. It follows from the text and the
    /// scene, by `settleFormulas`.
    std::shared_ptr<const Program> live;

    /// Whether it belongs to a meter, a label or the stop condition, and so changes no motion.
    bool onlyWatches() const { return keys == "formula" || keys == "stop_when"; }

    auto place() const { return std::tie(thing, keys, part); }
    bool operator==(const Formula& other) const {
        return place() == other.place() && text == other.text &&
               (live && other.live ? *live == *other.live : live == other.live);
    }
};

/// A number for formulas to name, which the window shows as a slider.
struct Parameter {
    Id id = Id::World;
    std::string name;
    std::string unit; ///< with none, it takes whichever dimension fits
    double value = 0;
    std::optional<double> min;
    std::optional<double> max;
    bool operator==(const Parameter&) const = default;
};

/// A channel that a formula works out from others.
struct Meter {
    Id id = Id::World;
    std::string name;
    std::string unit;
    double constant = 0;                   ///< its reading, unless its formula is live
    Dimension dimension = Dimension::None; ///< its unit's, or else its formula's
    bool operator==(const Meter&) const = default;
};

} // namespace polhode
