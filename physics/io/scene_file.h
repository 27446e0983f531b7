#pragma once

#include "physics/io/scene_assets.h"

#include <filesystem>
#include <string>
#include <string_view>

namespace polhode {

inline constexpr int sceneFormatVersion = 1;

/// Reads and validates UTF-8 text. Throws `InputError` with the path and the cause.
Scene parseScene(std::string_view text);

std::string formatScene(const Scene& scene);

/// With its models. Throws `InputError` with the file, the path and the cause.
Scene readSceneFile(const std::filesystem::path& file, BadModels bad = BadModels::Refuse);

/// Atomic: on failure it throws `std::runtime_error`, and the old file is whole.
void writeSceneFile(const Scene& scene, const std::filesystem::path& file);

} // namespace polhode
