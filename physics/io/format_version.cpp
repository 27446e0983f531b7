#include "physics/io/format_version.h"

#include "physics/core/error.h"
#include "physics/io/value_reader.h"

#include <fmt/format.h>

#include <cmath>

namespace polhode {

int takeVersion(Json& file, int known) {
    file.emplace("version", known);
    const Json& version = file["version"];
    if (version.is_number() && version > known) {
        throw InputError(
            "version", fmt::format("this file is of version {}, and this Polhode reads only up to "
                                   "version {}: a newer Polhode is needed",
                                   version.dump(), known));
    }
    try {
        const double number = version.is_number() ? version.get<double>() : 0;
        expectJson(number >= 1 && number == std::floor(number),
                   known == 1 ? "the number 1" : fmt::format("a whole number from 1 to {}", known),
                   version);
    } catch (const InputError& error) {
        throw error.within("version");
    }
    const int number = version.get<int>();
    file.erase("version");
    file.erase("$schema"); // which is for editors
    return number;
}

} // namespace polhode
