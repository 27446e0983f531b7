#include "physics/scene/edit/supports.h"

#include "physics/geometry/bounds_tree.h"
#include "physics/geometry/ray.h"

namespace polhode {

namespace {

/// Within this share of its least width, a body was meant to touch.
constexpr double restingGapShare = 0.02;
/// A ray meets a segment that it passes this near (m).
constexpr double segmentReach = 1e-6;

bool canRest(const Body& body) {
    return body.collides && body.isDynamic();
}

/// Finds the nearest of some bodies that one load touches straight under its middle.
class SupportSearch {
public:
    SupportSearch(const Scene& scene, const Body& load, const Bounds& box)
        : scene_(scene), load_(load), tolerance_(restingGapShare * box.sizes().minCoeff()),
          reach_(box.min().array() - tolerance_, box.max().array() + tolerance_),
          ray_{box.center(), scene.world.gravity.normalized(), segmentReach} {}

    const Bounds& reach() const { return reach_; }
    const std::optional<Support>& found() const { return found_; }

    void tryBody(std::size_t index) {
        const Body& other = scene_.bodies[index];
        const auto hit =
            &other == &load_ ? std::nullopt : castRay(ray_, other.physicalShape(), other.pose);
        if (!hit || hit->distance >= nearest_) {
            return;
        }
        const Vec3 point = ray_.at(hit->distance);
        if (const double gap = gapAbove(load_, point, hit->normal); std::abs(gap) <= tolerance_) {
            nearest_ = hit->distance;
            found_ = Support{index, point, hit->normal, gap};
        }
    }

private:
    const Scene& scene_;
    const Body& load_;
    double tolerance_;
    Bounds reach_;
    Ray ray_;
    double nearest_ = infinity;
    std::optional<Support> found_;
};

} // namespace

double gapAbove(const Body& body, const Vec3& point, const Vec3& normal) {
    return normal.dot(body.pose.position - point) -
           reachAlong(body.physicalShape(), body.pose.orientation.conjugate() * -normal);
}

std::vector<std::optional<Support>> supportsIn(const Scene& scene) {
    std::vector<std::optional<Support>> supports(scene.bodies.size());
    if (scene.world.gravity.isZero(0)) {
        return supports;
    }
    std::vector<std::size_t> planes;
    std::vector<std::size_t> solids;
    std::vector<Bounds> boxes;
    for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
        const Body& body = scene.bodies[i];
        if (body.collides && std::holds_alternative<Plane>(body.physicalShape())) {
            planes.push_back(i);
        } else if (const Bounds box = boundsOf(body.physicalShape(), body.pose);
                   body.collides && !box.isEmpty()) {
            solids.push_back(i);
            boxes.push_back(box);
        }
    }
    BoundsTree tree;
    tree.build(boxes);
    for (std::size_t k = 0; k < solids.size(); ++k) {
        const Body& load = scene.bodies[solids[k]];
        if (canRest(load)) {
            SupportSearch search(scene, load, boxes[k]);
            std::ranges::for_each(planes, [&](std::size_t plane) { search.tryBody(plane); });
            tree.forEachOverlap(search.reach(), [&](int other) { search.tryBody(solids[other]); });
            supports[solids[k]] = search.found();
        }
    }
    return supports;
}

std::optional<Support> supportOf(const Scene& scene, const Body& body) {
    const Bounds box = boundsOf(body.physicalShape(), body.pose);
    if (!canRest(body) || box.isEmpty() || scene.world.gravity.isZero(0)) {
        return {};
    }
    SupportSearch search(scene, body, box);
    for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
        if (scene.bodies[i].collides) {
            search.tryBody(i);
        }
    }
    return search.found();
}

} // namespace polhode
