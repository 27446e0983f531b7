#include "physics/io/model_file.h"

#include "physics/core/error.h"
#include "physics/core/text.h"
#include "physics/io/model_checks.h"
#include "physics/io/model_source.h"
#include "physics/io/three_mf.h"

#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <ranges>
#include <span>

namespace polhode {
namespace {

enum class ModelFormat { Obj, Stl, Ply, Gltf, ThreeMf };

std::optional<ModelFormat> modelFormatOf(const std::string& file) {
    using enum ModelFormat;
    static const std::map<std::string, ModelFormat> formats{{".obj", Obj},  {".stl", Stl},
                                                            {".ply", Ply},  {".gltf", Gltf},
                                                            {".glb", Gltf}, {".3mf", ThreeMf}};
    const std::string suffix = inLowerCase(std::filesystem::path(file).extension().string());
    const auto found = formats.find(suffix);
    return found == formats.end() ? std::nullopt : std::optional(found->second);
}

/// A mesh, in one of the places where the file's nodes put it.
struct PlacedMesh {
    const aiMesh* mesh;
    Eigen::Affine3d place;
};

/// Applies the node transforms. Assimp's own step for this skips transforms within 0.01 of the
/// identity, and turns mirrored parts inside out.
std::vector<PlacedMesh> placedMeshes(const aiScene& scene, const Eigen::Affine3d& root) {
    std::vector<PlacedMesh> placed;
    std::size_t triangles = 0;
    for (std::vector waiting{std::pair<const aiNode*, Eigen::Affine3d>(scene.mRootNode, root)};
         !waiting.empty();) {
        auto [node, place] = waiting.back();
        waiting.pop_back();
        using Stored = Eigen::Matrix<ai_real, 4, 4, Eigen::RowMajor>;
        place = place * Eigen::Affine3d(Stored::Map(node->mTransformation[0]).cast<double>());
        for (const aiNode* child :
             std::span(node->mChildren, node->mNumChildren) | std::views::reverse) {
            waiting.emplace_back(child, place);
        }
        for (const unsigned number : std::span(node->mMeshes, node->mNumMeshes)) {
            const aiMesh* mesh = placed.emplace_back(scene.mMeshes[number], place).mesh;
            for (const aiFace& face : std::span(mesh->mFaces, mesh->mNumFaces)) {
                triangles += std::max(face.mNumIndices, 3U) - 2;
            }
            checkTriangleCount(triangles);
        }
    }
    return placed;
}

/// Turns what Assimp has read into pieces.
class PieceReader {
public:
    PieceReader(const aiScene& scene, ModelFormat format, ModelSource& source)
        : scene_(scene), format_(format), source_(source) {}

    MeshPiece emptyPieceFor(const aiMesh& mesh) {
        MeshPiece piece;
        const aiMaterial& material = *scene_.mMaterials[mesh.mMaterialIndex];
        aiString name;
        if (material.GetTexture(aiTextureType_DIFFUSE, 0, &name) == aiReturn_SUCCESS) {
            piece.texture = pictureNamed(name.C_Str());
        }
        aiColor4D diffuse(1, 1, 1, 1);
        float opacity = 1;
        if (isAuthored(material)) {
            material.Get(AI_MATKEY_COLOR_DIFFUSE, diffuse);
            material.Get(AI_MATKEY_OPACITY, opacity);
            piece.color = colorOf(diffuse);
        }
        // OBJ exporters write arbitrary colours beside a texture; in glTF the two multiply.
        piece.painted = mesh.HasVertexColors(0);
        if ((piece.texture || piece.painted) && (format_ != ModelFormat::Gltf || !piece.color)) {
            piece.color = Vec3::Ones();
        }
        // Exporters disagree on whether 0 is clear or opaque. Nobody wants an invisible model, so 0
        // is read as opaque.
        piece.opacity = opacity > 0 ? std::min(opacity, 1.0F) : 1;
        return piece;
    }

    TriangleMesh surfaceOf(const aiMesh& mesh, const Eigen::Affine3d& place) const {
        const auto vectorOf = [](const aiVector3D& v) { return Vec3(v.x, v.y, v.z); };
        const Mat3 ofNormals = place.linear().inverse().transpose();
        const bool mirrored = place.linear().determinant() < 0;
        TriangleMesh surface;
        // The normals in STL are only those of its facets, and often wrong.
        bool hasNormals = mesh.HasNormals() && format_ != ModelFormat::Stl;
        for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
            TriangleMesh::Vertex vertex{place * vectorOf(mesh.mVertices[i]), Vec3::Zero(),
                                        Vec2::Zero()};
            if (!vertex.position.allFinite()) {
                throw InputError("", "a vertex is not a finite number");
            }
            if (hasNormals) {
                vertex.normal = (ofNormals * vectorOf(mesh.mNormals[i])).normalized();
                hasNormals = vertex.normal.norm() > 0;
            }
            if (mesh.HasTextureCoords(0)) {
                vertex.texture = {mesh.mTextureCoords[0][i].x, mesh.mTextureCoords[0][i].y};
            }
            if (mesh.HasVertexColors(0)) {
                vertex.color = colorOf(mesh.mColors[0][i]).cast<float>();
            }
            surface.vertices.push_back(vertex);
        }
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
            if (face.mNumIndices == 3) {
                surface.triangles.push_back({face.mIndices[0], face.mIndices[mirrored ? 2 : 1],
                                             face.mIndices[mirrored ? 1 : 2]});
            }
        }
        if (!hasNormals) {
            surface.findNormals();
        }
        if (!mesh.HasTextureCoords(0)) {
            surface.projectTexture();
        }
        return surface;
    }

private:
    /// Assimp makes up a material where the file has none.
    bool isAuthored(const aiMaterial& material) const {
        aiString name;
        material.Get(AI_MATKEY_NAME, name);
        if (format_ == ModelFormat::Gltf) {
            return true;
        }
        return format_ == ModelFormat::Obj && name != aiString(AI_DEFAULT_MATERIAL_NAME);
    }

