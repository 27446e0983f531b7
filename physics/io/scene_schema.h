#pragma once

#include <string>

namespace polhode {

/// The JSON Schema of scene files. Every valid file satisfies it. It cannot check rules that span
/// several keys, or the range of a quantity that is written as text.
std::string formatSceneSchema();

} // namespace polhode
