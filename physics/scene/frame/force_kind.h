#pragma once

namespace polhode {

/// What a free-body diagram calls a force.
enum class ForceKind {
    Normal,
    Friction,
    Joint,
    Air,
    Damping,
    Applied,
    Hand,
    Tension,
    Compression,
    Spring,
    Attraction,
    Electric,
    Magnetic,
    Lift,
    Buoyancy
};

} // namespace polhode
