#include "physics/dynamics/model/model.h"

#include <algorithm>

namespace polhode {

namespace {

double mixed(double a, double b, Mix rule) {
    switch (rule) {
    case Mix::Product:
        return a * b;
    case Mix::Min:
        return std::min(a, b);
    case Mix::Max:
        return std::max(a, b);
    case Mix::Average:
        break;
    }
    return (a + b) / 2;
}

} // namespace

Material mix(const Material& a, const Material& b, const World& world) {
    const double kinetic = mixed(a.friction, b.friction, world.frictionMix);
    const double resting = mixed(a.staticFriction.value_or(a.friction),
                                 b.staticFriction.value_or(b.friction), world.frictionMix);
    return {kinetic,
            std::max(resting, kinetic),
            mixed(a.restitution, b.restitution, world.restitutionMix),
            std::max(a.patchRadius, b.patchRadius),
            std::max(a.rollingFriction, b.rollingFriction),
            std::max(a.rollingDamping, b.rollingDamping)};
}

Material mix(const Piece& a, const Piece& b, const World& world) {
    const Material between = mix(a.material, b.material, world);
    return a.glides || b.glides ? Material{0, 0, between.restitution} : between;
}

} // namespace polhode
