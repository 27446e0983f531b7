#include "physics/shapes/shape_description.h"

namespace polhode {

namespace {

class SegmentDescription final : public ShapeDescription<Segment> {
public:
    std::string_view word() const override { return "segment"; }

    Rows<Segment> rows() const override {
        return {sizeRow<&Segment::from>("from", "From", "One end, in the body's frame.", {}),
                sizeRow<&Segment::to>("to", "To", "The other end, in the body's frame.", {})};
    }

    void check(const Segment& segment) const override {
        requireOf(segment.from != segment.to, "to", "is the same as from");
    }

    MassProperties unitMass(const Segment& /*segment*/) const override { return {}; }

    bool isMassless() const override { return true; }

    double reach(const Segment& segment, const Vec3& direction) const override {
        return std::max(segment.from.dot(direction), segment.to.dot(direction));
    }

    /// It has no thickness, so a ray meets it by passing within its own reach.
    std::optional<RayHit> enter(const Segment& segment, const Ray& ray) const override {
        const Vec3 span = segment.to - segment.from;
        const Vec3 across = perpendicularPart(span, ray.direction);
        const double part = across.norm() > faceOverlap * span.norm()
                                ? across.dot(ray.origin - segment.from) / across.squaredNorm()
                                : static_cast<double>(span.dot(ray.direction) < 0);
        const Vec3 nearest = segment.from + std::clamp(part, 0.0, 1.0) * span;
        const double distance = (nearest - ray.origin).dot(ray.direction);
        const double width = ray.reach + ray.spread * distance;
        if (distance < 0 ||
            (nearest - ray.at(distance)).norm() > width + faceOverlap * span.norm()) {
            return {};
        }
        const Vec3 facing = perpendicularPart(-ray.direction, span.normalized());
        // A wide ray meets it early, and so before the surface that it lies on.
        return RayHit{std::max(0.0, distance - width),
                      facing.norm() > faceOverlap ? facing.normalized() : Vec3(-ray.direction)};
    }

    TriangleMesh mesh(const Segment& /*segment*/, int /*segments*/) const override { return {}; }

    void addColliders(const Segment& segment, ColliderList& list) const override {
        list.add(Polytope{{segment.from, segment.to}});
    }

    Silhouette silhouette(const Segment& /*segment*/) const override { return {}; }

    Stretch stretchability() const override { return Stretch::Evenly; }

    void stretch(Segment& segment, const Vec3& by) const override {
        segment.from *= by.x();
        segment.to *= by.x();
    }
};

} // namespace

const ShapeDescription<Segment>& describeShape(Tag<Segment> /*type*/) {
    static const SegmentDescription description;
    return description;
}

} // namespace polhode
