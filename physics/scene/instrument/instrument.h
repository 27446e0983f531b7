#pragma once

#include "physics/core/dimension.h"
#include "physics/core/id.h"
#include "physics/core/math.h"

#include <optional>
#include <string>

namespace polhode {

enum class InstrumentType { Ruler, Protractor, LightGate, Grid, Label, Strobe };

/// A point in the frame of a body, a top or a soft body, or a point of the world.
struct Anchor {
    Id body = Id::World;
    Vec3 point = Vec3::Zero();

    bool operator==(const Anchor&) const = default;
};

/// Something that measures a run or annotates it, and never acts on it.
struct Instrument {
    Id id = Id::World;
    std::string name;
    InstrumentType type = InstrumentType::Ruler;
    Anchor a; ///< an end, a vertex, an origin, the place of a label, or a strobe's subject
    Anchor b; ///< the other end, the end of the arm, or a point of the x axis
    Anchor c; ///< the end of the baseline, the one body that counts, or the point that is read
    Vec3 normal = -Vec3::UnitY();  ///< of the plane that it lies in, in the world
    Vec3 baseline = Vec3::UnitX(); ///< of a protractor, unless that runs to a body
    /// The width of a gate's sheet of light, or the height of a grid. It is the length when absent.
    std::optional<double> extent;

    std::string text;
    std::string unit;
    std::optional<double> constant;        ///< a label's value, unless its formula is live
    Dimension dimension = Dimension::None; ///< of that value

    double interval = 0.1;
    int images = 30;

    bool operator==(const Instrument&) const = default;

    bool is(InstrumentType kind) const { return type == kind; }
    bool hasSecondPoint() const {
        return !is(InstrumentType::Label) && !is(InstrumentType::Strobe);
    }
    bool hasPlane() const { return hasSecondPoint() && !is(InstrumentType::Ruler); }
};

} // namespace polhode
