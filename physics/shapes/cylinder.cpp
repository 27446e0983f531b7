#include "physics/shapes/shape_description.h"

namespace polhode {

namespace {

class CylinderDescription final : public RevolvedDescription<Cylinder> {
public:
    std::string_view word() const override { return "cylinder"; }

    Rows<Cylinder> rows() const override {
        return {
            sizeRow<&Cylinder::radius>("radius", "Radius", "The radius about the body's z axis."),
            sizeRow<&Cylinder::height>("height", "Height",
                                       "The distance between the two flat faces.")};
    }

    Profile profile(const Cylinder& cylinder) const override {
        const double h = cylinder.height / 2;
        return straightProfile({{0, -h}, {cylinder.radius, -h}, {cylinder.radius, h}, {0, h}});
    }

    MassProperties unitMass(const Cylinder& cylinder) const override {
        const auto [radius, height] = cylinder;
        const double r2 = square(radius);
        return centredSolid(pi * r2 * height, {r2 / 4, r2 / 4, square(height) / 12});
    }

    void addColliders(const Cylinder& cylinder, ColliderList& list) const override {
        const auto [radius, height] = cylinder;
        list.add(frustumOf({radius, -height / 2}, {radius, height / 2}));
    }

    Silhouette silhouette(const Cylinder& cylinder) const override {
        return drumSilhouette(cylinder.radius, 2 * cylinder.radius * cylinder.height);
    }

    double dragCoefficient() const override { return 0.9; }

    void stretch(Cylinder& cylinder, const Vec3& by) const override {
        cylinder.radius *= by.x();
        cylinder.height *= by.z();
    }
};

} // namespace

const ShapeDescription<Cylinder>& describeShape(Tag<Cylinder> /*type*/) {
    static const CylinderDescription description;
    return description;
}

} // namespace polhode
