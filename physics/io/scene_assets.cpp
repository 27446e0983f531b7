#include "physics/io/scene_assets.h"

#include "physics/core/error.h"
#include "physics/io/file_bytes.h"
#include "physics/io/model_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace polhode {
namespace {

template <class ShapeType, class Visitor>
void forEachMeshIn(ShapeType& shape, const std::string& path, Visitor& visit) {
    if (auto* mesh = std::get_if<Mesh>(&shape)) {
        visit(*mesh, path + ".file");
    } else if (auto* compound = std::get_if<Compound>(&shape)) {
        for (std::size_t i = 0; i < compound->parts.size(); ++i) {
            forEachMeshIn(compound->parts[i].shape, fmt::format("{}.parts[{}].shape", path, i),
                          visit);
        }
    }
}

/// Calls `visit(mesh, propertyPath)`.
template <class SceneType, class Visitor>
void forEachMesh(SceneType& scene, Visitor visit) {
    for (auto& body : scene.bodies) {
        forEachMeshIn(body.shape, body.name + ".shape", visit);
        if (body.collider) {
            forEachMeshIn(*body.collider, body.name + ".collider", visit);
        }
    }
}

/// Calls `visit(file, thingName)`.
template <class SceneType, class Visitor>
void forEachTexture(SceneType& scene, Visitor visit) {
    const auto visitAll = [&](auto& things) {
        for (auto& thing : things) {
            if (!thing.appearance.texture.empty()) {
                visit(thing.appearance.texture, thing.name);
            }
        }
    };
    visitAll(scene.bodies);
    visitAll(scene.tops);
    visitAll(scene.softBodies);
}

/// Links are followed, as they are when a path climbs out of the folder. A scene with no file is
/// in the working folder.
std::filesystem::path folderOfScene(const std::filesystem::path& sceneFile) {
    std::error_code error;
    return weakly_canonical(absolute(sceneFile.parent_path() / ".", error), error);
}

void makeAbsolute(std::string& asset, const std::filesystem::path& folder) {
    if (!asset.starts_with(builtInPrefix) && !asset.starts_with('/')) {
        std::ranges::replace(asset, '\\', '/');
        asset = (folder / asset).lexically_normal().string();
    }
}

} // namespace

void loadAssets(Scene& scene, const std::filesystem::path& sceneFile) {
    const std::filesystem::path folder = folderOfScene(sceneFile);
    forEachTexture(scene, [&](std::string& file, const auto&) { makeAbsolute(file, folder); });
    std::map<std::string, std::shared_ptr<const MeshData>> models;
    forEachMesh(scene, [&](Mesh& mesh, const auto&) {
        makeAbsolute(mesh.file, folder);
        if (mesh.data) {
            models.emplace(mesh.data->file, mesh.data);
        }
    });
    forEachMesh(scene, [&](Mesh& mesh, const std::string& path) {
        try {
            auto& model = models[mesh.file];
            if (!model) {
                model = std::make_shared<const MeshData>(readModelFile(mesh.file));
            }
            mesh.data = model;
        } catch (const InputError& error) {
            throw error.within(path);
        }
    });
}

std::string pathFrom(const std::string& asset, const std::filesystem::path& sceneFile) {
    const std::filesystem::path path(asset);
    if (!path.is_absolute()) {
        return asset;
    }
    // Two places that share only the root are not moved together.
    const std::filesystem::path folder = folderOfScene(sceneFile);
    const auto top = [](const std::filesystem::path& p) {
        return *(p / "").relative_path().begin();
    };
    const bool apart =
        !folder.has_relative_path() || !path.has_relative_path() || top(path) != top(folder);
    return apart ? asset : path.lexically_relative(folder).string();
}

Scene withPathsFrom(Scene scene, const std::filesystem::path& sceneFile) {
    forEachTexture(scene,
                   [&](std::string& file, const auto&) { file = pathFrom(file, sceneFile); });
    forEachMesh(scene,
                [&](Mesh& mesh, const auto&) { mesh.file = pathFrom(mesh.file, sceneFile); });
    return scene;
}

std::vector<std::string> assetWarnings(const Scene& scene) {
    std::vector<std::string> warnings;
    std::set<std::string> seen;
    forEachMesh(scene, [&](const Mesh& mesh, const std::string& path) {
        if (mesh.data && seen.insert(mesh.file).second) {
            for (const std::string& warning : mesh.data->warnings) {
                warnings.push_back(fmt::format("{}: {}", path, warning));
            }
        }
    });
    forEachTexture(scene, [&](const std::string& file, const std::string& name) {
        if (seen.insert(file).second && !isFile(file)) {
            warnings.push_back(
                fmt::format("{}.appearance.texture: the texture {} is missing", name, file));
        }
    });
    return warnings;
}

} // namespace polhode
