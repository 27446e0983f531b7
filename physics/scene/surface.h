#pragma once

#include "physics/core/color.h"

#include <optional>
#include <string>

namespace polhode {

struct Material {
    double friction = 0.5;
    std::optional<double> staticFriction; ///< as `friction` when absent
    double restitution = 0.3;
    double patchRadius = 0;
    double rollingFriction = 0;
    double rollingDamping = 0;
    bool operator==(const Material&) const = default;
};

struct Appearance {
    std::optional<Color> color; ///< the window picks one when absent
    double opacity = 1;
    std::string texture;
    bool wireframe = false;
    std::optional<Color> wireColor;
    bool visible = true;
    bool trail = false;
    bool strain = false; ///< a soft body is drawn as its springs, coloured by their strain
    std::string group;   ///< its folder in the outline; empty for none
    bool operator==(const Appearance&) const = default;
};

struct Table;

const Table& materialTable();
const Table& appearanceTable();

} // namespace polhode
