#pragma once

#include "physics/io/json_text.h"

namespace polhode {

/// Removes a file's "version" and returns it. Throws `InputError` if it is above `known`. Call it
/// first: a newer file would otherwise fail on an unknown key, with a misleading message.
int takeVersion(Json& file, int known);

} // namespace polhode
