#pragma once

#include "physics/io/scene_file.h"
#include "physics/io/setting.h"
#include "physics/run/channels.h"
#include "physics/run/simulation/simulation.h"

#include <fmt/format.h>

namespace polhode::test {

// Scenes for tests, written as a file would have them.

/// A ball of 1 kg that touches nothing. `own` goes into its rigidbody.
inline std::string ballText(std::string_view name, std::string_view position = "0, 0, 0",
                            std::string_view own = "") {
    return fmt::format(
        R"({{"name": "{}", "shape": {{"type": "sphere", "radius": 0.01}}, "position": [{}],
        "collider": false, "rigidbody": {{"mass": 1{}{}}}}})",
        name, position, own.empty() ? "" : ", ", own);
}

/// Those bodies with no gravity. `rest` are more keys of the scene, and `world` of its world.
inline Scene inSpace(std::string_view bodies, std::string_view rest = "",
                     std::string_view world = "") {
    return parseScene(
        fmt::format(R"({{"world": {{"gravity": [0, 0, 0]{}{}}}, "bodies": [{}]{}{}}})",
                    world.empty() ? "" : ", ", world, bodies, rest.empty() ? "" : ", ", rest));
}

inline Scene with(Scene scene, const std::vector<std::string>& settings) {
    applySettings(scene, settings, "");
    return scene;
}

inline double read(const Frame& frame, std::string_view channel) {
    return readChannel(frame, parseChannels(*frame.scene, channel).at(0));
}

} // namespace polhode::test
