#pragma once

#include "physics/scene/top.h"

#include <algorithm>

namespace polhode::ui {

inline double radiusOf(const Top& top) {
    return std::max({top.layer.part.radius, top.disc.part.radius, top.driver.part.radius});
}

inline double heightOf(const Top& top) {
    return top.layer.part.height + top.disc.part.height + top.driver.part.height;
}

} // namespace polhode::ui
