#include "physics/shapes/shape_description.h"

namespace polhode {

namespace {

class CapsuleDescription final : public RevolvedDescription<Capsule> {
public:
    std::string_view word() const override { return "capsule"; }

    Rows<Capsule> rows() const override {
        return {sizeRow<&Capsule::radius>("radius", "Radius",
                                          "The radius of the side and of both caps."),
                sizeRow<&Capsule::height>("height", "Height",
                                          "The length of the straight part, between the caps.",
                                          notNegative)};
    }

    Profile profile(const Capsule& capsule) const override {
        const double r = capsule.radius;
        const double h = capsule.height / 2;
        Profile edges{{{0, -h - r}, {r, -h}, -h}, {{r, -h}, {r, h}, {}}, {{r, h}, {0, h + r}, h}};
        std::erase_if(edges, [](const ProfileEdge& edge) { return edge.from == edge.to; });
        return edges;
    }

    void addColliders(const Capsule& capsule, ColliderList& list) const override {
        const auto [radius, height] = capsule;
        list.add(height > 0 ? Revolved({{-height / 2, 0, radius}, {height / 2, 0, radius}})
                            : Revolved({{0, 0, radius}}));
    }

    Silhouette silhouette(const Capsule& capsule) const override {
        Silhouette outline = ellipsoidSilhouette(Vec3::Constant(capsule.radius));
        outline.side = 2 * capsule.radius * capsule.height;
        return outline;
    }

    double dragCoefficient() const override { return 0.6; }

    /// Along z it is the whole length that stretches, and the caps may take over most of the rest.
    void stretch(Capsule& capsule, const Vec3& by) const override {
        constexpr double leastStraightShare = 0.02;
        const double length = by.z() * (capsule.height + 2 * capsule.radius);
        capsule.radius *= by.x();
        capsule.height =
            std::max(length - 2 * capsule.radius, leastStraightShare * by.z() * capsule.height);
    }
};

} // namespace

const ShapeDescription<Capsule>& describeShape(Tag<Capsule> /*type*/) {
    static const CapsuleDescription description;
    return description;
}

} // namespace polhode
