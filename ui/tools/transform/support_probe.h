#pragma once

#include "physics/geometry/ray.h"
#include "physics/scene/frame/frame.h"
#include "physics/scene/rigid_thing.h"

#include <memory>
#include <optional>
#include <span>
#include <unordered_set>
#include <variant>
#include <vector>

namespace polhode::ui {

/// Keeps a group of things on top of the rest of a frame as the group is carried about. It feels
/// for the supports with upright rays through the group's underside.
class SupportProbe {
public:
    /// Nothing counts as a support that the group is already deep inside, such as the load on a
    /// ramp.
    SupportProbe(const Frame& frame, std::span<const Id> group);

    /// Over the same supports, with the group as it is shaped and placed in another frame.
    SupportProbe carrying(const Frame& frame) const;

    /// How far up the group must go, once shifted, to touch what is under it and enter nothing.
    /// It is negative over a gap, and absent with nothing under the group.
    std::optional<double> lift(const Vec3& shift = Vec3::Zero()) const;

    /// Whether the group touches a support where it stands.
    bool isResting() const;

    /// Where a ray first meets a support.
    std::optional<Vec3> supportAlong(const Ray& ray) const;

private:
    struct Solid {
        std::shared_ptr<const Scene> scene; ///< which `form` points into
        std::optional<RigidForm> form;
        Pose pose;
        Bounds bounds; ///< empty for a plane
        /// Of a soft body, which has these in place of `form`: a frame that holds it alone, and
        /// its nodes.
        std::shared_ptr<const Frame> soft;
        std::vector<Vec3> nodes;
        double skin = 0; ///< from the nodes to the surface (m)

        std::optional<RayHit> cast(const Ray& ray) const;
        /// How far it goes along a direction, from the origin of the world.
        double reach(const Vec3& direction) const;
    };

    static Solid solidOf(const Frame& frame, const BodySample& sample);
    static Solid solidOf(const Frame& frame, const SoftSample& sample);
    bool carries(Id id) const;
    void takeGroup(const Frame& frame);
    void addUnderside(const Solid& solid);
    double liftOver(const Solid& support, const Vec3& shift) const;
    double liftOverPlane(const Pose& plane, const Vec3& shift) const;
    /// How far a point must rise to the top of a support, and the normal there.
    std::optional<RayHit> riseAt(Vec3 point, const Solid& support, double headroom) const;
    double touchingGap() const;

    bool planar_;
    std::unordered_set<Id> ids_;
    std::vector<Solid> group_;
    std::vector<Solid> supports_;
    std::vector<Vec3> underside_;
    Bounds bounds_;
};

} // namespace polhode::ui
