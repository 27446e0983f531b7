#include "ui/tools/transform/support_probe.h"

#include "physics/run/ray_cast.h"
#include "physics/scene/rigid_thing.h"
#include "physics/shapes/shapes.h"

#include <algorithm>

namespace polhode::ui {
namespace {

/// An underside is probed at its corners, or round its rims, and on a grid between them. The grid
/// is odd, so that it has a middle.
constexpr int undersideRimSegments = 24;
constexpr int undersideGridSide = 7;
/// However many things are carried, and however fine their meshes, a drag must stay fluid.
constexpr std::size_t mostUndersidePoints = 600;
/// In diagonals of the group: a gap or an overlap that the eye takes for touching.
constexpr double touchingDiagonals = 0.02;
/// A plane whose normal rises less than this is a wall, which carries nothing.
constexpr double leastSupportingRise = 0.1;
/// A segment has no thickness, so only a ray that reaches beyond rounding can meet it.
constexpr double segmentReachDiagonals = 1e-9;

} // namespace

std::optional<RayHit> SupportProbe::Solid::cast(const Ray& ray) const {
    if (soft) {
        const auto hit = castRay(ray, *soft, {.only = soft->softBodies.front().id});
        return hit ? std::optional(RayHit{hit->distance, hit->normal}) : std::nullopt;
    }
    return form->cast(ray, pose);
}

double SupportProbe::Solid::reach(const Vec3& direction) const {
    if (soft) {
        const auto along = [&](const Vec3& node) { return node.dot(direction); };
        return along(std::ranges::max(nodes, {}, along)) + skin;
    }
    const Vec3 local = pose.orientation.conjugate() * direction;
    return pose.position.dot(direction) + form->reach(local);
}

SupportProbe::Solid SupportProbe::solidOf(const Frame& frame, const SoftSample& sample) {
    const SoftBody& body = *findById(frame.scene->softBodies, sample.id);
    Solid solid{.soft = std::make_shared<const Frame>(
                    Frame{.scene = std::make_shared<const Scene>(
                              Scene{.world = frame.scene->world, .softBodies = {body}}),
                          .softBodies = {sample}}),
                .skin = body.thickness / 2};
    for (int i = 0; i < std::ssize(sample.offsets); ++i) {
        solid.nodes.push_back(sample.node(i));
        solid.bounds.extend(solid.nodes.back() - Vec3::Constant(solid.skin));
        solid.bounds.extend(solid.nodes.back() + Vec3::Constant(solid.skin));
    }
    return solid;
}

SupportProbe::Solid SupportProbe::solidOf(const Frame& frame, const BodySample& sample) {
    const RigidForm form = findRigidThing(*frame.scene, sample.id)->colliding;
    return {frame.scene, form, sample.pose, form.bounds(sample.pose)};
}

SupportProbe::SupportProbe(const Frame& frame, std::span<const Id> group)
    : planar_(frame.scene->world.planar), ids_(group.begin(), group.end()) {
    takeGroup(frame);

    if (group_.empty()) {
        return;
    }
    for (const BodySample& body : frame.bodies) {
        if (!carries(body.id) && findRigidThing(*frame.scene, body.id)->collides) {
            supports_.push_back(solidOf(frame, body));
        }
    }
    for (const SoftSample& soft : frame.softBodies) {
        if (!carries(soft.id)) {
            supports_.push_back(solidOf(frame, soft));
        }
    }
    std::erase_if(supports_, [&](const Solid& support) {
        return liftOver(support, Vec3::Zero()) > touchingGap();
    });
}

SupportProbe SupportProbe::carrying(const Frame& frame) const {
    SupportProbe other = *this;
    other.takeGroup(frame);
    return other;
}

bool SupportProbe::carries(Id id) const {
    return ids_.contains(id);
}

void SupportProbe::takeGroup(const Frame& frame) {
    group_.clear();
    underside_.clear();
    bounds_.setEmpty();
    for (const BodySample& body : frame.bodies) {
        if (carries(body.id)) {
            group_.push_back(solidOf(frame, body));
            bounds_.extend(group_.back().bounds);
        }
    }
    for (const SoftSample& soft : frame.softBodies) {
        if (carries(soft.id)) {
            group_.push_back(solidOf(frame, soft));
            bounds_.extend(group_.back().bounds);
        }
    }
    std::erase_if(group_, [](const Solid& solid) { return solid.bounds.isEmpty(); });
    std::ranges::sort(group_, {}, [](const Solid& solid) { return solid.bounds.min().z(); });
    for (std::size_t i = 0; i < group_.size() && underside_.size() < mostUndersidePoints; ++i) {
        addUnderside(group_[i]);
    }
}

void SupportProbe::addUnderside(const Solid& solid) {
    if (solid.soft) {
        const std::size_t stride = 1 + solid.nodes.size() / mostUndersidePoints;
        for (std::size_t i = 0; i < solid.nodes.size(); i += stride) {
            underside_.emplace_back(solid.nodes[i] - solid.skin * Vec3::UnitZ());
        }
        return;
    }
    const TriangleMesh mesh = solid.form->mesh(undersideRimSegments);
    const std::size_t stride = 1 + mesh.vertices.size() / mostUndersidePoints;
    for (std::size_t i = 0; i < mesh.vertices.size(); i += stride) {
        if ((solid.pose.orientation * mesh.vertices[i].normal).z() < 0) {
            underside_.push_back(solid.pose.toWorld(mesh.vertices[i].position));
        }
    }
    const Vec3 size = solid.bounds.sizes();
    for (int column = 0; column < undersideGridSide; ++column) {
        for (int row = 0; row < undersideGridSide; ++row) {
            const Vec3 share((column + 0.5) / undersideGridSide, (row + 0.5) / undersideGridSide,
                             -1);
            const Ray up{solid.bounds.min() + size.cwiseProduct(share), Vec3::UnitZ()};
            if (const auto hit = solid.cast(up)) {
                underside_.push_back(up.at(hit->distance));
            }
        }
    }
}

double SupportProbe::touchingGap() const {
    return touchingDiagonals * bounds_.diagonal().norm();
}

double SupportProbe::liftOverPlane(const Pose& plane, const Vec3& shift) const {
    const Vec3 normal = plane.orientation * Vec3::UnitZ();
    if (normal.z() < leastSupportingRise) {
        return -infinity;
    }
    double depth = -infinity;
    for (const Solid& solid : group_) {
        depth = std::max(depth, solid.reach(-normal) - plane.toLocal(shift).z());
    }
    return depth / normal.z();
}

std::optional<RayHit> SupportProbe::riseAt(Vec3 point, const Solid& support,
                                           double headroom) const {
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

double SupportProbe::liftOver(const Solid& support, const Vec3& shift) const {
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
    std::ranges::for_each(underside_, probe);
    // A ball touches a slope between the probes, where its radius lies along the slope's normal.
    const Solid& lowest = group_.front();
    const Ray in{lowest.bounds.center() - lowest.bounds.diagonal().norm() * highest.normal,
                 highest.normal};
    if (const auto hit = lowest.cast(in)) {
        probe(in.at(hit->distance));
    }
    return highest.distance;
}

std::optional<double> SupportProbe::lift(const Vec3& shift) const {
    if (group_.empty()) {
        return {};
    }
    double most = -infinity;
    for (const Solid& support : supports_) {
        most = std::max(most, liftOver(support, shift));
    }
    return std::isfinite(most) ? std::optional(most) : std::nullopt;
}

bool SupportProbe::isResting() const {
    const auto needed = lift();
    return needed && std::abs(*needed) <= touchingGap();
}

std::optional<Vec3> SupportProbe::supportAlong(const Ray& ray) const {
    double nearest = infinity;
    for (const Solid& support : supports_) {
        if (const auto hit = support.cast(ray)) {
            nearest = std::min(nearest, hit->distance);
        }
    }
    return std::isfinite(nearest) ? std::optional(ray.at(nearest)) : std::nullopt;
}

} // namespace polhode::ui
