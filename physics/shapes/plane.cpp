#include "physics/shapes/shape_description.h"

namespace polhode {

namespace {

class PlaneDescription final : public ShapeDescription<Plane> {
public:
    std::string_view word() const override { return "plane"; }

    Rows<Plane> rows() const override { return {}; }

    MassProperties unitMass(const Plane& /*plane*/) const override { return {}; }

    bool isMassless() const override { return true; }

    bool canBePart() const override { return false; }

    double reach(const Plane& /*plane*/, const Vec3& /*direction*/) const override {
        return -infinity;
    }

    std::optional<RayHit> enter(const Plane& /*plane*/, const Ray& ray) const override {
        if (ray.origin.z() < 0 || ray.direction.z() >= 0) {
            return {};
        }
        return RayHit{-ray.origin.z() / ray.direction.z(), Vec3::UnitZ()};
    }

    TriangleMesh mesh(const Plane& /*plane*/, int /*segments*/) const override { return {}; }

    void addColliders(const Plane& plane, ColliderList& list) const override { list.add(plane); }

    Silhouette silhouette(const Plane& /*plane*/) const override { return {}; }

    Stretch stretchability() const override { return Stretch::Never; }

    void stretch(Plane& /*plane*/, const Vec3& /*by*/) const override {}
};

} // namespace

const ShapeDescription<Plane>& describeShape(Tag<Plane> /*type*/) {
    static const PlaneDescription description;
    return description;
}

} // namespace polhode
