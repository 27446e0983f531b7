#pragma once

#include <ctime>

namespace polhode::test {

/// Of the whole process, on all its threads.
inline double processorSeconds() {
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

} // namespace polhode::test
