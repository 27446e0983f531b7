#pragma once

#include "physics/io/json_text.h"

namespace polhode {

/// Removes a file's "version", and throws `InputError` if it is not `known`. Call it first: a newer
/// file would otherwise fail on an unknown key, with a misleading message.
void takeVersion(Json& file, int known);

} // namespace polhode
