#include "ui/tools/clipping.h"

#include "physics/io/scene_assets.h"
#include "physics/run/set_down.h"
#include "physics/scene/as_placed.h"
#include "ui/document/document.h"
#include "ui/document/run.h"
#include "ui/tools/joint_fit.h"
#include "ui/tools/motion_edit.h"
#include "ui/tools/soft_parts.h"
#include "ui/view/framing.h"

#include <QRegularExpression>

#include <algorithm>
#include <map>
#include <set>

namespace polhode::ui {
namespace {

/// From one copy to the next, in their widths: a gap shows that there are two.
constexpr double copyPitch = 1.25;

std::vector<BodySample> wholesIn(const Frame& frame) {
    std::vector<BodySample> wholes = frame.bodies;
    for (const SoftSample& soft : frame.softBodies) {
        wholes.push_back(*wholeOf(frame, soft.id));
    }
    return wholes;
}

/// Along x, to the first place where no thing of the clipping has its origin on another's.
Vec3 shiftToFreePlace(const Frame& clipping, const Frame& present) {
    const Bounds bounds = boundsOfThings(clipping, idsIn(*clipping.scene));
    if (bounds.isEmpty() || bounds.diagonal().isZero()) {
        return Vec3::Zero();
    }
    const double pitch = copyPitch * std::max(bounds.sizes().x(), bounds.diagonal().norm() / 10);
    Vec3 shift = Vec3::Zero();
    const std::vector<BodySample> copies = wholesIn(clipping);
    const std::vector<BodySample> others = wholesIn(present);
    const auto isTaken = [&](const BodySample& copy) {
        return std::ranges::any_of(others, [&](const BodySample& other) {
            return (copy.pose.position + shift - other.pose.position).norm() < pitch / 4 &&
                   !boundsOfThings(present, {&other.id, 1}).isEmpty();
        });
    };
    while (std::ranges::any_of(copies, isTaken)) {
        shift.x() += pitch;
    }
    return shift;
}

void renumber(Scene& clipping, Document& document) {
    std::map<Id, Id> fresh{{Id::World, Id::World}};
    forEachList(clipping, [&](auto& list) {
        for (auto& thing : list) {
            thing.id = fresh[thing.id] = document.freshId();
        }
    });
    for (Joint& joint : clipping.joints) {
        joint.a = fresh.at(joint.a);
        joint.b = fresh.at(joint.b);
    }
    for (Force& force : clipping.forces) {
        force.body = fresh.at(force.body);
    }
}

/// The copy of a top that stood also stands, wherever on a slope it was shifted to.
void setCopiesDown(const Scene& before, Scene& after, const Vec3& shift) {
    Scene unshifted = after;
    for (std::size_t i = before.tops.size(); i < after.tops.size(); ++i) {
        unshifted.tops[i].position -= shift;
    }
    keepTopsDown(unshifted, after);
    keepTopsDown(before, after);
}

/// A copy of "ball 2" is "ball 3", and not "ball 2 2".
template <class Thing>
void appendNamed(const Scene& scene, std::vector<Thing>& list, const std::vector<Thing>& copies) {
    static const QRegularExpression number(R"((?<=.) \d+$)");
    for (Thing copy : copies) {
        if (uniqueName(scene, copy.name) != copy.name) {
            copy.name =
                uniqueName(scene, QString::fromStdString(copy.name).remove(number).toStdString());
        }
        list.push_back(std::move(copy));
    }
}

} // namespace

std::vector<Id> idsIn(const Scene& scene) {
    std::vector<Id> ids;
    forEachList(scene, [&](const auto& list) {
        for (const auto& thing : list) {
            ids.push_back(thing.id);
        }
    });
    return ids;
}

Scene clippingOf(const Document& document) {
    Scene scene = withJointsAsPlaced(document.scene());
    const auto frame = document.run().frame();
    std::set<Id> taken;
    for (const Id id : document.selection()) {
        taken.insert(id);
        const auto now = wholeOf(*frame, id);
        if (now && changesOnlyRun(document, id)) {
            setStartingMotion(scene, {id, now->pose.position, now->pose.orientation});
        }
    }
    taken.erase(Id::World);
    const auto isLeft = [&](const auto& thing) { return !taken.contains(thing.id); };
    const auto holds = [&](Id end) { return end == Id::World || taken.contains(end); };
    std::erase_if(scene.bodies, isLeft);
    std::erase_if(scene.tops, isLeft);
    std::erase_if(scene.softBodies, isLeft);
    std::erase_if(scene.joints,
                  [&](const Joint& joint) { return !holds(joint.a) || !holds(joint.b); });
    std::erase_if(scene.forces, [&](const Force& force) { return !holds(force.body); });
    return {.world = {.planar = scene.world.planar},
            .bodies = std::move(scene.bodies),
            .tops = std::move(scene.tops),
            .softBodies = std::move(scene.softBodies),
            .joints = std::move(scene.joints),
            .forces = std::move(scene.forces)};
}

void addClipping(Document& document, Scene clipping, const QString& label) {
    renumber(clipping, document);
    loadAssets(clipping, document.path().toStdString()); // a model has no size until then
    const Frame placed = placedFrame(std::make_shared<const Scene>(clipping));
    const Vec3 shift = shiftToFreePlace(placed, *document.run().frame());
    for (const BodySample& thing : wholesIn(placed)) {
        setStartingMotion(clipping, {.id = thing.id, .position = thing.pose.position + shift});
    }
    for (Joint& joint : clipping.joints) {
        carryWorldEnds(joint, {shift});
    }
    document.edit(label, [&](Scene& scene) {
        appendNamed(scene, scene.bodies, clipping.bodies);
        appendNamed(scene, scene.tops, clipping.tops);
        appendNamed(scene, scene.softBodies, clipping.softBodies);
        appendNamed(scene, scene.joints, clipping.joints);
        appendNamed(scene, scene.forces, clipping.forces);
        if (document.run().isAtStart()) {
            setCopiesDown(document.scene(), scene, shift);
        }
    });
    document.select(idsIn(clipping));
}

} // namespace polhode::ui
