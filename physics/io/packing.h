#pragma once

// A packed file is embedded in a scene file, and is named "packed:BUNDLE/NAME". A bundle is a
// texture, or a model with the files that it refers to. BUNDLE is a digest of their contents, so a
// name refers to the same data in every scene.

#include "physics/io/json_text.h"

#include <span>

namespace polhode {

/// Takes these files into memory, and returns the packed name of the first. Throws `InputError`.
std::string packBundle(std::span<const std::string> files);

/// The files of every bundle that a scene's text refers to, as an object from name to Base64.
Json bundlesNamedIn(std::string_view text);

/// Loads the output of `bundlesNamedIn` into memory for `readFileBytes`. Throws `InputError`.
void unpackBundles(const Json& packed);

} // namespace polhode
