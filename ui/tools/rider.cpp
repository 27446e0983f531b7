#include "ui/tools/rider.h"

#include "physics/geometry/shape_bounds.h"
#include "physics/geometry/tessellate.h"
#include "physics/run/ray_cast.h"
#include "physics/scene/top_outline.h"

#include <algorithm>

namespace polhode::ui {
namespace {

/// An underside is probed at its corners, or round its rims, and on a grid between them. The grid
/// is odd, so that it has a middle.
constexpr int riderRimSegments = 24;
constexpr int riderGridSide = 7;
/// However many things are carried, and however fine their meshes, a drag must stay fluid.
constexpr std::size_t mostRiderProbes = 600;
/// In diagonals of the group: a gap or an overlap that the eye takes for touching.
constexpr double touchingDiagonals = 0.02;
/// A plane whose normal rises less than this is a wall, which carries nothing.
constexpr double leastSupportingRise = 0.1;
/// A segment has no thickness, so only a ray that reaches beyond rounding can meet it.
constexpr double segmentReachDiagonals = 1e-9;

} // namespace

std::optional<RayHit> Rider::Lump::cast(const Ray& ray) const {
    if (soft) {
        const auto hit = castRay(ray, *soft, {.only = soft->softBodies.front().id});
        return hit ? std::optional(RayHit{hit->distance, hit->normal}) : std::nullopt;
    }
    return std::visit([&](const auto& each) { return castRay(ray, each, pose); }, solid);
}

double Rider::Lump::reach(const Vec3& direction) const {
    if (soft) {
        const auto along = [&](const Vec3& node) { return node.dot(direction); };
        return along(std::ranges::max(nodes, {}, along)) + skin;
    }
    const Vec3 local = pose.orientation.conjugate() * direction;
    return pose.position.dot(direction) +
           std::visit([&](const auto& each) { return reachAlong(each, local); }, solid);
}

Rider::Lump Rider::lumpOf(const Frame& frame, const SoftSample& sample) {
    const SoftBody& body = *findById(frame.scene->softBodies, sample.id);
    Lump lump{.soft = std::make_shared<const Frame>(
                  Frame{.scene = std::make_shared<const Scene>(
                            Scene{.world = frame.scene->world, .softBodies = {body}}),
                        .softBodies = {sample}}),
              .skin = body.thickness / 2};
    for (int i = 0; i < std::ssize(sample.offsets); ++i) {
        lump.nodes.push_back(sample.node(i));
        lump.bounds.extend(lump.nodes.back() - Vec3::Constant(lump.skin));
        lump.bounds.extend(lump.nodes.back() + Vec3::Constant(lump.skin));
    }
    return lump;
}

Rider::Lump Rider::lumpOf(const Frame& frame, std::size_t index) {
    const Scene& scene = *frame.scene;
    Lump lump{.pose = frame.bodies[index].pose};
    if (index < scene.bodies.size()) {
        lump.solid = scene.bodies[index].physicalShape();
    } else {
        lump.solid = outlineOf(scene.tops[index - scene.bodies.size()]).whole();
    }
    lump.bounds =
        std::visit([&](const auto& each) { return boundsOf(each, lump.pose); }, lump.solid);
    return lump;
}

Rider::Rider(const Frame& frame, std::span<const Id> group)
    : planar_(frame.scene->world.planar), ids_(group.begin(), group.end()) {
    takeGroup(frame);
    const std::vector<Body>& bodies = frame.scene->bodies;
    if (group_.empty()) {
        return;
    }
    for (std::size_t i = 0; i < frame.bodies.size(); ++i) {
        if (!carries(frame.bodies[i].id) && (i >= bodies.size() || bodies[i].collides)) {
            supports_.push_back(lumpOf(frame, i));
        }
    }
    for (const SoftSample& soft : frame.softBodies) {
        if (!carries(soft.id)) {
            supports_.push_back(lumpOf(frame, soft));
        }
    }
    std::erase_if(supports_, [&](const Lump& support) {
        return liftOver(support, Vec3::Zero()) > touchingGap();
    });
}

Rider Rider::carrying(const Frame& frame) const {
    Rider other = *this;
    other.takeGroup(frame);
    return other;
}

bool Rider::carries(Id id) const {
    return std::ranges::find(ids_, id) != ids_.end();
}

void Rider::takeGroup(const Frame& frame) {
    group_.clear();
    probes_.clear();
    bounds_.setEmpty();
    for (std::size_t i = 0; i < frame.bodies.size(); ++i) {
        if (carries(frame.bodies[i].id)) {
            group_.push_back(lumpOf(frame, i));
            bounds_.extend(group_.back().bounds);
        }
    }
    for (const SoftSample& soft : frame.softBodies) {
        if (carries(soft.id)) {
            group_.push_back(lumpOf(frame, soft));
            bounds_.extend(group_.back().bounds);
        }
    }
    std::erase_if(group_, [](const Lump& lump) { return lump.bounds.isEmpty(); });
    std::ranges::sort(group_, {}, [](const Lump& lump) { return lump.bounds.min().z(); });
    for (std::size_t i = 0; i < group_.size() && probes_.size() < mostRiderProbes; ++i) {
        addProbes(group_[i]);
    }
}

void Rider::addProbes(const Lump& lump) {
    if (lump.soft) {
        const std::size_t stride = 1 + lump.nodes.size() / mostRiderProbes;
        for (std::size_t i = 0; i < lump.nodes.size(); i += stride) {
            probes_.emplace_back(lump.nodes[i] - lump.skin * Vec3::UnitZ());
        }
        return;
    }
    const TriangleMesh mesh =
        std::visit([](const auto& each) { return tessellate(each, riderRimSegments); }, lump.solid);
    const std::size_t stride = 1 + mesh.vertices.size() / mostRiderProbes;
    for (std::size_t i = 0; i < mesh.vertices.size(); i += stride) {
        if ((lump.pose.orientation * mesh.vertices[i].normal).z() < 0) {
            probes_.push_back(lump.pose.toWorld(mesh.vertices[i].position));
        }
    }
    const Vec3 size = lump.bounds.sizes();
    for (int column = 0; column < riderGridSide; ++column) {
        for (int row = 0; row < riderGridSide; ++row) {
            const Vec3 share((column + 0.5) / riderGridSide, (row + 0.5) / riderGridSide, -1);
            const Ray up{lump.bounds.min() + size.cwiseProduct(share), Vec3::UnitZ()};
            if (const auto hit = lump.cast(up)) {
                probes_.push_back(up.at(hit->distance));
            }
        }
    }
}

double Rider::touchingGap() const {
    return touchingDiagonals * bounds_.diagonal().norm();
}

double Rider::liftOverPlane(const Pose& plane, const Vec3& shift) const {
    const Vec3 normal = plane.orientation * Vec3::UnitZ();
    if (normal.z() < leastSupportingRise) {
        return -infinity;
    }
    double depth = -infinity;
    for (const Lump& lump : group_) {
        depth = std::max(depth, lump.reach(-normal) - plane.toLocal(shift).z());
    }
    return depth / normal.z();
}

std::optional<RayHit> Rider::riseAt(Vec3 point, const Lump& support, double headroom) const {
    if (planar_) {
        point.y() = support.bounds.center().y();
    }
    const double margin = support.bounds.diagonal().norm();
    const double reach = segmentReachDiagonals * margin;
    const Ray down{
        {point.x(), point.y(), support.bounds.max().z() + margin}, -Vec3::UnitZ(), reach};
    const auto top = support.cast(down);
    if (!top) {
        return {};
    }
    const Ray up{{point.x(), point.y(), support.bounds.min().z() - margin}, Vec3::UnitZ(), reach};
    const auto bottom = support.cast(up);
    if (bottom && up.at(bottom->distance).z() >= headroom) {
        return {};
    }
    return RayHit{down.at(top->distance).z() - point.z(), top->normal};
}

double Rider::liftOver(const Lump& support, const Vec3& shift) const {
    if (support.bounds.isEmpty()) {
        return liftOverPlane(support.pose, shift);
    }
    Bounds column = bounds_.translated(shift);
    const double headroom = column.max().z() - touchingGap();
    column.min().z() = -infinity;
    if (!column.intersects(support.bounds)) {
        return -infinity;
    }
    RayHit highest{-infinity};
    const auto probe = [&](const Vec3& point) {
        const auto rise = riseAt(point + shift, support, headroom);
        if (rise && rise->distance > highest.distance) {
            highest = *rise;
        }
    };
    std::ranges::for_each(probes_, probe);
    // A ball touches a slope between the probes, where its radius lies along the slope's normal.
    const Lump& lowest = group_.front();
    const Ray in{lowest.bounds.center() - lowest.bounds.diagonal().norm() * highest.normal,
                 highest.normal};
    if (const auto hit = lowest.cast(in)) {
        probe(in.at(hit->distance));
    }
    return highest.distance;
}

std::optional<double> Rider::lift(const Vec3& shift) const {
    if (group_.empty()) {
        return {};
    }
    double most = -infinity;
    for (const Lump& support : supports_) {
        most = std::max(most, liftOver(support, shift));
    }
    return std::isfinite(most) ? std::optional(most) : std::nullopt;
}

bool Rider::isResting() const {
    const auto needed = lift();
    return needed && std::abs(*needed) <= touchingGap();
}

std::optional<Vec3> Rider::supportAlong(const Ray& ray) const {
    double nearest = infinity;
    for (const Lump& support : supports_) {
        if (const auto hit = support.cast(ray)) {
            nearest = std::min(nearest, hit->distance);
        }
    }
    return std::isfinite(nearest) ? std::optional(ray.at(nearest)) : std::nullopt;
}

} // namespace polhode::ui
