#include "physics/shapes/shape_description.h"

namespace polhode {

namespace {

class EllipsoidDescription final : public ShapeDescription<Ellipsoid> {
public:
    std::string_view word() const override { return "ellipsoid"; }

    Rows<Ellipsoid> rows() const override {
        return {sizeRow<&Ellipsoid::radii>("radii", "Radii",
                                           "The radii along the body's x, y and z axes.")};
    }

    MassProperties unitMass(const Ellipsoid& ellipsoid) const override {
        return ellipsoidSolid(ellipsoid.radii);
    }

    double reach(const Ellipsoid& ellipsoid, const Vec3& direction) const override {
        return ellipsoid.radii.cwiseProduct(direction).norm();
    }

    /// Divided by the radii, it is the unit sphere.
    std::optional<RayHit> enter(const Ellipsoid& ellipsoid, const Ray& ray) const override {
        const Vec3& radii = ellipsoid.radii;
        const Vec3 direction = ray.direction.cwiseQuotient(radii);
        const auto hit =
            enterProfile({ray.origin.cwiseQuotient(radii), direction.normalized()}, ballProfile(1));
        if (!hit) {
            return {};
        }
        return RayHit{hit->distance / direction.norm(),
                      hit->normal.cwiseQuotient(radii).normalized()};
    }

    TriangleMesh mesh(const Ellipsoid& ellipsoid, int segments) const override {
        TriangleMesh ball = tessellate(ballProfile(1), segments);
        ball.scale(ellipsoid.radii);
        return ball;
    }

    void addColliders(const Ellipsoid& ellipsoid, ColliderList& list) const override {
        list.add(ellipsoid);
    }

    Silhouette silhouette(const Ellipsoid& ellipsoid) const override {
        return ellipsoidSilhouette(ellipsoid.radii);
    }

    double dragCoefficient() const override { return 0.47; }

    Stretch stretchability() const override { return Stretch::EachAxis; }

    void stretch(Ellipsoid& ellipsoid, const Vec3& by) const override {
        ellipsoid.radii.array() *= by.array();
    }
};

} // namespace

const ShapeDescription<Ellipsoid>& describeShape(Tag<Ellipsoid> /*type*/) {
    static const EllipsoidDescription description;
    return description;
}

} // namespace polhode
