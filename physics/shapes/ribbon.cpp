#include "physics/geometry/spline.h"
#include "physics/shapes/shape_description.h"

namespace polhode {

namespace {

/// Every contact looks along the whole curve.
constexpr std::size_t mostRibbonPoints = 100;
/// Closer than this (m), two points give no direction.
constexpr double leastRibbonChord = 1e-9;
/// A ray this nearly along y sees a ribbon edge on.
constexpr double edgeOnCosine = 0.999;

Vec3 onRibbon(const Vec2& point, double y = 0) {
    return {point.x(), y, point.y()};
}

/// Seen edge on it is a line, which a ray meets by passing within its own reach.
std::optional<RayHit> enterEdgeOn(const Spline& curve, const Ray& ray) {
    const double distance = -ray.origin.y() / ray.direction.y();
    const Vec3 point = ray.at(distance);
    const Spline::Foot foot = curve.nearest({point.x(), point.z()});
    const Vec3 offset = point - onRibbon(foot.point);
    if (distance < 0 || offset.norm() > ray.reach + ray.spread * distance) {
        return {};
    }
    return RayHit{distance, -ray.direction};
}

class RibbonDescription final : public ShapeDescription<Ribbon> {
public:
    std::string_view word() const override { return "ribbon"; }

    Rows<Ribbon> rows() const override {
        return {sizeRow<&Ribbon::points>(
                    "points", "Points", "The places (x, z) that its smooth curve runs through.", {})
                    .atMost(mostRibbonPoints),
                sizeRow<&Ribbon::depth>("depth", "Depth", "Its width along y.")};
    }

    void check(const Ribbon& ribbon) const override {
        requireOf(ribbon.points.size() >= 2, "points", "needs at least two points");
        const auto coincide = [](const Vec2& a, const Vec2& b) {
            return (a - b).norm() < leastRibbonChord;
        };
        requireOf(std::ranges::adjacent_find(ribbon.points, coincide) == ribbon.points.end(),
                  "points", "has the same point twice in a row");
    }

    MassProperties unitMass(const Ribbon& /*ribbon*/) const override { return {}; }
    bool isMassless() const override { return true; }
    bool canBePart() const override { return false; }

    double reach(const Ribbon& ribbon, const Vec3& direction) const override {
        const auto curve = splineThrough(ribbon.points);
        return ribbon.depth / 2 * std::abs(direction.y()) +
               farthestOf(curve->samples(), [&](const Spline::Foot& sample) {
                   return onRibbon(sample.point).dot(direction);
               });
    }

    std::optional<RayHit> enter(const Ribbon& ribbon, const Ray& ray) const override {
        const auto curve = splineThrough(ribbon.points);
        if (std::abs(ray.direction.y()) > edgeOnCosine) {
            return enterEdgeOn(*curve, ray);
        }
        const std::vector<Spline::Foot>& samples = curve->samples();
        const Vec3 width = ribbon.depth * Vec3::UnitY();
        std::optional<RayHit> hit;
        for (std::size_t i = 0; i + 1 < samples.size(); ++i) {
            const Vec3 corner = onRibbon(samples[i].point, -ribbon.depth / 2);
            const Vec3 chord = onRibbon(samples[i + 1].point - samples[i].point);
            keepNearer(hit, enterParallelogram(ray, corner, width, chord));
            keepNearer(hit, enterParallelogram(ray, corner, chord, width));
        }
        if (hit) {
            // From the chord to the curve's own tangent plane, unless the ray only grazes it.
            constexpr double leastClosing = 0.1;
            const Vec3 point = ray.at(hit->distance);
            const Spline::Foot foot = curve->nearest({point.x(), point.z()});
            const Vec3 normal =
                std::copysign(1.0, onRibbon(foot.normal).dot(hit->normal)) * onRibbon(foot.normal);
            if (const double closing = -normal.dot(ray.direction); closing > leastClosing) {
                hit = {std::max(0.0,
                                hit->distance + normal.dot(point - onRibbon(foot.point)) / closing),
                       normal};
            }
        }
        return hit;
    }

    TriangleMesh mesh(const Ribbon& ribbon, int /*segments*/) const override {
        const auto curve = splineThrough(ribbon.points);
        const std::vector<Spline::Foot>& samples = curve->samples();
        TriangleMesh surface;
        for (std::size_t i = 0; i + 1 < samples.size(); ++i) {
            const Vec2& a = samples[i].point;
            const Vec2& b = samples[i + 1].point;
            for (const double side : {-1.0, 1.0}) {
                const double y = side * ribbon.depth / 2;
                addFlatFace(
                    surface,
                    std::array{onRibbon(a, -y), onRibbon(a, y), onRibbon(b, y), onRibbon(b, -y)},
                    side * Vec3(b.y() - a.y(), 0, a.x() - b.x()).normalized());
            }
        }
        surface.projectTexture();
        return surface;
    }

    bool isCurved() const override { return false; } // its mesh has one fineness

    void addColliders(const Ribbon& ribbon, ColliderList& list) const override {
        list.add(Strip{splineThrough(ribbon.points), ribbon.depth});
        for (const Vec2& end : {ribbon.points.front(), ribbon.points.back()}) {
            list.add(Polytope{{onRibbon(end, -ribbon.depth / 2), onRibbon(end, ribbon.depth / 2)}});
        }
    }

    Silhouette silhouette(const Ribbon& /*ribbon*/) const override { return {}; }
    Stretch stretchability() const override { return Stretch::EachAxis; }
    void stretch(Ribbon& ribbon, const Vec3& by) const override {
        stretchOutline(ribbon.points, by);
        ribbon.depth *= by.y();
    }
};

} // namespace

const ShapeDescription<Ribbon>& describeShape(Tag<Ribbon> /*type*/) {
    static const RibbonDescription description;
    return description;
}

} // namespace polhode
