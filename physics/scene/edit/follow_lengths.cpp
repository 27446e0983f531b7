#include "physics/scene/edit/follow_edit.h"
#include "physics/scene/joint/as_placed.h"
#include "physics/scene/soft_body/soft_mesh.h"
#include "physics/scene/things.h"
#include "physics/scene/validate.h"

#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace polhode {

namespace {

/// A rope is taut if its slack is under this share of its length.
constexpr double tautShare = 1e-6;

/// Which joints each body has.
class Linkage {
public:
    explicit Linkage(const Scene& scene) : scene_(scene) {
        for (const Joint& joint : scene.joints) {
            joints_[joint.a].push_back(&joint);
            joints_[joint.b].push_back(&joint);
        }
    }

    /// The bodies that go with one end of a joint; none if that end is tied down. A spring carries
    /// what hangs on it, but stretches if its far end is tied down.
    std::vector<Id> loosePart(const Joint& cut, Id end) const {
        std::vector<Id> part = connected(cut, end, true);
        return part.empty() ? connected(cut, end, false) : part;
    }

private:
    std::vector<Id> connected(const Joint& cut, Id end, bool throughSprings) const {
        const Id otherEnd = end == cut.a ? cut.b : cut.a;
        std::vector<Id> part{end};
        std::unordered_set<Id> seen{end};
        for (std::size_t i = 0; i < part.size(); ++i) {
            const Id id = part[i];
            const SoftBody* soft = findById(scene_.softBodies, id);
            if (id == otherEnd || (soft != nullptr && !pinnedNodes(*soft).empty()) ||
                startOf(scene_, id).value_or(MotionState()).motion != Motion::Dynamic) {
                return {};
            }
            for (const Joint* joint : joints_.at(id)) {
                if (joint == &cut || (joint->is<Spring>() && !throughSprings)) {
                    continue;
                }
                if (joint->is<Pulley>()) {
                    return {}; // its wheels are fixed to the world
                }
                if (const Id next = joint->a == id ? joint->b : joint->a;
                    seen.insert(next).second) {
                    part.push_back(next);
                }
            }
        }
        return part;
    }

    const Scene& scene_;
    std::unordered_map<Id, std::vector<const Joint*>> joints_;
};

/// One end of a joint, and the way from what it hangs from to its anchor.
struct HangingEnd {
    Id body;
    Vec3 leg;
};

/// The end that points more nearly down comes first, as it is the one that hangs.
std::array<HangingEnd, 2> hangingEnds(const Scene& scene, const Joint& joint) {
    const AsPlaced placed(scene);
    const Vec3 a = placed.placeOf(joint.a, joint.anchorA);
    const Vec3 b = placed.placeOf(joint.b, placed.anchorB(joint));
    const auto* pulley = std::get_if<Pulley>(&joint.type);
    std::array<HangingEnd, 2> ends{{{joint.a, a - (pulley != nullptr ? pulley->overA : b)},
                                    {joint.b, b - (pulley != nullptr ? pulley->overB : a)}}};
    if ((ends[1].leg.normalized() - ends[0].leg.normalized()).dot(scene.world.gravity) > 0) {
        std::swap(ends[0], ends[1]);
    }
    return ends;
}

/// Its length less the length that its ends span (m).
double slackOf(const Scene& scene, const Joint& joint) {
    Joint spanning = joint;
    spanning.length.reset();
    return AsPlaced(scene).length(joint) - AsPlaced(scene).length(spanning);
}

void takeUpSlack(Scene& scene, const Linkage& linkage, const Joint& joint, double slack) {
    for (const auto& [body, leg] : hangingEnds(scene, joint)) {
        const std::vector<Id> part = linkage.loosePart(joint, body);
        if (part.empty() || leg.norm() + slack < 0) {
            continue;
        }
        const Vec3 way = leg.isZero(0) ? scene.world.gravity.normalized() : leg.normalized();
        for (const Id id : part) {
            setStartingMotion(scene, {id, AsPlaced(scene).poseOf(id).position + slack * way});
        }
        return;
    }
}

} // namespace

void followLengths(const Scene& before, Scene& after) {
    std::optional<Linkage> linkage;
    for (const Joint& joint : after.joints) {
        if (!joint.length || !hasLength(joint) || joint.is<Spring>()) {
            continue;
        }
        const Joint* old = bisectById(before.joints, joint.id);
        if (old == nullptr || !hasLength(*old) || *joint.length == AsPlaced(before).length(*old)) {
            continue;
        }
        if (!linkage) {
            validate(after);
            linkage.emplace(after);
        }
        const double slack = slackOf(after, joint);
        if (joint.is<Rod>() || slack < 0 || slackOf(before, *old) <= tautShare * *joint.length) {
            takeUpSlack(after, *linkage, joint, slack);
        }
    }
}

} // namespace polhode
