#include "physics/io/format_version.h"

#include "physics/core/error.h"

#include <fmt/format.h>

namespace polhode {

void takeVersion(Json& file, int known) {
    const Json version = file.value("version", Json(known));
    if (version.is_number() && version > known) {
        throw InputError(
            "version", fmt::format("this file is of version {}, and this Polhode reads only up to "
                                   "version {}: a newer Polhode is needed",
                                   version.dump(), known));
    }
    if (version != known) {
        throw InputError("version",
                         fmt::format("expected the number {}, not {}", known, version.dump()));
    }
    file.erase("version");
}

} // namespace polhode
