#pragma once

#include "physics/scene/scene.h"

#include <filesystem>
#include <string>
#include <vector>

namespace polhode {

// A scene file names its models and textures from its own folder. In memory their paths are
// absolute, so that a body means the same wherever the scene is saved, and after any undo.

/// What becomes of a model that cannot be read.
enum class BadModels { Refuse, StandIn };

/// Makes every path absolute, and reads the models that are not yet read, each file once. Throws
/// `InputError` with the body, the file and the cause.
void loadAssets(Scene& scene, const std::filesystem::path& sceneFile,
                BadModels bad = BadModels::Refuse);

/// Throws that same error if a model has a stand-in.
void requireModels(const Scene& scene);

/// Every shape that had the file `from` is given `to`. Throws `InputError`.
void replaceModel(Scene& scene, const std::string& from, const std::string& to);

/// The same scene, with its paths as this file should hold them.
Scene withPathsFrom(Scene scene, const std::filesystem::path& sceneFile);
std::string pathFrom(const std::string& asset, const std::filesystem::path& sceneFile);

/// Takes its models and textures into the scene, so that its file needs no other. Throws
/// `InputError` if one cannot be read.
void packAssets(Scene& scene);

/// Gives an earlier state of a scene the models and textures of the present one, wherever just one
/// of those has the same file name. They may have been packed, found or moved since.
void adoptAssets(Scene& earlier, const Scene& present);

/// The files of its models and textures, each once.
std::vector<std::string> assetFiles(const Scene& scene);

/// A line for each model, texture or material file that is missing.
std::vector<std::string> assetWarnings(const Scene& scene);

} // namespace polhode
