#pragma once

// A packed file is embedded in a scene or a library, and is named "packed:BUNDLE/NAME". A bundle is
// a texture, or a model with the files that it refers to. BUNDLE is a digest of their contents, so
// a name refers to the same data in every scene.

#include "physics/io/json_text.h"

#include <span>
#include <vector>

namespace polhode {

/// Takes these files into memory, and returns the packed name of the first. Throws `InputError`.
std::string packBundle(std::span<const std::string> files);

/// The text of a file with these entries, and with every bundle that they refer to in Base64 under
/// the key "packed".
std::string fileWithBundles(std::vector<std::string> entries);

/// Removes that key from a file, and loads its bundles into memory for `readFileBytes`. Throws
/// `InputError`.
void takeBundles(Json& file);

} // namespace polhode
