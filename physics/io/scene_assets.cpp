#include "physics/io/scene_assets.h"

#include "physics/core/error.h"
#include "physics/io/file_bytes.h"
#include "physics/io/model_file.h"
#include "physics/io/packing.h"
#include "physics/scene/body/stand_in.h"
#include "physics/scene/things.h"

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

template <class SceneType, class Visitor>
void forEachMeshOfTops(SceneType& scene, Visitor& visit) {
    for (auto& top : scene.tops) {
        if (top.layer.part.shape) {
            forEachMeshIn(*top.layer.part.shape, top.name + ".layer.shape", visit);
        }
        if (top.disc.part.shape) {
            forEachMeshIn(*top.disc.part.shape, top.name + ".disc.shape", visit);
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
    forEachMeshOfTops(scene, visit);
}

/// Calls `visit(file, thingName)`.
template <class SceneType, class Visitor>
void forEachTexture(SceneType& scene, Visitor visit) {
    forEachThing(scene, [&]<class Thing>(Thing& thing) {
        if constexpr (SolidThing<Thing>) {
            if (!thing.appearance.texture.empty()) {
                visit(thing.appearance.texture, thing.name);
            }
        }
    });
}

bool movesByMassOfShape(const Body& body) {
    const std::optional<Rigidbody>& given = body.rigidbody;
    return given && given->motion == Motion::Dynamic &&
           !(given->mass && given->centerOfMass && given->inertia);
}

/// Symbolic links are resolved, as the system does for a path with "..". A scene with no file is in
/// the working folder.
std::filesystem::path folderOfName(const std::filesystem::path& sceneFile) {
    std::error_code error;
    return weakly_canonical(absolute(sceneFile.parent_path() / ".", error), error);
}

/// The folder of the real file, if `sceneFile` is a symbolic link.
std::filesystem::path folderOfScene(const std::filesystem::path& sceneFile) {
    std::error_code error;
    const std::filesystem::path real = canonical(sceneFile, error);
    return folderOfName(error || !is_regular_file(real, error) ? sceneFile : real);
}

void makeAbsolute(std::string& asset, const std::filesystem::path& sceneFile) {
    if (!isInMemory(asset) && !std::filesystem::path(asset).has_root_directory()) {
        std::ranges::replace(asset, '\\', '/');
        const std::string byFile =
            (folderOfScene(sceneFile) / asset).lexically_normal().generic_string();
        // A scene that was saved through a symbolic link may hold paths relative to the link.
        const std::string byName =
            (folderOfName(sceneFile) / asset).lexically_normal().generic_string();
        asset = !isFile(byFile) && isFile(byName) ? byName : byFile;
    }
}

} // namespace

void loadAssets(Scene& scene, const std::filesystem::path& sceneFile, BadModels bad) {
    forEachTexture(scene, [&](std::string& file, const auto&) { makeAbsolute(file, sceneFile); });
    std::map<std::string, std::shared_ptr<const MeshData>> models;
    forEachMesh(scene, [&](Mesh& mesh, const auto&) {
        makeAbsolute(mesh.file, sceneFile);
        if (mesh.data) {
            models.emplace(mesh.data->file, mesh.data);
        }
    });
    forEachMesh(scene, [&](Mesh& mesh, const std::string& path) {
        auto& model = models[mesh.file];
        try {
            model = model ? model : std::make_shared<const MeshData>(readModelFile(mesh.file));
        } catch (const InputError& error) {
            if (bad == BadModels::Refuse) {
                throw error.within(path);
            }
            model = standInFor(mesh, error.what());
        }
        mesh.data = model;
    });
}

void requireModels(const Scene& scene) {
    forEachMesh(scene, [](const Mesh& mesh, const std::string& path) {
        if (mesh.data && !mesh.data->fault.empty()) {
            throw InputError(path, mesh.data->fault);
        }
    });
}

void replaceModel(Scene& scene, const std::string& from, const std::string& to) {
    const auto data = std::make_shared<const MeshData>(readModelFile(to));
    forEachMesh(scene, [&](Mesh& mesh, const std::string& /*path*/) {
        if (mesh.file == from) {
            mesh.file = to;
            mesh.data = data;
        }
    });
}

std::string pathFrom(const std::string& asset, const std::filesystem::path& sceneFile) {
    const std::filesystem::path path(asset);
    if (!path.is_absolute()) {
        return asset;
    }
    // Paths that share only the root are unlikely to move together, so the path stays absolute.
    const std::filesystem::path folder = folderOfScene(sceneFile);
    const auto top = [](const std::filesystem::path& p) {
        return *(p / "").relative_path().begin();
    };
    const bool apart = path.root_name() != folder.root_name() || !folder.has_relative_path() ||
                       !path.has_relative_path() || top(path) != top(folder);
    return apart ? asset : path.lexically_relative(folder).generic_string();
}

Scene withPathsFrom(Scene scene, const std::filesystem::path& sceneFile) {
    forEachTexture(scene,
                   [&](std::string& file, const auto&) { file = pathFrom(file, sceneFile); });
    forEachMesh(scene,
                [&](Mesh& mesh, const auto&) { mesh.file = pathFrom(mesh.file, sceneFile); });
    return scene;
}

void packAssets(Scene& scene) {
    requireModels(scene);
    std::map<std::string, std::string> packed;
    const auto pack = [&](std::string& file, std::vector<std::string> bundle) {
        if (!isInMemory(file) && !packed.contains(file)) {
            bundle.insert(bundle.begin(), file);
            packed[file] = packBundle(bundle);
        }
        file = isInMemory(file) ? file : packed[file];
    };
    forEachTexture(scene, [&](std::string& file, const auto&) { pack(file, {}); });
    forEachMesh(scene, [&](Mesh& mesh, const auto&) {
        // Read again, so that what is packed is whole even if the files have changed.
        const bool isNew = !isInMemory(mesh.file) && !packed.contains(mesh.file);
        pack(mesh.file, isNew ? readModelFile(mesh.file).sideFiles : std::vector<std::string>());
    });
    loadAssets(scene, {});
}

void adoptAssets(Scene& earlier, const Scene& present) {
    std::map<std::string, std::map<std::string, std::shared_ptr<const MeshData>>> byName;
    const auto nameOfFile = [](const std::string& file) {
        return std::filesystem::path(file).filename().string();
    };
    forEachTexture(present,
                   [&](const std::string& file, const auto&) { byName[nameOfFile(file)][file]; });
    forEachMesh(present, [&](const Mesh& mesh, const auto&) {
        byName[nameOfFile(mesh.file)][mesh.file] = mesh.data;
    });
    const auto adopt = [&](std::string& file) {
        const auto& namesakes = byName[nameOfFile(file)];
        const auto found = namesakes.size() == 1 ? namesakes.begin() : namesakes.find(file);
        file = found != namesakes.end() ? found->first : file;
        return found != namesakes.end() ? found->second : nullptr;
    };
    forEachTexture(earlier, [&](std::string& file, const auto&) { adopt(file); });
    forEachMesh(earlier, [&](Mesh& mesh, const auto&) {
        const std::shared_ptr<const MeshData> data = adopt(mesh.file);
        mesh.data = data ? data : mesh.data;
    });
}

std::vector<std::string> assetFiles(const Scene& scene) {
    std::vector<std::string> files;
    std::set<std::string> seen;
    const auto add = [&](const std::string& file, const std::string& /*owner*/) {
        if (seen.insert(file).second) {
            files.push_back(file);
        }
    };
    forEachMesh(scene, [&](const Mesh& mesh, const std::string& path) {
        add(mesh.file, path);
        for (std::size_t i = 0; mesh.data && i < mesh.data->sideFiles.size(); ++i) {
            add(mesh.data->sideFiles[i], path);
        }
    });
    forEachTexture(scene, add);
    return files;
}

std::vector<std::string> assetWarnings(const Scene& scene) {
    std::vector<std::string> warnings;
    std::set<std::string> seen;
    forEachMesh(scene, [&](const Mesh& mesh, const std::string& path) {
        if (mesh.data && seen.insert(mesh.file).second) {
            if (!mesh.data->fault.empty()) {
                warnings.push_back(fmt::format("{}: {}", path, mesh.data->fault));
            }
            for (const std::string& warning : mesh.data->warnings) {
                warnings.push_back(fmt::format("{}: {}", path, warning));
            }
        }
    });
    std::set<std::string> weighed;
    const auto warnOfMass = [&](const Mesh& mesh, const std::string& path) {
        if (mesh.data && !mesh.data->assumption.empty() && weighed.insert(mesh.file).second) {
            warnings.push_back(fmt::format("{}: {}", path, mesh.data->assumption));
        }
    };
    for (const Body& body : scene.bodies) {
        if (movesByMassOfShape(body)) {
            forEachMeshIn(body.physicalShape(),
                          body.name + (body.collider ? ".collider" : ".shape"), warnOfMass);
        }
    }
    forEachMeshOfTops(scene, warnOfMass);
    forEachTexture(scene, [&](const std::string& file, const std::string& name) {
        if (seen.insert(file).second && !isFile(file)) {
            warnings.push_back(
                fmt::format("{}.appearance.texture: the texture {} is missing", name, file));
        }
    });
    return warnings;
}

} // namespace polhode
