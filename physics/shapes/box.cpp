#include "physics/shapes/shape_description.h"

namespace polhode {

namespace {

class BoxDescription final : public ShapeDescription<Box> {
public:
    std::string_view word() const override { return "box"; }

    Rows<Box> rows() const override {
        return {sizeRow<&Box::size>("size", "Size", "The full length of each side.")};
    }

    MassProperties unitMass(const Box& box) const override {
        return centredSolid(box.size.prod(), box.size.cwiseAbs2() / 12);
    }

    double reach(const Box& box, const Vec3& direction) const override {
        return box.size.dot(direction.cwiseAbs()) / 2;
    }

    std::optional<RayHit> enter(const Box& box, const Ray& ray) const override {
        const auto passage = passThrough(ray, Bounds(-box.size / 2, box.size / 2));
        return passage && passage->entry.distance >= 0 ? std::optional(passage->entry)
                                                       : std::nullopt;
    }

    /// A cube is stretched, so that each face has the whole of a texture.
    TriangleMesh mesh(const Box& box, int /*segments*/) const override {
        TriangleMesh cube = tessellate(boxPolytope(Vec3::Ones()));
        cube.scale(box.size);
        return cube;
    }

    bool isCurved() const override { return false; }

    void addColliders(const Box& box, ColliderList& list) const override {
        list.add(boxPolytope(box.size));
    }

    Silhouette silhouette(const Box& box) const override {
        const Vec3 areas = box.size.prod() * box.size.cwiseInverse();
        return {.facets = {{areas.x(), 0, 0}, {0, areas.y(), 0}, {0, 0, areas.z()}},
                .reach = box.size.head<2>().norm() / 2};
    }

    double dragCoefficient() const override { return 1.05; }

    Stretch stretchability() const override { return Stretch::EachAxis; }

    void stretch(Box& box, const Vec3& by) const override { box.size.array() *= by.array(); }
};

} // namespace

const ShapeDescription<Box>& describeShape(Tag<Box> /*type*/) {
    static const BoxDescription description;
    return description;
}

} // namespace polhode
