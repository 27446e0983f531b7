#include "physics/geometry/bowl_surface.h"
#include "physics/shapes/shape_description.h"

namespace polhode {

namespace {

/// A bowl's hollow is searched in this many steps; only a graze shorter than one can be missed.
constexpr int hollowSteps = 128;

/// Enough halvings to bring one such step down to rounding.
constexpr int hollowHalvings = 50;

bool isDrawn(const Bowl& bowl) {
    return bowl.profile == BowlProfile::Drawn;
}

bool hasNamedProfile(const Bowl& bowl) {
    return !isDrawn(bowl);
}

Row<Bowl> namedProfileRow() {
    Row<Bowl> row(Kind::Integer, "profile", "Profile",
                  "A named profile, which is the kind of curve from the centre to the rim.");
    row.through(
        [](const Bowl& bowl) {
            return isDrawn(bowl) ? Value() : Value(static_cast<std::int64_t>(bowl.profile));
        },
        [](Bowl& bowl, const Value& value) {
            bowl.profile = static_cast<BowlProfile>(std::get<std::int64_t>(value));
            bowl.points.clear();
        });
    row.property = asChoice(row.property, {"parabolic", "spherical"});
    return row;
}

Row<Bowl> drawnProfileRow() {
    return Row<Bowl>(Kind::Pairs, "profile", "Profile",
                     "A drawn profile, which is a smooth curve through points (r, z) from the "
                     "centre outward.")
        .through([](const Bowl& bowl) { return isDrawn(bowl) ? Value(bowl.points) : Value(); },
                 [](Bowl& bowl, const Value& value) {
                     bowl.profile = isGiven(value) ? BowlProfile::Drawn : BowlProfile::Parabolic;
                     bowl.points = Holding<std::optional<std::vector<Vec2>>>::from(value).value_or(
                         std::vector<Vec2>());
                 })
        .measures(Dimension::Length);
}

const Table& bowlExitTable() {
    static const Table table = tableOf<BowlExit>({
        field<&BowlExit::azimuth>("azimuth", "Azimuth",
                                  "The direction of the gap's middle, measured from +x towards +y.")
            .measures(Dimension::Angle),
        field<&BowlExit::width>("width", "Width", "The angle that the gap spans.")
            .measures(Dimension::Angle, {0, 2 * pi}),
    });
    return table;
}

std::optional<RayHit> enterHollow(const Ray& ray, const Bowl& bowl, const BowlSurface& surface) {
    const Vec3 margin = Vec3::Constant(surface.radius() / hollowSteps);
    const Bounds bounds = boundsOf(bowl);
    const auto passage = passThrough(ray, Bounds(bounds.min() - margin, bounds.max() + margin));
    if (!passage || passage->exit < 0) {
        return {};
    }
    // Beyond the rim the surface is taken as level, and a crossing there is passed over.
    const auto isAbove = [&](double distance) {
        const Vec2 point = meridianOf(ray.at(distance));
        return point.y() >= surface.height(std::min(point.x(), surface.radius()));
    };
    const double start = std::max(0.0, passage->entry.distance);
    const double step = (passage->exit - start) / hollowSteps;
    bool above = isAbove(start);
    for (int i = 0; i < hollowSteps; ++i) {
        double before = start + i * step;
        double after = start + (i + 1) * step;
        const bool wasAbove = std::exchange(above, isAbove(after));
        if (!wasAbove || above) {
            continue;
        }
        for (int halving = 0; halving < hollowHalvings; ++halving) {
            const double middle = (before + after) / 2;
            (isAbove(middle) ? before : after) = middle;
        }
        const Vec3 point = ray.at(before);
        if (const double r = point.head<2>().norm(); r <= surface.radius()) {
            return RayHit{before, turnedToward(surface.at(r).normal, point)};
        }
    }
    return {};
}

/// The azimuths at which the exits begin and end, in order from -pi to pi.
std::vector<double> sidesOfExits(const Bowl& bowl) {
    std::vector<double> sides;
    for (const BowlExit& exit : bowl.exits) {
        sides.push_back(std::remainder(exit.azimuth - exit.width / 2, 2 * pi));
        sides.push_back(std::remainder(exit.azimuth + exit.width / 2, 2 * pi));
    }
    std::ranges::sort(sides);
    return sides;
}

/// The upright edge of the wall, at the side of an exit.
void addPost(const Vec2& foot, const Vec2& top, double azimuth, ColliderList& list) {
    const Vec3 outward = foot.x() * Vec3(math::cos(azimuth), math::sin(azimuth), 0);
    list.add(Polytope{{outward + Vec3(0, 0, foot.y()), outward + Vec3(0, 0, top.y())}});
}

class BowlDescription final : public ShapeDescription<Bowl> {
public:
    std::string_view word() const override { return "bowl"; }

