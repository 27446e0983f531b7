#pragma once

#include "physics/io/scene_assets.h"

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace polhode {

inline constexpr int sceneFormatVersion = 2;

/// Gives the thing of this name its id. With none, they are numbered in order.
using IdSource = std::function<Id(const std::string&)>;

/// Reads and validates UTF-8 text. Throws `InputError` with the path and the cause.
Scene parseScene(std::string_view text, const IdSource& ids = {});

std::string formatScene(const Scene& scene);
/// For a study's scene within another: its joints stay as they are given, so that they follow what
/// is varied, and its packed files are left to the outer one.
std::string formatInnerScene(Scene scene);

/// With its models. Throws `InputError` with the file, the path and the cause.
Scene readSceneFile(const std::filesystem::path& file, BadModels bad = BadModels::Refuse);

/// Atomic: on failure it throws `std::runtime_error`, and the old file is whole.
void writeSceneFile(const Scene& scene, const std::filesystem::path& file);

} // namespace polhode