    /// glTF's colours are linear.
    Vec3 colorOf(const aiColor4D& color) const {
        const Vec3 given = Vec3(color.r, color.g, color.b).cwiseMax(0).cwiseMin(1);
        const auto encoded = [](double linear) { return math::pow(linear, 1 / 2.2); };
        return format_ == ModelFormat::Gltf ? Vec3(given.unaryExpr(encoded)) : given;
    }

    std::shared_ptr<const Picture> pictureNamed(const std::string& name) {
        const aiTexture* inside = scene_.GetEmbeddedTexture(name.c_str());
        if (inside == nullptr) {
            return source_.picture(name);
        }
        // In these formats an embedded texture is a whole picture file, `mWidth` bytes long.
        auto& picture = embedded_[inside];
        if (!picture) {
            picture = std::make_shared<const Picture>(Picture{
                source_.name() + name,
                std::string(reinterpret_cast<const char*>(inside->pcData), inside->mWidth)});
        }
        return picture;
    }

    const aiScene& scene_;
    ModelFormat format_;
    ModelSource& source_;
    std::map<const aiTexture*, std::shared_ptr<const Picture>> embedded_;
};

MeshData importModel(std::unique_ptr<ModelSource> owned, ModelFormat format) {
    ModelSource& source = *owned;
    if (format == ModelFormat::Ply) {
        refuseShortPly(source.bytes());
    } else if (format == ModelFormat::Obj) {
        refuseLargeObj(source.bytes());
    } else if (format == ModelFormat::Stl) {
        refuseShortStl(source.bytes());
    } else if (format == ModelFormat::ThreeMf) {
        return meshDataOf({{read3mf(source.bytes())}});
    } else if (source.bytes().find("\"EXT_mesh_gpu_instancing\"") != std::string::npos) {
        throw InputError("",
                         "its copies by EXT_mesh_gpu_instancing cannot be read; export it without");
    }
    Eigen::Affine3d root = Eigen::Affine3d::Identity();
    if (format == ModelFormat::Gltf) {
        root.linear() << 1, 0, 0, 0, 0, -1, 0, 1, 0; // it has y up
    }
    Assimp::Importer importer;
    importer.SetIOHandler(owned.release());
    // Remove unused components before validation, so that errors in them do not matter.
    importer.SetPropertyInteger(AI_CONFIG_PP_RVC_FLAGS,
                                aiComponent_LIGHTS | aiComponent_CAMERAS | aiComponent_ANIMATIONS);
    const aiScene* scene = importer.ReadFile(source.name(), aiProcess_RemoveComponent);
    if (scene != nullptr) {
        scene =
            importer.ApplyPostProcessing(aiProcess_ValidateDataStructure | aiProcess_Triangulate);
    }
    if (scene == nullptr) {
        throw InputError("not a model that can be read", importer.GetErrorString());
    }
    PieceReader reader(*scene, format, source);
    std::map<std::pair<unsigned, bool>, MeshPiece> byLook;
    for (const auto& [mesh, place] : placedMeshes(*scene, root)) {
        const auto [piece, isNew] =
            byLook.try_emplace({mesh->mMaterialIndex, mesh->HasVertexColors(0)});
        if (isNew) {
            piece->second = reader.emptyPieceFor(*mesh);
        }
        piece->second.surface.append(reader.surfaceOf(*mesh, place));
    }
    std::vector<MeshPiece> pieces;
    for (auto& [look, piece] : byLook) {
        if (!piece.surface.triangles.empty()) {
            pieces.push_back(std::move(piece));
        }
    }
    importer.FreeScene(); // it is as large as all that is worked out next
    MeshData data = meshDataOf(std::move(pieces));
    data.warnings = source.warnings();
    data.sideFiles = source.sideFiles();
    return data;
}

} // namespace

bool isModelFile(const std::string& file) {
    return modelFormatOf(file).has_value();
}

MeshData readModelFile(const std::string& file) {
    auto source = std::make_unique<ModelSource>(file);
    const std::optional<ModelFormat> format = modelFormatOf(file);
    if (!format) {
        throw InputError(file, "a model must be an .obj, .stl, .ply, .gltf, .glb or .3mf file");
    }
    try {
        MeshData data = importModel(std::move(source), *format);
        data.file = file;
        return data;
    } catch (const InputError& error) {
        throw error.within(file);
    }
}

} // namespace polhode
