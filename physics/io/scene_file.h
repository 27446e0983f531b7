#pragma once

#include "physics/io/scene_assets.h"

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace polhode {

inline constexpr int sceneFormatVersion = 2;

/// Maps an object's name to its id. If it is empty, objects are numbered in order.
using IdSource = std::function<Id(const std::string&)>;

/// Reads and validates UTF-8 text. Throws `InputError` with the path and the cause.
Scene parseScene(std::string_view text, const IdSource& ids = {});

std::string formatScene(const Scene& scene);
/// Formats a study's scene for nesting in another. Joint lengths and anchors that default to the
/// placement stay implicit, so that they follow the varied values. Packed files are left to the
/// outer scene.
std::string formatInnerScene(Scene scene);

/// Also loads the models. Throws `InputError` with the file, the path and the cause.
Scene readSceneFile(const std::filesystem::path& file, BadModels bad = BadModels::Refuse);

/// Atomic: on failure it throws `std::runtime_error`, and the old file is whole.
void writeSceneFile(const Scene& scene, const std::filesystem::path& file);

} // namespace polhode
