#include "physics/geometry/polygon.h"
#include "physics/shapes/shape_description.h"

namespace polhode {

namespace {

/// A hollow lathe's surfaces count as this thick, as a share of its size, against tunnelling.
constexpr double hollowThicknessShare = 0.02;

/// Positive where a profile turns left, which is a convex corner.
double turnBetween(const Vec2& before, const Vec2& after) {
    return before.x() * after.y() - before.y() * after.x();
}

/// The convex hull of a profile, turned.
Revolved hullOf(const Profile& profile) {
    std::vector<Vec2> points{profile.back().to};
    for (const ProfileEdge& edge : profile) {
        points.push_back(edge.from);
    }
    // The outline runs counter-clockwise from the axis, so its rising edges face outward.
    const Polygon outline = convexOutline(std::move(points));
    std::vector<Ring> rings;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2& from = outline[i];
        const Vec2& to = outline[(i + 1) % outline.size()];
        if (to.y() > from.y()) {
            if (rings.empty()) {
                rings.push_back({from.y(), from.x()});
            }
            rings.push_back({to.y(), to.x()});
        }
    }
    return Revolved(std::move(rings));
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

/// Any other is its true surface, band by band, with its hull for what is too large to enter it.
void addHollow(const Profile& profile, ColliderList& list) {
    const std::size_t first = list.colliders.size();
    list.add(hullOf(profile)).standsIn = true;
    const double size = list.colliders.back().size;
    for (std::size_t i = 0; i < profile.size(); ++i) {
        const ProfileEdge& edge = profile[i];
        const Vec2 span = edge.to - edge.from;
        if (span.y() > 0) {
            list.add(Skirt{frustumOf(edge.from, edge.to)});
        } else {
            list.add(Band{edge.from, edge.to});
        }
        const Vec2 next = i + 1 < profile.size() ? Vec2(profile[i + 1].to - edge.to) : span;
        if (edge.to.x() > 0 && turnBetween(span, next) > 0) {
            list.addLips({edge.to, 0, 2 * pi, {span.normalized(), -next.normalized()}});
        }
    }
    for (std::size_t i = first; i < list.colliders.size(); ++i) {
        list.colliders[i].gauge = 2 * size;
        list.colliders[i].halfThickness =
            std::max(list.colliders[i].halfThickness, hollowThicknessShare * size);
    }
}

class LatheDescription final : public RevolvedDescription<Lathe> {
public:
    std::string_view word() const override { return "lathe"; }

    Rows<Lathe> rows() const override {
        return {sizeRow<&Lathe::profile>("profile", "Profile",
                                         "Points (r, z) from the axis back to the axis.", {})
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
