#include "physics/geometry/contact/shape_colliders.h"

#include "physics/core/error.h"
#include "physics/core/limits.h"
#include "physics/geometry/hull.h"
#include "physics/geometry/mesh_data.h"
#include "physics/geometry/polygon.h"
#include "physics/geometry/prism.h"
#include "physics/geometry/profile.h"

#include <fmt/format.h>

#include <algorithm>

namespace polhode {
namespace {

constexpr int lipArcsInTurn = 24;

/// A hollow lathe's surfaces count as this thick, as a share of its size, against tunnelling.
constexpr double hollowThicknessShare = 0.02;

/// Positive where a profile turns left, which is a convex corner.
double turnBetween(const Vec2& before, const Vec2& after) {
    return before.x() * after.y() - before.y() * after.x();
}

Revolved frustumOf(const Vec2& lower, const Vec2& upper) {
    return Revolved({{lower.y(), lower.x()}, {upper.y(), upper.x()}});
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

class ColliderList {
public:
    ColliderList(MeshContact meshes, std::size_t room) : meshes_(meshes), room_(room) {}

    std::vector<Collider> take() { return std::move(colliders_); }

    void operator()(const Sphere& s) { add(Revolved({{0, 0, s.radius}})); }
    void operator()(const Ellipsoid& s) { add(s); }
    void operator()(const Box& s) { add(boxPolytope(s.size)); }
    void operator()(const Cylinder& s) {
        add(frustumOf({s.radius, -s.height / 2}, {s.radius, s.height / 2}));
    }
    void operator()(const Cone& s) { add(frustumOf({s.radius, 0}, {0, s.height})); }
    void operator()(const Plane& s) { add(s); }
    void operator()(const Segment& s) { add(Polytope{{s.from, s.to}}); }
    void operator()(const Hull& s) { add(*sharedHull(s.points)); }

    void operator()(const Capsule& s) {
        add(s.height > 0 ? Revolved({{-s.height / 2, 0, s.radius}, {s.height / 2, 0, s.radius}})
                         : Revolved({{0, 0, s.radius}}));
    }

    void operator()(const Prism& s) {
        for (Polytope& part : convexParts(s)) {
            add(std::move(part));
        }
    }

    void operator()(const Compound& s) {
        const Transform outer = placement_;
        for (const CompoundPart& part : s.parts) {
            placement_ = outer * Transform::of(part.pose);
            std::visit(*this, part.shape);
        }
        placement_ = outer;
    }

    void operator()(const Mesh& s) {
        if (!s.data) {
            return;
        }
        if (meshes_ == MeshContact::Hull) {
            Polytope hull = s.data->hull;
            std::ranges::for_each(hull.vertices, [&](Vec3& vertex) { vertex *= s.scale; });
            std::ranges::for_each(hull.faces,
                                  [&](Polytope::Face& face) { face.offset *= s.scale; });
            add(std::move(hull));
            return;
        }
        const auto vertex = [&](int i) -> Vec3 { return s.scale * s.data->vertices[i]; };
        for (const auto& [i, j, k] : s.data->triangles) {
            add(trianglePolytope(vertex(i), vertex(j), vertex(k)));
        }
    }

    void operator()(const Lathe& s) {
        const Profile profile = straightProfile(s.profile);
        if (std::ranges::all_of(profile,
                                [](const ProfileEdge& e) { return e.to.y() >= e.from.y(); })) {
            addStack(profile);
        } else {
            addHollow(profile);
        }
    }

    void operator()(const Bowl& s) {
        const auto surface = std::make_shared<const BowlSurface>(s);
        const BowlSurface::Foot rim = surface->at(surface->radius());
        add(BowlFloor{surface});
        if (rim.point.y() > 0) {
            add(Skirt{frustumOf({rim.point.x(), 0}, rim.point), true});
        }
        const Vec2 up = Vec2::UnitY();
        const Lip lip{rim.point, 0, 2 * pi, {Vec2(rim.normal.y(), -rim.normal.x()), up}};
        if (s.wall <= 0) {
            addLips(lip);
            return;
        }
        const Vec2 top = rim.point + s.wall * up;
        add(Band{top, rim.point, s.exits});
        add(Skirt{frustumOf(rim.point, top), false, s.exits});
        std::vector<double> ends;
        for (const BowlExit& exit : s.exits) {
            ends.push_back(std::remainder(exit.azimuth - exit.width / 2, 2 * pi));
            ends.push_back(std::remainder(exit.azimuth + exit.width / 2, 2 * pi));
        }
        std::ranges::sort(ends);
        if (ends.empty()) {
            addLips({top, 0, 2 * pi, {up, up}});
        }
        for (std::size_t i = 0; i < ends.size(); ++i) {
            const double to = i + 1 < ends.size() ? ends[i + 1] : ends[0] + 2 * pi;
            if (hasWallAt(s, (ends[i] + to) / 2)) {
                addLips({top, ends[i], to, {up, up}});
                addPost(rim.point, top, ends[i]);
                addPost(rim.point, top, to);
            } else {
                addLips({rim.point, ends[i], to, lip.approaches});
            }
        }
    }

private:
    Collider& add(Collider::Geometry geometry) {
        if (colliders_.size() == room_) {
            throw InputError("", fmt::format("a scene may collide by {} convex pieces and "
                                             "triangles at most; give this body a simpler collider",
                                             mostPiecesInScene));
        }
        return colliders_.emplace_back(makeCollider(std::move(geometry), placement_));
    }

    void addLips(const Lip& whole) {
        const double span = whole.to - whole.from;
        const int count = static_cast<int>(std::ceil(span / (2 * pi) * lipArcsInTurn));
        for (int i = 0; i < count; ++i) {
            add(Lip{whole.corner, whole.from + span * i / count,
                    whole.from + span * (i + 1) / count, whole.approaches});
        }
    }

    void addPost(const Vec2& foot, const Vec2& top, double azimuth) {
        const Vec3 outward = foot.x() * Vec3(std::cos(azimuth), std::sin(azimuth), 0);
        add(Polytope{{outward + Vec3(0, 0, foot.y()), outward + Vec3(0, 0, top.y())}});
    }

    /// A profile that never falls is a stack of convex solids, cut at each waist and step.
    void addStack(const Profile& profile) {
        std::vector<Ring> rings;
        const auto finish = [&] {
            if (std::ranges::any_of(rings, [](const Ring& ring) { return ring.radius > 0; })) {
                add(Revolved(rings));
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

    void addHollow(const Profile& profile) {
        const std::size_t first = colliders_.size();
        add(hullOf(profile)).standsIn = true;
        const double size = colliders_.back().size;
        for (std::size_t i = 0; i < profile.size(); ++i) {
            const ProfileEdge& edge = profile[i];
            const Vec2 span = edge.to - edge.from;
            if (span.y() > 0) {
                add(Skirt{frustumOf(edge.from, edge.to)});
            } else {
                add(Band{edge.from, edge.to});
            }
            const Vec2 next = i + 1 < profile.size() ? Vec2(profile[i + 1].to - edge.to) : span;
            if (edge.to.x() > 0 && turnBetween(span, next) > 0) {
                addLips({edge.to, 0, 2 * pi, {span.normalized(), -next.normalized()}});
            }
        }
        for (std::size_t i = first; i < colliders_.size(); ++i) {
            colliders_[i].gauge = 2 * size;
            colliders_[i].halfThickness =
                std::max(colliders_[i].halfThickness, hollowThicknessShare * size);
        }
    }

    MeshContact meshes_;
    std::size_t room_;
    Transform placement_;
    std::vector<Collider> colliders_;
};

} // namespace

std::vector<Collider> collidersOf(const Shape& shape, MeshContact meshes, std::size_t taken) {
    ColliderList list(meshes, mostPiecesInScene - taken);
    std::visit(list, shape);
    return list.take();
}

} // namespace polhode
