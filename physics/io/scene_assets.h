#pragma once

#include "physics/scene/scene.h"

#include <filesystem>
#include <string>
#include <vector>

namespace polhode {

// A scene file gives the paths of models and textures relative to its own folder. In memory they
// are absolute, so that they stay valid wherever the scene is saved, and after any undo.

/// What to do with a model that cannot be read: throw, or use a placeholder cube.
enum class BadModels { Refuse, StandIn };

/// Makes every path absolute, and reads the models that are not yet read, each file once. Throws
/// `InputError` with the body, the file and the cause.
void loadAssets(Scene& scene, const std::filesystem::path& sceneFile,
                BadModels bad = BadModels::Refuse);

/// Throws the original read error if any model has been replaced by a placeholder.
void requireModels(const Scene& scene);

/// Every shape that had the file `from` is given `to`. Throws `InputError`.
void replaceModel(Scene& scene, const std::string& from, const std::string& to);

/// The same scene, with its paths made relative to `sceneFile` for saving.
Scene withPathsFrom(Scene scene, const std::filesystem::path& sceneFile);
std::string pathFrom(const std::string& asset, const std::filesystem::path& sceneFile);

/// Embeds the models and textures in the scene, so that its file is self-contained. Throws
/// `InputError` if one cannot be read.
void packAssets(Scene& scene);

/// Points an earlier state of a scene at the present one's models and textures, which may have been
/// packed, located or moved since. An asset is replaced if exactly one present asset has the same
/// file name.
void adoptAssets(Scene& earlier, const Scene& present);

/// The files of its models and textures, each once.
std::vector<std::string> assetFiles(const Scene& scene);

/// A line for each model, texture or material file that is missing, and for each model of a dynamic
/// body whose mass rests on an assumption.
std::vector<std::string> assetWarnings(const Scene& scene);

} // namespace polhode
