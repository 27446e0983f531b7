#include "physics/shapes/shape_description.h"

namespace polhode {

namespace {

class ConeDescription final : public RevolvedDescription<Cone> {
public:
    std::string_view word() const override { return "cone"; }

    Rows<Cone> rows() const override {
        return {sizeRow<&Cone::radius>("radius", "Radius", "The radius of the base."),
                sizeRow<&Cone::height>("height", "Height",
                                       "The distance from the base up to the apex.")};
    }

    Profile profile(const Cone& cone) const override {
        return straightProfile({{0, 0}, {cone.radius, 0}, {0, cone.height}});
    }

    void addColliders(const Cone& cone, ColliderList& list) const override {
        list.add(frustumOf({cone.radius, 0}, {0, cone.height}));
    }

    Silhouette silhouette(const Cone& cone) const override {
        return bandedSilhouette({{0, 0}, {cone.radius, 0}, {0, cone.height}});
    }

    double dragCoefficient() const override { return 0.75; }

    void stretch(Cone& cone, const Vec3& by) const override {
        cone.radius *= by.x();
        cone.height *= by.z();
    }
};

} // namespace

const ShapeDescription<Cone>& describeShape(Tag<Cone> /*type*/) {
    static const ConeDescription description;
    return description;
}

} // namespace polhode
