#include "physics/run/free_body.h"

#include "physics/dynamics/body_motion.h"
#include "physics/dynamics/joint_motion.h"
#include "physics/dynamics/loads.h"
#include "physics/geometry/contact/collide.h"

#include <algorithm>

namespace polhode {
namespace {

/// Each contact is found again for every frame, so a crowded scene goes without.
constexpr std::size_t mostDiagramEntries = 128;

// A point farther open than this bears no load, whatever it remembers: in metres for an exact
// contact, and as a share of the smaller piece for a soft one.
constexpr double loadedGap = 1e-5;
constexpr double softLoadedShare = 0.05;

class Diagram {
public:
    Diagram(const Model& model, const State& state) : model_(model), state_(state) {}

    std::vector<ForceSample> take() { return std::move(forces_); }

    void addExact(const ContactMemory& memory) {
        const std::span points(memory.points.data(), static_cast<std::size_t>(memory.count));
        addContact(memory.key, memory.friction[1].linear, false, [&](Feature feature) {
            const auto found = std::ranges::find(points, feature, &PointMemory::feature);
            return found != points.end() ? found->force[1] : 0;
        });
    }

    void addWarm(const WarmStart& start) {
        addContact(start.key, start.friction.cast<double>(), true,
                   [&](Feature feature) { return start.forceAt(feature); });
    }

    void addJoint(std::size_t index) {
        const JointModel& joint = model_.joints[index];
        const JointGeometry geometry = geometryOf(model_, state_, index);
        const Vec3& push = state_.joints[index].push;
        const bool turned = joint.type == JointType::Pulley;
        add(joint.bodyA, ForceKind::Joint, geometry.anchorA, push);
        add(joint.bodyB, ForceKind::Joint, geometry.anchorB,
            -(turned ? Vec3(push.norm() * geometry.coordinate.onB.linear) : push));
    }

    void addLoads(int index, double time) {
        const BodyModel& constants = model_.bodies[index];
        const BodyState& body = state_.bodies[index];
        const Transform place = placeOf(index);
        const Spatial velocity{body.velocity.linear, body.velocity.angular};
        const Loads loads = loadsOn(constants, model_.world, place.rotation, velocity, time);
        add(index, ForceKind::Air, body.center, loads.air.linear);
        add(index, ForceKind::Damping, body.center, loads.damping.linear);
        for (const Force& force : constants.forces) {
            if (force.from <= time && time < force.until) {
                add(index, ForceKind::Applied, place.toWorld(*force.point),
                    force.frame == ForceFrame::Body ? Vec3(place.rotation * force.force)
                                                    : force.force);
            }
        }
        if (body.press) {
            add(index, ForceKind::Normal, body.press->point, body.press->normal.linear);
            add(index, ForceKind::Friction, body.press->point, body.press->friction.linear);
        }
        if (body.hand) {
            add(index, ForceKind::Hand, place.toWorld(body.hand->point),
                handLoad(*body.hand, constants, model_.world, place, velocity).linear);
        }
    }

private:
    Transform placeOf(int body) const { return polhode::placeOf(state_.bodies[body]); }

    void add(int body, ForceKind kind, const Vec3& point, const Vec3& force) {
        if (body != worldBody && state_.bodies[body].motion == Motion::Dynamic &&
            force.squaredNorm() > 0) {
            forces_.push_back({model_.bodies[body].id, kind, point, force});
        }
    }

    /// One normal force and one of friction, at the centre of pressure.
    template <class LoadOf>
    void addContact(const PairKey& key, const Vec3& friction, bool soft, LoadOf loadOf) {
        const Collider& a = model_.bodies[key.bodyA].pieces[key.pieceA].collider;
        const Collider& b = model_.bodies[key.bodyB].pieces[key.pieceB].collider;
        Manifold manifold;
        collide(a, placeOf(key.bodyA), b, placeOf(key.bodyB),
                soft ? softLoadedShare * std::min(a.size, b.size) : loadedGap, manifold);
        Vec3 normal = Vec3::Zero();
        Vec3 moment = Vec3::Zero();
        double total = 0;
        for (const ContactPoint& point : manifold.points()) {
            const double load = loadOf(point.feature);
            normal += load * point.normal;
            moment += load * point.position;
            total += load;
        }
        if (total > 0) {
            for (const auto& [body, sign] :
                 {std::pair(key.bodyA, 1.0), std::pair(key.bodyB, -1.0)}) {
                add(body, ForceKind::Normal, moment / total, sign * normal);
                add(body, ForceKind::Friction, moment / total, sign * friction);
            }
        }
    }

    const Model& model_;
    const State& state_;
    std::vector<ForceSample> forces_;
};

} // namespace

std::vector<ForceSample> forcesIn(const Model& model, const State& state, double time) {
    const auto dynamic = std::ranges::count(state.bodies, Motion::Dynamic, &BodyState::motion);
    const std::size_t links = state.contacts.size() + state.warmStarts->size() +
                              state.dormant->size() + state.joints.size();
    if (std::max(static_cast<std::size_t>(dynamic), links) > mostDiagramEntries) {
        return {};
    }
    Diagram diagram(model, state);
    for (const ContactMemory& memory : state.contacts) {
        diagram.addExact(memory);
    }
    for (const SharedWarmStarts& starts : {state.warmStarts, state.dormant}) {
        for (const WarmStart& start : *starts) {
            diagram.addWarm(start);
        }
    }
    for (std::size_t i = 0; i < state.joints.size(); ++i) {
        diagram.addJoint(i);
    }
    for (int i = 0; i < std::ssize(state.bodies); ++i) {
        if (state.bodies[i].motion == Motion::Dynamic) {
            diagram.addLoads(i, time);
        }
    }
    return diagram.take();
}

} // namespace polhode
