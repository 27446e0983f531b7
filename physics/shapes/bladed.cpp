#include "physics/geometry/blade_plan.h"
#include "physics/shapes/shape_description.h"

#include <fmt/format.h>

namespace polhode {

namespace {

/// The hole stays within this share of the roots' radius, and so clear of the rim's flat sides.
constexpr double widestBoreShare = 0.99;
/// How far (in blades) a hook may reach out of its own arc.
constexpr double farthestHook = 0.5;

/// A prism's (x, z) face, laid flat as (x, y) and turned to one of the blades.
Pose sectorPose(const Bladed& shape, int blade) {
    return {Vec3::Zero(), turnAbout(Vec3::UnitZ(), 2 * pi * blade / shape.blades) *
                              turnAbout(Vec3::UnitX(), -pi / 2)};
}

/// One for each blade. They are all alike, so the solid is exactly as balanced as its plan.
Compound sectorsOf(const Bladed& shape) {
    const Prism sector{planOf(shape)->sector(0), shape.height};
    Compound sectors;
    for (int blade = 0; blade < shape.blades; ++blade) {
        sectors.parts.push_back({sector, sectorPose(shape, blade)});
    }
    return sectors;
}

/// Calls `visit` with the two lower corners of each upright face, from the left as seen from
/// outside.
template <class Visitor>
void forEachWall(const Bladed& shape, Visitor visit) {
    const auto plan = planOf(shape);
    const auto footOf = [&](const Polygon& ring, std::size_t i) {
        const Vec2& corner = ring[i % ring.size()];
        return Vec3(corner.x(), corner.y(), -shape.height / 2);
    };
    for (std::size_t i = 0; i < plan->rim.size(); ++i) {
        visit(footOf(plan->rim, i), footOf(plan->rim, i + 1));
    }
    for (std::size_t i = 0; i < plan->bore.size(); ++i) {
        visit(footOf(plan->bore, i + 1), footOf(plan->bore, i));
    }
}

class BladedDescription final : public ShapeDescription<Bladed> {
public:
    std::string_view word() const override { return "bladed"; }

    Rows<Bladed> rows() const override {
        constexpr Range bladeCounts{1, 64};
        return {
            field<&Bladed::blades>(
                "blades", "Blades",
                "The number of blades, which is how often the edge repeats round z.")
                .within(bladeCounts),
            sizeRow<&Bladed::radius>("radius", "Radius", "The radius at the tips of the blades.")
                .shownIn("mm"),
            sizeRow<&Bladed::depth>("depth", "Blade depth",
                                    "How far the roots of the blades lie inside their tips.",
                                    notNegative)
                .shownIn("mm"),
            sizeRow<&Bladed::height>("height", "Height", "Its thickness along z.").shownIn("mm"),
            field<&Bladed::bore>("bore", "Hole radius", "The radius of a hole through its middle.")
                .measures(Dimension::Length, notNegative)
                .shownIn("mm"),
            field<&Bladed::edge>("edge", "Edge",
                                 "The outline of one blade, as points in counter-clockwise order. "
                                 "A point's first number runs from 0 to 1 across the blade's arc. "
                                 "Its second runs from 0 at the root to 1 at the tip.")
                .atMost(mostOutlinePoints)
                .required()};
    }

    void check(const Bladed& shape) const override {
        requireOf(shape.depth < shape.radius, "depth", "must be less than the radius");
        requireOf(shape.bore < widestBoreShare * (shape.radius - shape.depth), "bore",
                  "the hole must stay inside the blades' roots");
        requireOf(!shape.edge.empty(), "edge", "needs at least one point");
        for (const Vec2& point : shape.edge) {
            requireOf(zeroToOne.contains(point.y()), "edge",
                      "a point's second number is 0 at the root, and at most 1 at the tip");
            requireOf(Range{-farthestHook, 1 + farthestHook}.contains(point.x()), "edge",
                      "a point's first number must lie between -0.5 and 1.5");
        }
        requireOf(rimCornersOf(shape) <= mostOutlinePoints, "edge",
                  fmt::format("gives all the blades more than {} corners", mostOutlinePoints));
        requireBuilds("edge", [&] {
            const auto plan = planOf(shape);
            checkOutline(plan->rim);
            convexPieces(plan->sector(0));
        });
    }

