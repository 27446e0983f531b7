#include "physics/geometry/polygon.h"
#include "physics/shapes/shape_description.h"

namespace polhode {

namespace {

/// A wall counts as no thinner than this share of the lathe's size, so that steps stay finite.
constexpr double thinnestWallShare = 1e-3;

/// Positive where a profile turns left, which is a convex corner.
double turnBetween(const Vec2& before, const Vec2& after) {
    return before.x() * after.y() - before.y() * after.x();
}

/// A profile that never falls is a stack of convex solids, cut at each waist and step.
void addStack(const Profile& profile, ColliderList& list) {
    std::vector<Ring> rings;
    const auto finish = [&] {
        if (std::ranges::any_of(rings, [](const Ring& ring) { return ring.radius > 0; })) {
            list.add(Revolved(rings));
        }
        rings.clear();
    };
    Vec2 heading = Vec2::UnitX();
    for (const ProfileEdge& edge : profile) {
        const Vec2 span = edge.to - edge.from;
        if (span.y() == 0 || turnBetween(heading, span) < 0) {
            finish();
        }
        if (span.y() > 0) {
            if (rings.empty()) {
                rings.push_back({edge.from.y(), edge.from.x()});
            }
            rings.push_back({edge.to.y(), edge.to.x()});
        }
        heading = span;
    }
    finish();
}

/// The least distance through the solid, square to an edge, from three points of that edge.
double wallBehind(const ProfileEdge& edge, const Profile& profile) {
    const Vec2 inward = -edge.normalAt(edge.from);
    double thinnest = infinity;
    for (const double share : {0.25, 0.5, 0.75}) {
        const Vec2 start = edge.from + share * (edge.to - edge.from);
        thinnest = inward.x() < 0 ? std::min(thinnest, 2 * start.x() / -inward.x()) : thinnest;
        for (const ProfileEdge& other : profile) {
            const Vec2 span = other.to - other.from;
            const double crossing = turnBetween(inward, span);
            const double along = turnBetween(other.from - start, inward) / crossing;
            const double distance = turnBetween(other.from - start, span) / crossing;
            if (crossing > 0 && along >= 0 && along <= 1 && distance >= 0) {
                thinnest = std::min(thinnest, distance);
            }
        }
    }
    return thinnest;
}

/// Any other is its true surface. Each convex run of rising edges is a skirt, each other edge is a
/// band, and each convex corner is a lip.
void addHollow(const Profile& profile, ColliderList& list) {
    const double size = farthestOf(
        profile, [&](const ProfileEdge& edge) { return (edge.to - profile.front().from).norm(); });
    const auto spanOf = [&](std::size_t i) -> Vec2 { return profile[i].to - profile[i].from; };
    const auto isConvexBefore = [&](std::size_t i) {
        return i == 0 || i == profile.size() || turnBetween(spanOf(i - 1), spanOf(i)) > 0;
    };
    const auto endBefore = [&](std::size_t i) {
        return isConvexBefore(i) ? Skirt::End::Rim : Skirt::End::Nothing;
    };
    const auto rises = [&](std::size_t i) { return i < profile.size() && spanOf(i).y() > 0; };
    std::vector<double> walls;
    for (const ProfileEdge& edge : profile) {
        walls.push_back(std::clamp(wallBehind(edge, profile), thinnestWallShare * size, size));
    }
    for (std::size_t first = 0, end = 1; first < profile.size(); first = end++) {
        while (rises(first) && rises(end) && turnBetween(spanOf(end - 1), spanOf(end)) >= 0) {
            ++end;
        }
        const double wall = std::ranges::min(std::span(walls).subspan(first, end - first));
        const ProfileEdge& edge = profile[first];
        if (rises(first)) {
            std::vector<Ring> rings{{edge.from.y(), edge.from.x()}};
            for (std::size_t i = first; i < end; ++i) {
                rings.push_back({profile[i].to.y(), profile[i].to.x()});
            }
            list.add(Skirt{Revolved(std::move(rings)), endBefore(first), endBefore(end), {}, wall});
        } else {
            list.add(Band{edge.from, edge.to});
        }
        list.colliders.back().halfThickness = wall / 2;
    }
    for (std::size_t i = 1; i < profile.size(); ++i) {
        if (profile[i].from.x() > 0 && isConvexBefore(i)) {
            const std::array<Vec2, 2> approaches{spanOf(i - 1).normalized(),
                                                 -spanOf(i).normalized()};
            list.addLips({profile[i].from, 0, 2 * pi, approaches, true},
                         std::min(walls[i - 1], walls[i]) / 2);
        }
    }
}

class LatheDescription final : public RevolvedDescription<Lathe> {
public:
    std::string_view word() const override { return "lathe"; }

    Rows<Lathe> rows() const override {
        return {sizeRow<&Lathe::profile>("profile", "Profile",
                                         "The points (r, z) of the outline that is turned about z. "
                                         "They start and end on the axis.",
                                         {})
                    .atMost(mostOutlinePoints)};
    }

    void check(const Lathe& lathe) const override {
        requireOf(lathe.profile.size() >= 3, "profile", "needs at least three points");
        requireOf(lathe.profile.front().x() == 0 && lathe.profile.back().x() == 0, "profile",
                  "must start and end on the axis, at r = 0");
        requireOf(std::ranges::all_of(lathe.profile, [](const Vec2& p) { return p.x() >= 0; }),
                  "profile", "r cannot be negative");
        requireBuilds("profile", [&] { checkOutline(lathe.profile); });
    }

    Profile profile(const Lathe& lathe) const override { return straightProfile(lathe.profile); }

    void addColliders(const Lathe& lathe, ColliderList& list) const override {
        const Profile edges = profile(lathe);
        if (std::ranges::all_of(edges,
                                [](const ProfileEdge& e) { return e.to.y() >= e.from.y(); })) {
            addStack(edges, list);
        } else {
            addHollow(edges, list);
        }
    }

    Silhouette silhouette(const Lathe& lathe) const override {
        Silhouette outline = bandedSilhouette(lathe.profile);
        Polygon filled = lathe.profile;
        for (const Vec2& point : lathe.profile) {
            filled.emplace_back(0, point.y());
        }
        outline.envelope = std::make_shared<Silhouette>(bandedSilhouette(convexOutline(filled)));
        return outline;
    }

    void stretch(Lathe& lathe, const Vec3& by) const override { stretchOutline(lathe.profile, by); }
};

} // namespace

const ShapeDescription<Lathe>& describeShape(Tag<Lathe> /*type*/) {
    static const LatheDescription description;
    return description;
}

} // namespace polhode
