#include "physics/scene/body/stand_in.h"

#include "physics/geometry/mesh_data.h"
#include "physics/geometry/tessellate.h"
#include "physics/scene/rigid_thing.h"

namespace polhode {
namespace {

constexpr double standInSide = 0.1;

const MeshData* standInWithin(const Shape& shape) {
    if (const auto* mesh = std::get_if<Mesh>(&shape)) {
        return mesh->data && !mesh->data->fault.empty() ? mesh->data.get() : nullptr;
    }
    if (const auto* compound = std::get_if<Compound>(&shape)) {
        for (const auto& part : compound->parts) {
            if (const MeshData* found = standInWithin(part.shape)) {
                return found;
            }
        }
    }
    return nullptr;
}

} // namespace

std::shared_ptr<const MeshData> standInFor(const Mesh& mesh, const std::string& fault) {
    const Vec3 magenta(1, 0, 1);
    MeshData data =
        meshDataOf({{tessellate(Box{Vec3::Constant(standInSide / mesh.scale)}, 1), magenta}});
    data.file = mesh.file;
    data.fault = fault;
    return std::make_shared<const MeshData>(std::move(data));
}

const MeshData* standInOf(const Body& body) {
    const MeshData* found = standInWithin(body.shape);
    return found == nullptr && body.collider ? standInWithin(*body.collider) : found;
}

const MeshData* standInOf(const Top& top) {
    for (const TopPart* part : {&top.layer.part, &top.disc.part}) {
        if (const MeshData* found = part->shape ? standInWithin(*part->shape) : nullptr) {
            return found;
        }
    }
    return nullptr;
}

const MeshData* standInOf(const Scene& scene) {
    const MeshData* first = nullptr;
    forEachRigid(scene,
                 [&](const auto& thing) { first = first != nullptr ? first : standInOf(thing); });
    return first;
}

} // namespace polhode
