#include "physics/io/model_file.h"

#include "physics/core/error.h"
#include "physics/core/limits.h"
#include "physics/core/text.h"
#include "physics/io/model_source.h"

#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <span>
#include <sstream>

namespace polhode {
namespace {

enum class ModelFormat { Obj, Stl, Ply, Gltf };

std::optional<ModelFormat> modelFormatOf(const std::string& file) {
    using enum ModelFormat;
    static const std::map<std::string, ModelFormat> formats{
        {".obj", Obj}, {".stl", Stl}, {".ply", Ply}, {".gltf", Gltf}, {".glb", Gltf}};
    const std::string suffix = inLowerCase(std::filesystem::path(file).extension().string());
    const auto found = formats.find(suffix);
    return found == formats.end() ? std::nullopt : std::optional(found->second);
}

void checkTriangleCount(std::size_t count) {
    if (count > mostModelTriangles) {
        throw InputError("",
                         fmt::format("a model may have {} triangles at most", mostModelTriangles));
    }
}

/// Counted ahead of Assimp, which needs a hundred times the bytes of a short line.
void refuseLargeObj(std::string_view text) {
    std::size_t corners = 0;
    bool ofFace = false;
    char last = '\n';
    for (const char c : text) {
        ofFace = last == '\n' || last == '\r' ? c == 'f' || c == 'l' || c == 'p' : ofFace;
        corners += ofFace && (last == ' ' || last == '\t') && c > ' ' ? 1 : 0;
        last = c;
    }
    checkTriangleCount(corners / 3);
}

/// A mesh counts once for each place in which it stands.
std::size_t trianglesIn(const aiScene& scene) {
    std::vector<std::size_t> ofMesh;
    for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
        std::size_t count = 0;
        for (const aiFace& face : std::span(mesh->mFaces, mesh->mNumFaces)) {
            count += std::max(face.mNumIndices, 3U) - 2;
        }
        ofMesh.push_back(count);
    }
    std::size_t count = 0;
    for (std::vector<const aiNode*> waiting{scene.mRootNode}; !waiting.empty();) {
        const aiNode& node = *waiting.back();
        waiting.pop_back();
        waiting.insert(waiting.end(), node.mChildren, node.mChildren + node.mNumChildren);
        for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) {
            count += ofMesh[mesh];
        }
    }
    return count;
}

/// Assimp never returns from a PLY header that has no end, and makes up the lines that a text PLY
/// lacks.
void refuseShortPly(const std::string& bytes) {
    std::istringstream text(bytes);
    std::size_t promised = 0;
    bool isText = false;
    std::string line;
    while (std::getline(text >> std::ws, line) && !line.starts_with("end_header")) {
        std::string keyword;
        std::string name;
        std::size_t count = 0;
        std::istringstream(line) >> keyword >> name >> count;
        isText = isText || (keyword == "format" && name == "ascii");
        count = keyword == "element" ? count : 0;
        checkTriangleCount(name == "face" ? count : count / 3);
        promised += count;
    }
    while (isText && promised > 0 && std::getline(text >> std::ws, line)) {
        --promised;
    }
    if (!text) {
        throw InputError("", "it is cut short, or is not a PLY file");
    }
}

/// Turns what Assimp has read into pieces.
class PieceReader {
public:
    PieceReader(const aiScene& scene, ModelFormat format, ModelSource& source)
        : scene_(scene), format_(format), source_(source) {}

    MeshPiece pieceOf(const aiMesh& mesh) {
        MeshPiece piece{surfaceOf(mesh)};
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
        // Writers of OBJ leave any colour at all beside a texture; in glTF the two multiply.
        piece.painted = mesh.HasVertexColors(0);
        if ((piece.texture || piece.painted) && (format_ != ModelFormat::Gltf || !piece.color)) {
            piece.color = Vec3::Ones();
        }
        // They also disagree on whether 0 is clear or solid, and none means a model to be unseen.
        piece.opacity = opacity > 0 ? std::min(opacity, 1.0F) : 1;
        return piece;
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

    /// glTF has y up.
    Vec3 upright(const aiVector3D& v) const {
        return format_ == ModelFormat::Gltf ? Vec3(v.x, -v.z, v.y) : Vec3(v.x, v.y, v.z);
    }

    /// glTF's colours are linear.
    Vec3 colorOf(const aiColor4D& color) const {
        const Vec3 given = Vec3(color.r, color.g, color.b).cwiseMax(0).cwiseMin(1);
        return format_ == ModelFormat::Gltf ? Vec3(given.array().pow(1 / 2.2)) : given;
    }

    TriangleMesh surfaceOf(const aiMesh& mesh) const {
        TriangleMesh surface;
        // The normals in STL are only those of its facets, and often wrong.
        bool hasNormals = mesh.HasNormals() && format_ != ModelFormat::Stl;
        for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
            TriangleMesh::Vertex vertex{upright(mesh.mVertices[i]), Vec3::Zero(), Vec2::Zero()};
            if (!vertex.position.allFinite()) {
                throw InputError("", "a vertex is not a finite number");
            }
            if (hasNormals) {
                vertex.normal = upright(mesh.mNormals[i]).normalized();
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
                surface.triangles.push_back({face.mIndices[0], face.mIndices[1], face.mIndices[2]});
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
    }
    Assimp::Importer importer;
    importer.SetIOHandler(owned.release());
    const aiScene* scene = importer.ReadFile(source.name(), aiProcess_ValidateDataStructure);
    if (scene != nullptr) {
        checkTriangleCount(trianglesIn(*scene));
        scene =
            importer.ApplyPostProcessing(aiProcess_Triangulate | aiProcess_PreTransformVertices);
    }
    if (scene == nullptr) {
        throw InputError("not a model that can be read", importer.GetErrorString());
    }
    PieceReader reader(*scene, format, source);
    std::vector<MeshPiece> pieces;
    for (const aiMesh* mesh : std::span(scene->mMeshes, scene->mNumMeshes)) {
        if (MeshPiece piece = reader.pieceOf(*mesh); !piece.surface.triangles.empty()) {
            pieces.push_back(std::move(piece));
        }
    }
    MeshData data = meshDataOf(std::move(pieces));
    data.warnings = source.warnings();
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
        throw InputError(file, "a model must be an .obj, .stl, .ply, .gltf or .glb file");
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
