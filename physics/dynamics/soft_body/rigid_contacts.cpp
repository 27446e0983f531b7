// A soft surface meets a convex solid at its nodes, along its edges (a box's edge, a wire) and
// inside its triangles (a corner, a small ball). A flat or hollow surface can only meet its nodes.
#include "physics/dynamics/soft_body/patch_view.h"
#include "physics/geometry/closest_points.h"
#include "physics/geometry/contact/collide.h"
#include "physics/geometry/contact/nearest.h"

namespace polhode {
namespace {

// As shares of half the thickness: how well an edge's nearest point is found, and how much nearer
// than its ends it must be to matter.
constexpr double edgeSearchShare = 1e-3;
constexpr double noticeableDipShare = 0.02;
constexpr int maxEdgeCuts = 16;

/// An edge is a contact once it is this much nearer than its ends, and touches at twice that. If it
/// touched as soon, it would begin in overlap, and pushing that out would pry a clamp open.
constexpr double edgeDipShare = 0.005;

/// A path that goes no deeper than this share of half the thickness only skims the solid.
constexpr double skimmingShare = 0.1;

/// A triangle's plane that cuts deeper than this share of a solid's size passes beside it.
constexpr double grazedSolidShare = 0.25;

enum class PatchFeature { Node, Edge, Triangle };

struct Dip {
    double share; ///< along the line
    Nearest nearest;
};

/// The point between two ends that is nearest to the solid, if it is neither end and may be within
/// `limit`. Distance is convex along a line, so the tangents at two points bound it from below.
std::optional<Dip> dipBetween(const Solid& solid, const Vec3& from, const Vec3& to, Dip low,
                              Dip high, double limit, double tolerance) {
    const Vec3 span = to - from;
    for (int cut = 0;; ++cut) {
        const double falling = low.nearest.normal.dot(span);
        const double rising = high.nearest.normal.dot(span);
        if (falling >= 0 || rising <= 0) {
            return std::nullopt;
        }
        const double width = high.share - low.share;
        const double along = std::clamp(
            (low.nearest.distance - high.nearest.distance + rising * width) / (rising - falling),
            0.0, width);
        const double bound = low.nearest.distance + falling * along;
        if (bound > limit) {
            return std::nullopt;
        }
        const double share = low.share + along;
        Dip middle{share, nearestOn(solid, from + share * span)};
        const double slope = middle.nearest.normal.dot(span);
        if (std::abs(slope) <= tolerance) {
            return middle;
        }
        if (middle.nearest.distance - bound <= tolerance || cut == maxEdgeCuts) {
            // The mix of the two normals that is square to the line.
            const Vec3 normal = rising * low.nearest.normal - falling * high.nearest.normal;
            return Dip{share, {middle.nearest.distance, normal.normalized()}};
        }
        (slope < 0 ? low : high) = middle;
    }
}

class PatchOnPiece {
public:
    PatchOnPiece(const PatchView& view, RigidProxy& rigid, double travel, double duration,
                 NodeContactList& list)
        : view_(view), patch_(*view.patch), rigid_(rigid), list_(list),
          radius_(view.body->model->radius), limit_(view.reach + travel), duration_(duration) {}

    void meetSurface(const Collider& piece) {
        for (int place = 0; place < patch_.ownCount; ++place) {
            collide(view_.body->model->nodeBall, {Mat3::Identity(), view_.position(place)}, piece,
                    rigid_.place, limit_ - radius_, manifold_);
            if (!manifold_.empty()) {
                addNode(place, {manifold_[0].gap + radius_, manifold_[0].normal});
            }
        }
    }

    void followBall(const Vec3& center, double radius) {
        ball_ = {rigid_.place.toLocal(center), radius, radius + radius_};
    }

    void meetSolid(const Solid& solid, bool withNodes) {
        const double size = view_.bounds.diagonal().norm() / 2;
        if (nearestOn(solid, view_.bounds.center()).distance > size + limit_) {
            return;
        }
        std::vector<Nearest>& nearest = list_.nearest;
        nearest.clear();
        for (int place = 0; place < std::ssize(patch_.nodes); ++place) {
            nearest.push_back(nearestOn(solid, view_.position(place)));
            if (withNodes && place < patch_.ownCount && nearest.back().distance <= limit_) {
                addNode(place, nearestAlongPath(solid, view_.position(place), view_.velocity(place),
                                                nearest.back()));
            }
        }
        for (int i = 0; i < std::ssize(patch_.edges); ++i) {
            meetEdge(solid, i, nearest);
        }
        for (int i = 0; i < std::ssize(patch_.triangles); ++i) {
            if (mayTouchInterior(patch_.triangles[i], nearest)) {
                meetTriangle(solid, i);
            }
        }
    }

private:
    /// A point that will only skim past an edge must not be stopped by the plane that faces it now.
    Nearest nearestAlongPath(const Solid& solid, const Vec3& from, const Vec3& velocity,
                             const Nearest& now) const {
        const Vec3 way =
            duration_ * (velocity - rigid_.body.velocity.at(from - rigid_.place.position));
        const double touching = std::min(now.distance, radius_);
        const double tolerance = edgeSearchShare * radius_;
        if (now.distance + now.normal.dot(way) >= touching - tolerance) {
            return now;
        }
        const Dip end{1, nearestOn(solid, from + way)};
        const Dip closest =
            dipBetween(solid, from, from + way, {0, now}, end, infinity, tolerance).value_or(end);
        if (closest.nearest.distance < (1 - skimmingShare) * radius_) {
            return now;
        }
        const Vec3& normal = closest.nearest.normal;
        return {std::max(closest.nearest.distance - closest.share * normal.dot(way), touching),
                normal};
    }

