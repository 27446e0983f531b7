#pragma once

namespace polhode {

/// sRGB, 0 to 255.
struct Color {
    int red = 0;
    int green = 0;
    int blue = 0;
    bool operator==(const Color&) const = default;
};

} // namespace polhode
