#pragma once

#include "physics/io/json_text.h"

namespace polhode {

/// Removes a file's "version", and throws `InputError` if it is not `known`. It comes before all
/// else, since a newer file is bound to hold keys that are unknown here.
void takeVersion(Json& file, int known);

} // namespace polhode
