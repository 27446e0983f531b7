#include "physics/shapes/shape_description.h"

namespace polhode {

namespace {

class SphereDescription final : public RevolvedDescription<Sphere> {
public:
    std::string_view word() const override { return "sphere"; }

    Rows<Sphere> rows() const override {
        return {sizeRow<&Sphere::radius>("radius", "Radius",
                                         "The distance from the centre to the surface.")};
    }

    Profile profile(const Sphere& sphere) const override { return ballProfile(sphere.radius); }

    MassProperties unitMass(const Sphere& sphere) const override {
        return ellipsoidSolid(Vec3::Constant(sphere.radius));
    }

    double reach(const Sphere& sphere, const Vec3& /*direction*/) const override {
        return sphere.radius;
    }

    void addColliders(const Sphere& sphere, ColliderList& list) const override {
        list.add(Revolved({{0, 0, sphere.radius}}));
    }

    Silhouette silhouette(const Sphere& sphere) const override {
        return ellipsoidSilhouette(Vec3::Constant(sphere.radius));
    }

    double dragCoefficient() const override { return 0.47; }

    Stretch stretchability() const override { return Stretch::Evenly; }

    void stretch(Sphere& sphere, const Vec3& by) const override { sphere.radius *= by.x(); }
};

} // namespace

const ShapeDescription<Sphere>& describeShape(Tag<Sphere> /*type*/) {
    static const SphereDescription description;
    return description;
}

} // namespace polhode
