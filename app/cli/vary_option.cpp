#include "app/cli/vary_option.h"

#include "physics/core/quantity.h"
#include "physics/core/text.h"
#include "physics/scene/property_path.h"

namespace polhode::cli {
namespace {

/// The unit that `text` ends in, or else SI.
Unit trailingUnit(std::string_view text, Dimension dimension) {
    for (std::size_t i = 1; i < text.size(); ++i) {
        const bool followsNumber =
            std::string_view("0123456789.) ").find(text[i - 1]) != std::string_view::npos;
        // A "1" is a unit too, but only in "1/s" and the like is it not a digit.
        const bool isDigit = text[i] == '1' && !text.substr(i - 1).starts_with(" 1/");
        if (followsNumber && !isDigit && isUnit(text.substr(i))) {
            return parseUnit(text.substr(i), dimension);
        }
    }
    return siUnit(dimension);
}

} // namespace

Varied parseVaried(const Scene& scene, const std::string& text) {
    std::size_t equals = std::string::npos;
    try {
        equals = text.find('=', text.size() - splitPath(scene, text).rest.size());
    } catch (const InputError& error) {
        throw error.within("--vary " + text);
    }
    std::string path = text.substr(0, equals);
    path.erase(path.find_last_not_of(' ') + 1);
    return {findNumber(scene, path),
            equals == std::string::npos ? std::nullopt : std::optional(text.substr(equals + 1))};
}

RangeEnds parseRangeEnds(std::string_view text, Dimension dimension) {
    const std::size_t dots = text.find("..");
    if (dots == std::string_view::npos) {
        throw InputError("", "a range has two dots between its ends, as in 0.1..0.5");
    }
    const auto read = [&](std::string_view end, std::string_view other) -> std::optional<double> {
        if (end.empty()) {
            return {};
        }
        return parseQuantity(end, trailingUnit(other, dimension));
    };
    const std::string_view from = trimmed(text.substr(0, dots));
    const std::string_view to = trimmed(text.substr(dots + 2));
    return {read(from, to), read(to, from)};
}

} // namespace polhode::cli
