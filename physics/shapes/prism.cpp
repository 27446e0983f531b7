#include "physics/geometry/polygon.h"
#include "physics/shapes/shape_description.h"

namespace polhode {

namespace {

Polytope extruded(const Polygon& polygon, double depth) {
    Polytope solid;
    for (const double y : {-depth / 2, depth / 2}) {
        for (const Vec2& corner : polygon) {
            solid.vertices.emplace_back(corner.x(), y, corner.y());
        }
    }
    const int count = static_cast<int>(polygon.size());
    std::vector<int> front;
    std::vector<int> back;
    for (int i = 0; i < count; ++i) {
        front.push_back(i);
        back.push_back(2 * count - 1 - i);
    }
    solid.addFace(std::move(front));
    solid.addFace(std::move(back));
    for (int i = 0; i < count; ++i) {
        const int next = (i + 1) % count;
        solid.addFace({i, i + count, next + count, next});
    }
    return solid;
}

/// A few convex solids that fill a prism: one, if its outline is convex. Each has the face at -y
/// first, then the face at +y, then its sides.
std::vector<Polytope> convexParts(const Prism& prism) {
    const auto pieces = convexPieces(prism.outline);
    std::vector<Polytope> parts;
    for (const Polygon& piece : *pieces) {
        parts.push_back(extruded(piece, prism.depth));
    }
    return parts;
}

class PrismDescription final : public ShapeDescription<Prism> {
public:
    std::string_view word() const override { return "prism"; }

    Rows<Prism> rows() const override {
        return {
            sizeRow<&Prism::outline>("outline", "Outline", "The corners (x, z) of its face.", {})
                .atMost(mostOutlinePoints),
            sizeRow<&Prism::depth>("depth", "Depth", "Its thickness along y.")};
    }

    void check(const Prism& prism) const override {
        requireOf(prism.outline.size() >= 3, "outline", "needs at least three points");
        requireBuilds("outline", [&] { convexPieces(prism.outline); });
    }

    MassProperties unitMass(const Prism& prism) const override {
        MassProperties sum;
        for (const Polytope& part : convexParts(prism)) {
            sum = sum + unitMassProperties(part);
        }
        return sum;
    }

    double reach(const Prism& prism, const Vec3& direction) const override {
        const Vec3& d = direction;
        return prism.depth / 2 * std::abs(d.y()) + farthestOf(prism.outline, [&](const Vec2& p) {
                   return p.x() * d.x() + p.y() * d.z();
               });
    }

    std::optional<RayHit> enter(const Prism& prism, const Ray& ray) const override {
        const double facing = std::copysign(prism.depth / 2, -ray.direction.y());
        const auto at = [&](const Vec2& p) { return Vec3(p.x(), facing, p.y()); };
        std::optional<RayHit> nearest;
        const auto pieces = convexPieces(prism.outline);
        for (const Polygon& piece : *pieces) {
            for (std::size_t i = 2; i < piece.size(); ++i) {
                keepNearer(nearest,
                           castRayAtTriangle(ray, at(piece[0]), at(piece[i - 1]), at(piece[i])));
            }
        }
        const Polygon outline = tidyPolygon(prism.outline);
        for (std::size_t i = 0; i < outline.size(); ++i) {
            const Vec3 corner(outline[i].x(), -prism.depth / 2, outline[i].y());
            const Vec3 side = at(outline[(i + 1) % outline.size()]) - at(outline[i]);
            keepNearer(nearest, enterParallelogram(ray, corner, prism.depth * Vec3::UnitY(), side));
        }
        return nearest;
    }

    TriangleMesh mesh(const Prism& prism, int /*segments*/) const override {
        const auto at = [&](const Vec2& p, double side) {
            return Vec3(p.x(), side * prism.depth / 2, p.y());
        };
        TriangleMesh surface;
        const auto pieces = convexPieces(prism.outline);
        for (const Polygon& piece : *pieces) {
            std::vector<Vec3> front;
            std::vector<Vec3> back;
            for (std::size_t i = 0; i < piece.size(); ++i) {
                front.push_back(at(piece[i], -1));
                back.push_back(at(piece[piece.size() - 1 - i], 1));
            }
            addFlatFace(surface, front, -Vec3::UnitY(), Wired::No);
            addFlatFace(surface, back, Vec3::UnitY(), Wired::No);
        }
        const Polygon outline = tidyPolygon(prism.outline);
        for (std::size_t i = 0; i < outline.size(); ++i) {
            const Vec2& a = outline[i];
            const Vec2& b = outline[(i + 1) % outline.size()];
            addFlatFace(surface, std::array{at(a, -1), at(a, 1), at(b, 1), at(b, -1)},
                        Vec3(b.y() - a.y(), 0, a.x() - b.x()).normalized());
        }
        surface.projectTexture();
        return surface;
    }

    bool isCurved() const override { return false; }

    void addColliders(const Prism& prism, ColliderList& list) const override {
        for (Polytope& part : convexParts(prism)) {
            list.add(std::move(part));
        }
    }

    /// Seen across y a prism is as wide as its hull, and along y it shows its true face.
    Silhouette silhouette(const Prism& prism) const override {
        Silhouette outline =
            polytopeSilhouette(convexParts({convexOutline(prism.outline), prism.depth}).front());
        *std::ranges::max_element(outline.facets, {}, [](const Vec3& f) { return f.y(); }) =
            Vec3(0, std::abs(signedArea(prism.outline)), 0);
        return outline;
    }

    Stretch stretchability() const override { return Stretch::EachAxis; }

    void stretch(Prism& prism, const Vec3& by) const override {
        stretchOutline(prism.outline, by);
        prism.depth *= by.y();
    }
};

} // namespace

const ShapeDescription<Prism>& describeShape(Tag<Prism> /*type*/) {
    static const PrismDescription description;
    return description;
}

} // namespace polhode