    MassProperties unitMass(const Bladed& shape) const override {
        const MassProperties sector =
            unitMassProperties(Prism{planOf(shape)->sector(0), shape.height});
        MassProperties sum;
        for (int blade = 0; blade < shape.blades; ++blade) {
            sum = sum + sector.placed(sectorPose(shape, blade));
        }
        return sum;
    }

    double reach(const Bladed& shape, const Vec3& direction) const override {
        return shape.height / 2 * std::abs(direction.z()) +
               farthestOf(planOf(shape)->rim,
                          [&](const Vec2& p) { return p.dot(direction.head<2>()); });
    }

    std::optional<RayHit> enter(const Bladed& shape, const Ray& ray) const override {
        const auto plan = planOf(shape);
        std::optional<RayHit> nearest;
        const auto pieces = convexPieces(plan->sector(0));
        for (int blade = 0; blade < shape.blades; ++blade) {
            const Eigen::Matrix2d turn = planeRotation(2 * pi * blade / shape.blades);
            const auto at = [&](const Vec2& p) {
                return (Vec3() << turn * p, std::copysign(shape.height / 2, -ray.direction.z()))
                    .finished();
            };
            for (const Polygon& piece : *pieces) {
                for (std::size_t i = 2; i < piece.size(); ++i) {
                    keepNearer(nearest, castRayAtTriangle(ray, at(piece[0]), at(piece[i - 1]),
                                                          at(piece[i])));
                }
            }
        }
        forEachWall(shape, [&](const Vec3& left, const Vec3& right) {
            keepNearer(nearest,
                       enterParallelogram(ray, left, right - left, shape.height * Vec3::UnitZ()));
        });
        return nearest;
    }

    /// Watertight, with no face inside, so that it can be printed.
    TriangleMesh mesh(const Bladed& shape, int /*segments*/) const override {
        const auto plan = planOf(shape);
        const auto triangles = triangulate(plan->sector(0));
        TriangleMesh surface;
        const Vec3 up(0, 0, shape.height);
        forEachWall(shape, [&](const Vec3& left, const Vec3& right) {
            addFlatFace(surface, std::array<Vec3, 4>{left, right, right + up, left + up},
                        (right - left).cross(up).normalized());
        });
        for (int blade = 0; blade < shape.blades; ++blade) {
            const Polygon sector = plan->sector(blade);
            const auto at = [&](std::size_t corner, double side) {
                return Vec3(sector[corner].x(), sector[corner].y(), side * shape.height / 2);
            };
            for (const auto& [a, b, c] : triangles) {
                addFlatFace(surface, std::array{at(a, 1), at(b, 1), at(c, 1)}, Vec3::UnitZ(),
                            Wired::No);
                addFlatFace(surface, std::array{at(c, -1), at(b, -1), at(a, -1)}, -Vec3::UnitZ(),
                            Wired::No);
            }
        }
        surface.projectTexture();
        return surface;
    }

    bool isCurved() const override { return false; }

    void addColliders(const Bladed& shape, ColliderList& list) const override {
        polhode::addColliders(sectorsOf(shape), list);
    }

    Silhouette silhouette(const Bladed& shape) const override {
        const Shape hull = Prism{convexOutline(planOf(shape)->rim), shape.height};
        Silhouette outline = silhouetteOf(hull);
        *std::ranges::max_element(outline.facets, {}, [](const Vec3& f) { return f.y(); }) =
            Vec3(0, unitMass(shape).mass / shape.height, 0);
        for (Vec3& facet : outline.facets) {
            facet = sectorPose(shape, 0).orientation * facet;
        }
        return outline;
    }

    Stretch stretchability() const override { return Stretch::RadiusAndHeight; }

    void stretch(Bladed& shape, const Vec3& by) const override {
        shape.radius *= by.x();
        shape.depth *= by.x();
        shape.bore *= by.x();
        shape.height *= by.z();
    }
};

} // namespace

const ShapeDescription<Bladed>& describeShape(Tag<Bladed> /*type*/) {
    static const BladedDescription description;
    return description;
}

} // namespace polhode
