#pragma once

#include <string>

namespace polhode {

/// The JSON Schema of scene files. Every valid file meets it; rules that span keys, and the range
/// of a quantity that is written as text, are beyond it.
std::string formatSceneSchema();

} // namespace polhode
