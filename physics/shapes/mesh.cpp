#include "physics/geometry/contact/contact_mesh.h"
#include "physics/geometry/mesh_data.h"
#include "physics/shapes/shape_description.h"

namespace polhode {

namespace {

/// Searches the tree, so that a large model costs little and the reach is still exact.
double meshReach(const MeshData& data, const Vec3& d) {
    double farthest = -infinity;
    // Corners of the hull are corners of the mesh, unless a flat mesh was thickened.
    if (data.closed) {
        farthest = farthestOf(data.hull.vertices, [&](const Vec3& p) { return p.dot(d); });
    }
    data.tree.search(
        [&](const Bounds& box) {
            return box.max().cwiseProduct(d).cwiseMax(box.min().cwiseProduct(d)).sum() > farthest;
        },
        [&](int triangle) {
            for (const int corner : data.triangles[triangle]) {
                farthest = std::max(farthest, data.vertices[corner].dot(d));
            }
        });
    return farthest;
}

class MeshDescription final : public ShapeDescription<Mesh> {
public:
    std::string_view word() const override { return "mesh"; }

    Rows<Mesh> rows() const override {
        return {field<&Mesh::file>("file", "File",
                                   "The path of a model file, relative to the scene's folder.")
                    .required(),
                field<&Mesh::scale>("scale", "Scale", "How many metres one unit of the model is.")
                    .within(positive)};
    }

    void check(const Mesh& model) const override {
        requireOf(!model.file.empty(), "file", "cannot be empty");
    }

    MassProperties unitMass(const Mesh& model) const override {
        if (!model.data) {
            return {};
        }
        const MassProperties& solid = model.data->solid;
        return {solid.mass * math::pow(model.scale, 3), solid.center * model.scale,
                solid.inertia * math::pow(model.scale, 5)};
    }

    ClosedSurface boundary(const Mesh& model, int /*segments*/) const override {
        ClosedSurface surface = model.data ? model.data->boundary : ClosedSurface{};
        std::ranges::for_each(surface.vertices, [&](Vec3& vertex) { vertex *= model.scale; });
        return surface;
    }

    double reach(const Mesh& model, const Vec3& direction) const override {
        return model.data ? model.scale * meshReach(*model.data, direction) : -infinity;
    }

    std::optional<RayHit> enter(const Mesh& model, const Ray& ray) const override {
        if (!model.data) {
            return {};
        }
        const MeshData& data = *model.data;
        const Ray unscaled{ray.origin / model.scale, ray.direction};
        std::optional<RayHit> nearest;
        data.tree.search(
            [&](const Bounds& box) {
                const Vec3 margin = Vec3::Constant(faceOverlap * box.sizes().sum());
                const auto passage =
                    passThrough(unscaled, Bounds(box.min() - margin, box.max() + margin));
                return passage && passage->exit >= 0 &&
                       (!nearest || passage->entry.distance < nearest->distance);
            },
            [&](int triangle) {
                const auto corner = [&](int i) {
                    return data.vertices[data.triangles[triangle][i]];
                };
                keepNearer(nearest, enterTriangle(unscaled, corner(0), corner(1), corner(2)));
                if (!data.closed) {
                    keepNearer(nearest, enterTriangle(unscaled, corner(0), corner(2), corner(1)));
                }
            });
        if (nearest) {
            nearest->distance *= model.scale;
        }
        return nearest;
    }

    TriangleMesh mesh(const Mesh& model, int /*segments*/) const override {
        TriangleMesh surface;
        if (model.data) {
            for (const MeshPiece& piece : model.data->pieces) {
                surface.append(piece.surface);
            }
        }
        surface.scale(Vec3::Constant(model.scale));
        surface.wireTriangles();
        return surface;
    }

    void addColliders(const Mesh& model, ColliderList& list) const override {
        if (!model.data) {
            return;
        }
        if (!model.data->contact) {
            Polytope hull = model.data->hull;
            std::ranges::for_each(hull.vertices, [&](Vec3& vertex) { vertex *= model.scale; });
            std::ranges::for_each(hull.faces,
                                  [&](Polytope::Face& face) { face.offset *= model.scale; });
            list.add(std::move(hull));
            return;
        }
        for (int patch = 0; patch < model.data->contact->patchCount(); ++patch) {
            list.add(MeshPatch{model.data->contact, patch, model.scale});
        }
    }

    void addHullPoints(const Mesh& model, const Pose& pose,
                       std::vector<Vec3>& points) const override {
        for (std::size_t i = 0; model.data && i < model.data->hull.vertices.size(); ++i) {
            points.push_back(pose.toWorld(model.scale * model.data->hull.vertices[i]));
        }
    }

    Silhouette silhouette(const Mesh& model) const override {
        if (!model.data) {
            return {};
        }
        const auto scaled = [&](std::vector<Vec3> facets) {
            for (Vec3& facet : facets) {
                facet *= square(model.scale);
            }
            return facets;
        };
        Silhouette hull = polytopeSilhouette(model.data->hull);
        hull.facets = scaled(hull.facets);
        return {.facets = scaled(model.data->facets),
                .reach = model.scale * hull.reach,
                .envelope = std::make_shared<Silhouette>(hull)};
    }

    Stretch stretchability() const override { return Stretch::Evenly; }

    void stretch(Mesh& model, const Vec3& by) const override { model.scale *= by.x(); }
};

} // namespace

const ShapeDescription<Mesh>& describeShape(Tag<Mesh> /*type*/) {
    static const MeshDescription description;
    return description;
}

} // namespace polhode
