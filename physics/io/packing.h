#pragma once

// A packed file is named "packed:BUNDLE/NAME". A bundle is a texture, or a model with the files
// that it reads, and is named by a digest of them. So the name means the same in every scene.

#include "physics/io/json_text.h"

#include <span>

namespace polhode {

/// Takes these files into memory, and returns the packed name of the first. Throws `InputError`.
std::string packBundle(std::span<const std::string> files);

/// In Base64 by name, every bundle that a scene's text names.
Json bundlesNamedIn(std::string_view text);

/// Makes them readable. Throws `InputError`.
void unpackBundles(const Json& packed);

} // namespace polhode
