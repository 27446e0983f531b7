#pragma once

#include "physics/property/property.h"

#include <span>
#include <string>

namespace polhode {

/// One number of a scene, as a study varies it.
struct SceneNumber {
    std::string path;
    Id thing = Id::World;
    std::string keys; ///< the path after the thing's name
    double value = 0; ///< the one in effect, which may be derived from others
    Range range;
    Dimension dimension = Dimension::None;
    bool isWhole = false;
    std::string yieldsTo; ///< the keys of a number that overrides this one, if any
};

/// Throws `InputError`, placed at the path, if there is no such number.
SceneNumber findNumber(const Scene& scene, const std::string& path);

/// Throws `InputError` if two of them are the same number, or if one overrides another.
void requireDistinct(std::span<const SceneNumber> numbers);

/// The scene with these values, and its tops still standing. Throws `InputError` if it is not
/// valid.
Scene withNumbers(const Scene& scene, std::span<const SceneNumber> numbers,
                  std::span<const double> values);

} // namespace polhode
