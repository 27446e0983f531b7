#include "physics/geometry/hull.h"

#include "physics/shapes/shape_description.h"

namespace polhode {

namespace {

class HullDescription final : public ShapeDescription<Hull> {
public:
    std::string_view word() const override { return "hull"; }

    Rows<Hull> rows() const override {
        return {sizeRow<&Hull::points>("points", "Points",
                                       "The points that the convex shape is wrapped around.", {})
                    .atMost(mostHullPoints)};
    }

    void check(const Hull& hull) const override {
        requireOf(hull.points.size() >= 4, "points", "needs at least four points");
        requireBuilds("points", [&] { sharedHull(hull.points); });
    }

    MassProperties unitMass(const Hull& hull) const override {
        return unitMassProperties(*sharedHull(hull.points));
    }

    double reach(const Hull& hull, const Vec3& direction) const override {
        return farthestOf(hull.points, [&](const Vec3& p) { return p.dot(direction); });
    }

    std::optional<RayHit> enter(const Hull& hull, const Ray& ray) const override {
        return enterPolytope(ray, *sharedHull(hull.points));
    }

    TriangleMesh mesh(const Hull& hull, int /*segments*/) const override {
        return tessellate(*sharedHull(hull.points));
    }

    bool isCurved() const override { return false; }

    void addColliders(const Hull& hull, ColliderList& list) const override {
        list.add(*sharedHull(hull.points));
    }

    Silhouette silhouette(const Hull& hull) const override {
        return polytopeSilhouette(*sharedHull(hull.points));
    }

    Stretch stretchability() const override { return Stretch::EachAxis; }

    void stretch(Hull& hull, const Vec3& by) const override {
        for (Vec3& point : hull.points) {
            point.array() *= by.array();
        }
    }
};

} // namespace

const ShapeDescription<Hull>& describeShape(Tag<Hull> /*type*/) {
    static const HullDescription description;
    return description;
}

} // namespace polhode
