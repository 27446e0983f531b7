// Two soft surfaces meet node against triangle, node against edge, and edge across edge.
#include "physics/dynamics/soft_body/patch_view.h"
#include "physics/geometry/closest_points.h"

namespace polhode {
namespace {

enum class Meeting { NodeOnSurface, EdgeAcrossEdge };

class PatchPair {
public:
    PatchPair(const PatchView& first, const PatchView& second, NodeContactList& list)
        : first_(first), second_(second), list_(list), limit_(first.reach + second.reach),
          thickness_(first.body->model->radius + second.body->model->radius) {}

    void meetNodes(const PatchView& own, const PatchView& other) {
        const Bounds near = widened(other.bounds, limit_);
        for (int place = 0; place < own.patch->ownCount; ++place) {
            if (near.contains(own.position(place))) {
                meetNode(own, place, other);
            }
        }
    }

    void crossEdges() {
        auto& theirs = list_.edgeBoxes;
        theirs.clear();
        for (int j = 0; j < std::ssize(second_.patch->edges); ++j) {
            if (const Bounds box = widened(boxOf(second_, j), limit_);
                box.intersects(first_.bounds)) {
                theirs.emplace_back(j, box);
            }
        }
        for (int i = 0; !theirs.empty() && i < std::ssize(first_.patch->edges); ++i) {
            const Bounds own = boxOf(first_, i);
            for (const auto& [j, box] : theirs) {
                if (own.intersects(box)) {
                    cross(i, j);
                }
            }
        }
    }

private:
    /// The nearest point of a patch that has been found so far.
    struct Foot {
        double distance;
        Vec3 normal = Vec3::Zero();
        NodeTriple corners{};
        Vec3 weights = Vec3::Zero();
        double side = 1; ///< -1 inside a solid
    };

    static Bounds boxOf(const PatchView& view, int edge) {
        const auto [a, b] = view.patch->edges[edge];
        return Bounds(view.position(a)).extend(view.position(b));
    }

    static void tryTriangles(const PatchView& other, const Vec3& point, Foot& foot) {
        for (const NodeTriple& corners : other.patch->triangles) {
            const Vec3 a = other.position(corners[0]);
            const Vec3 b = other.position(corners[1]);
            const Vec3 c = other.position(corners[2]);
            const Vec3 area = (b - a).cross(c - a);
            const double volume = area.dot(point - a);
            if (square(volume) >= square(foot.distance) * area.squaredNorm()) {
                continue;
            }
            if (const auto weights = barycentricOfProjection(a, b, c, point)) {
                const bool behind = volume < 0;
                const bool inside = behind && other.body->model->mesh->isClosed;
                foot = {std::abs(volume) / area.norm(),
                        (behind && !inside ? -1 : 1) * area.normalized(), corners, *weights,
                        inside ? -1.0 : 1.0};
            }
        }
    }

    static void tryEdges(const PatchView& other, const Vec3& point, Foot& foot) {
        for (const auto& [a, b] : other.patch->edges) {
            const Vec3 from = other.position(a);
            const Vec3 to = other.position(b);
            const double share = closestFractionOnSegment(from, to, point);
            const Vec3 offset = point - from - share * (to - from);
            if (offset.squaredNorm() < square(foot.distance) && offset.squaredNorm() > 0) {
                foot = {offset.norm(), offset.normalized(), {a, b, b}, {1 - share, share, 0}};
            }
        }
    }

    void meetNode(const PatchView& own, int place, const PatchView& other) {
        Foot foot{limit_};
        tryTriangles(other, own.position(place), foot);
        if (foot.side > 0) {
            tryEdges(other, own.position(place), foot);
        }
        if (foot.distance >= limit_) {
            return;
        }
        NodeContact contact;
        own.share(contact, place, 1);
        for (int k = 0; k < 3; ++k) {
            if (foot.weights[k] > 0) {
                other.share(contact, foot.corners[k], -foot.weights[k]);
            }
        }
        contact.normal = foot.normal;
        contact.gap = foot.side * foot.distance - thickness_;
        list_.add(contact, {static_cast<int>(Meeting::NodeOnSurface), own.number, place});
    }

    void cross(int own, int other) {
        const auto [a, b] = first_.patch->edges[own];
        const auto [c, d] = second_.patch->edges[other];
        const auto shares = closestFractionsOfSegments(first_.position(a), first_.position(b),
                                                       second_.position(c), second_.position(d));
        if (!shares) {
            return;
        }
        NodeContact contact;
        first_.share(contact, a, 1 - shares->x());
        first_.share(contact, b, shares->x());
        second_.share(contact, c, shares->y() - 1);
        second_.share(contact, d, -shares->y());
        Vec3 offset = Vec3::Zero();
        for (const auto& [body, node, weight] : contact.nodes()) {
            offset += weight * body->position(node);
        }
        // Edges that cross in one plane, as in a planar world, have no side to be kept on.
        constexpr double coplanarShare = 1e-3;
        if (const double distance = offset.norm();
            distance < limit_ && distance > coplanarShare * thickness_) {
            contact.normal = offset / distance;
            contact.gap = distance - thickness_;
            list_.add(contact, {static_cast<int>(Meeting::EdgeAcrossEdge), own, other});
        }
    }

    const PatchView& first_;
    const PatchView& second_;
    NodeContactList& list_;
    double limit_;
    double thickness_;
};

} // namespace

void findMutualContacts(const PatchView& first, const PatchView& second, NodeContactList& list) {
    PatchPair pair(first, second, list);
    pair.meetNodes(first, second);
    pair.meetNodes(second, first);
    pair.crossEdges();
}

} // namespace polhode