    Rows<Bowl> rows() const override {
        using enum Dimension;
        return {
            namedProfileRow(),
            drawnProfileRow().atMost(mostOutlinePoints),
            field<&Bowl::radius>("radius", "Radius",
                                 "With a parabolic or spherical profile, this is the distance from "
                                 "the axis to the rim.")
                .measures(Length, positive)
                .required()
                .when(hasNamedProfile),
            field<&Bowl::depth>(
                "depth", "Depth",
                "With a parabolic or spherical profile, this is the rim's height above the centre.")
                .measures(Length, notNegative)
                .required()
                .when(hasNamedProfile),
            field<&Bowl::radius>("radius", "Radius",
                                 "With a drawn profile, this is the radius of the rim; 0 ends the "
                                 "bowl at the last point.")
                .measures(Length, notNegative)
                .when(isDrawn),
            field<&Bowl::depth>(
                "depth", "Depth",
                "With a drawn profile, this is not used, since the points set the depth.")
                .measures(Length, notNegative)
                .when(isDrawn),
            field<&Bowl::wall>("wall", "Wall", "The height of an upright wall on the rim.")
                .measures(Length, notNegative),
            nested<&Bowl::exits>("exits", "Exit", bowlExitTable, "Gaps in the wall.")
                .atMost(mostBowlExits),
        };
    }

    void check(const Bowl& bowl) const override {
        requireOf(bowl.profile != BowlProfile::Spherical || bowl.depth <= bowl.radius, "depth",
                  "a spherical bowl cannot be deeper than its radius");
        if (isDrawn(bowl)) {
            const auto r = [](const Vec2& point) { return point.x(); };
            requireOf(bowl.points.size() >= 2, "profile", "needs at least two points");
            requireOf(r(bowl.points.front()) >= 0, "profile", "r cannot be negative");
            requireOf(std::ranges::adjacent_find(bowl.points, std::greater_equal(), r) ==
                          bowl.points.end(),
                      "profile", "r must rise from each point to the next");
        }
    }

    MassProperties unitMass(const Bowl& /*bowl*/) const override { return {}; }

    bool isMassless() const override { return true; }

    bool canBePart() const override { return false; }

    double reach(const Bowl& bowl, const Vec3& direction) const override {
        const BowlSurface surface(bowl);
        const double highest =
            std::max(surface.rimHeight() + bowl.wall,
                     farthestOf(bowl.points, [](const Vec2& p) { return p.y(); }));
        return surface.radius() * direction.head<2>().norm() +
               std::max(0.0, highest * direction.z());
    }

    std::optional<RayHit> enter(const Bowl& bowl, const Ray& ray) const override {
        const BowlSurface surface(bowl);
        const Vec2 base(surface.radius(), 0);
        const Vec2 rim(surface.radius(), surface.rimHeight());
        const Vec2 crest = rim + Vec2(0, bowl.wall);
        std::optional<RayHit> nearest = enterProfile(ray, {{{0, 0}, base, {}}, {base, rim, {}}});
        keepNearer(nearest, enterHollow(ray, bowl, surface));
        for (const ProfileEdge& side : {ProfileEdge{rim, crest, {}}, ProfileEdge{crest, rim, {}}}) {
            if (const std::optional<RayHit> hit = enterProfile(ray, {side})) {
                const Vec3 point = ray.at(hit->distance);
                if (hasWallAt(bowl, math::atan2(point.y(), point.x()))) {
                    keepNearer(nearest, hit);
                }
            }
        }
        return nearest;
    }