    void addNode(int place, const Nearest& nearest) {
        NodeContact contact;
        view_.share(contact, place, 1);
        add(contact, view_.position(place), nearest, PatchFeature::Node, place);
    }

    void meetEdge(const Solid& solid, int number, std::span<const Nearest> nearest) {
        const auto [a, b] = patch_.edges[number];
        const Vec3 from = view_.position(a);
        const Vec3 to = view_.position(b);
        const double ends = std::min(nearest[a].distance, nearest[b].distance);
        const double limit = std::min(limit_, ends - edgeDipShare * radius_);
        const auto dip = dipBetween(solid, from, to, {0, nearest[a]}, {1, nearest[b]}, limit,
                                    edgeSearchShare * radius_);
        if (dip && dip->nearest.distance <= limit) {
            NodeContact contact;
            view_.share(contact, a, 1 - dip->share);
            view_.share(contact, b, dip->share);
            const Vec3 point = from + dip->share * (to - from);
            const Vec3 velocity =
                (1 - dip->share) * view_.velocity(a) + dip->share * view_.velocity(b);
            Nearest thinner = nearestAlongPath(solid, point, velocity, dip->nearest);
            thinner.distance += 2 * edgeDipShare * radius_;
            add(contact, point, thinner, PatchFeature::Edge, number);
        }
    }

    /// Whether the tangent planes at its corners leave room for the solid to come nearer inside it.
    bool mayTouchInterior(const NodeTriple& corners, std::span<const Nearest> nearest) const {
        return std::ranges::all_of(corners, [&](int corner) {
            double fall = 0;
            for (const int other : corners) {
                fall = std::min(fall, nearest[corner].normal.dot(view_.position(other) -
                                                                 view_.position(corner)));
            }
            return fall < -noticeableDipShare * radius_ &&
                   nearest[corner].distance + fall <= limit_;
        });
    }

    void meetTriangle(const Solid& solid, int number) {
        const auto [a, b, c] = patch_.triangles[number];
        const Vec3 origin = view_.position(a);
        const Vec3 first = view_.position(b) - origin;
        const Vec3 second = view_.position(c) - origin;
        Vec3 up = first.cross(second).normalized();
        up *= (solid.centre - origin).dot(up) < 0 ? -1 : 1;
        Transform plane{Mat3(), origin};
        plane.rotation << first.normalized(), up.cross(first.normalized()), up;
        manifold_.clear();
        collideHollow(
            {solid.geometry, solid.place.within(plane), plane.toLocal(solid.centre), solid.size},
            Plane{}, limit_, manifold_);
        if (manifold_.clearance < -grazedSolidShare * solid.size) {
            return;
        }
        for (const ContactPoint& point : manifold_.points()) {
            const Vec3 foot = plane.toWorld({point.position.x(), point.position.y(), 0});
            // A corner of a thin solid can be behind the plane, and yet far from passing through.
            if (point.gap < -radius_ && nearestOn(solid, foot).distance > radius_ / 2) {
                continue;
            }
            if (const auto weights =
                    barycentricOfProjection(origin, origin + first, origin + second, foot)) {
                NodeContact contact;
                view_.share(contact, a, weights->x());
                view_.share(contact, b, weights->y());
                view_.share(contact, c, weights->z());
                add(contact, foot, {point.gap, -up}, PatchFeature::Triangle, number, point.feature);
            }
        }
    }

    void add(NodeContact& contact, const Vec3& point, const Nearest& nearest, PatchFeature feature,
             int number, Feature ofSolid = 0) {
        contact.rigid = &rigid_;
        contact.arm = point - nearest.distance * nearest.normal - rigid_.place.position;
        contact.normal = nearest.normal;
        contact.gap = nearest.distance - radius_;
        if (ball_ && feature != PatchFeature::Node) {
            contact.ball = ball_;
            contact.ball->reach -= feature == PatchFeature::Edge ? 2 * edgeDipShare * radius_ : 0;
        }
        list_.add(contact, {static_cast<int>(feature), number, ofSolid});
    }

    const PatchView& view_;
    const Patch& patch_;
    RigidProxy& rigid_;
    NodeContactList& list_;
    double radius_;
    double limit_; ///< the farthest that the middle of the surface can be, and touch in this tick
    double duration_;
    Manifold manifold_;
    std::optional<NodeContact::Ball> ball_;
};

} // namespace

void findRigidContacts(const PatchView& patch, const Collider& piece, RigidProxy& rigid,
                       double travel, double duration, NodeContactList& list) {
    PatchOnPiece search(patch, rigid, travel, duration, list);
    const Transform place = frameOf(piece, rigid.place);
    if (piece.isBall() && rigid.motion != Motion::Static) {
        search.followBall(place.toWorld(piece.bounds.center()), piece.halfThickness);
    }
    if (piece.isConvex()) {
        search.meetSolid(solidOf(piece, place), true);
        return;
    }
    search.meetSurface(piece);
    if (const auto* lip = std::get_if<Lip>(&piece.geometry)) {
        // Between its nodes, a cloth lies on the lip's chord.
        Polytope& chord = list.chord;
        const Vec3 from = lipPoint(*lip, lip->from);
        const Vec3 to = lipPoint(*lip, lip->to);
        chord.vertices.assign({from, to});
        search.meetSolid({&chord, place, place.toWorld((from + to) / 2), (to - from).norm() / 2},
                         false);
    }
}

} // namespace polhode