    TriangleMesh mesh(const Bowl& bowl, int segments) const override {
        const BowlSurface surface(bowl);
        const double radius = surface.radius();
        Profile outside{{{0, 0}, {radius, 0}, {}}};
        if (surface.rimHeight() > 0) {
            outside.push_back({{radius, 0}, {radius, surface.rimHeight()}, {}});
        }
        std::vector<Parallel> rings = ringsOf(outside, segments);
        // Rings crowd towards the rim, where a deep bowl is steep.
        const int steps = std::max(2, segments / (bowl.profile == BowlProfile::Drawn ? 2 : 4));
        rings.push_back({{radius, surface.rimHeight()}, surface.at(radius).normal});
        for (int i = steps - 1; i >= 0; --i) {
            const BowlSurface::Foot foot = surface.at(radius * math::sin(pi / 2 * i / steps));
            rings.push_back({foot.point, foot.normal});
        }
        TriangleMesh dish = revolve(rings, segments);
        dish.append(tessellateWall(bowl, segments));
        return dish;
    }

    void addColliders(const Bowl& bowl, ColliderList& list) const override {
        const auto surface = std::make_shared<const BowlSurface>(bowl);
        const BowlSurface::Foot rim = surface->at(surface->radius());
        list.add(BowlFloor{surface});
        if (rim.point.y() > 0) {
            list.add(Skirt{frustumOf({rim.point.x(), 0}, rim.point), Skirt::End::Disc});
        }
        const Vec2 up = Vec2::UnitY();
        const Lip lip{rim.point, 0, 2 * pi, {Vec2(rim.normal.y(), -rim.normal.x()), up}};
        if (bowl.wall <= 0) {
            list.addLips(lip);
            return;
        }
        const Vec2 top = rim.point + bowl.wall * up;
        list.add(Band{top, rim.point, bowl.exits});
        list.add(Skirt{.solid = frustumOf(rim.point, top), .exits = bowl.exits});
        const std::vector<double> ends = sidesOfExits(bowl);
        if (ends.empty()) {
            list.addLips({top, 0, 2 * pi, {up, up}});
        }
        for (std::size_t i = 0; i < ends.size(); ++i) {
            const double to = i + 1 < ends.size() ? ends[i + 1] : ends[0] + 2 * pi;
            if (hasWallAt(bowl, (ends[i] + to) / 2)) {
                list.addLips({top, ends[i], to, {up, up}});
                addPost(rim.point, top, ends[i], list);
                addPost(rim.point, top, to, list);
            } else {
                list.addLips({rim.point, ends[i], to, lip.approaches});
            }
        }
    }

    Silhouette silhouette(const Bowl& /*bowl*/) const override { return {}; }

    Stretch stretchability() const override { return Stretch::RadiusAndHeight; }

    void stretch(Bowl& bowl, const Vec3& by) const override {
        stretchOutline(bowl.points, by);
        bowl.radius *= by.x();
        bowl.depth *= by.z();
        bowl.wall *= by.z();
    }
};

} // namespace

const ShapeDescription<Bowl>& describeShape(Tag<Bowl> /*type*/) {
    static const BowlDescription description;
    return description;
}

TriangleMesh tessellateWall(const Bowl& bowl, int segments) {
    const BowlSurface surface(bowl);
    const Vec2 foot(surface.radius(), surface.rimHeight());
    const Vec2 crest = foot + Vec2(0, bowl.wall);
    const std::vector<Parallel> rings = ringsOf({{foot, crest, {}}, {crest, foot, {}}}, segments);

    std::vector<double> cuts = sidesOfExits(bowl);
    cuts.insert(cuts.begin(), -pi);
    cuts.push_back(pi);
    TriangleMesh mesh;
    for (std::size_t i = 1; i < cuts.size(); ++i) {
        if (cuts[i] > cuts[i - 1] && hasWallAt(bowl, (cuts[i - 1] + cuts[i]) / 2)) {
            mesh.append(revolve(rings, segments, cuts[i - 1], cuts[i]));
        }
    }
    return mesh;
}

} // namespace polhode
