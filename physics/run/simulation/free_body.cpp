#include "physics/run/simulation/free_body.h"

#include "physics/dynamics/islands/readings.h"
#include "physics/dynamics/model/body_motion.h"
#include "physics/dynamics/model/energy.h"
#include "physics/dynamics/model/joint_motion.h"
#include "physics/geometry/contact/collide.h"

#include <algorithm>
#include <map>

namespace polhode {
namespace {

/// A scene with more bodies or contacts has no diagram: its arrows could not be read, and would
/// fill the recording.
constexpr std::size_t mostDiagramEntries = 128;

/// A point of an approximate contact that is farther open than this share of the smaller piece
/// bears no load, whatever its warm start holds.
constexpr double loadedShare = 0.05;
/// Forces of one kind that act this near each other (m) are one arrow.
constexpr double sameArrowDistance = 1e-9;

/// `pull` is positive if the joint draws its ends together.
ForceKind forceKindOf(const Joint& joint, double pull) {
    if (!hasLength(joint)) {
        return ForceKind::Joint;
    }
    if (joint.is<Spring>()) {
        return ForceKind::Spring;
    }
    return joint.is<Rod>() && pull < 0 ? ForceKind::Compression : ForceKind::Tension;
}

class Diagram {
public:
    Diagram(const Model& model, const State& state) : model_(model), state_(state) {}

    std::vector<ForceSample> take() { return std::move(forces_); }

    void addContact(const ContactMemory& memory) {
        addContact(memory.key, state_.bodies[memory.key.bodyA].center + memory.centerOfPressure,
                   memory.normalForce, memory.friction[1].linear);
    }

    /// A warm start keeps no places, so its points are found again.
    void addContact(const WarmStart& start) {
        const PairKey& key = start.key;
        const Collider& a = pieceOf(key.bodyA, key.pieceA).collider;
        const Collider& b = pieceOf(key.bodyB, key.pieceB).collider;
        Manifold manifold;
        collide(a, placeOf(state_.bodies[key.bodyA]), b, placeOf(state_.bodies[key.bodyB]),
                loadedShare * std::min(a.size, b.size), manifold);
        Vec3 normal = Vec3::Zero();
        Vec3 moment = Vec3::Zero();
        double total = 0;
        for (const ContactPoint& point : manifold.points()) {
            const double load = start.forceAt(point.feature);
            normal += load * point.normal;
            moment += load * point.position;
            total += load;
        }
        if (total > 0) {
            addContact(key, moment / total, normal, start.friction.cast<double>());
        }
    }

    /// `push` is its force on body a, less any that a force law gives.
    void addJoint(const JointModel& joint, const JointGeometry& geometry, const Vec3& push) {
        const bool turned = joint.kinematics->runsOverWheels;
        const ForceKind kind = forceKindOf(*findById(model_.scene->joints, joint.id),
                                           push.dot(geometry.anchorB - geometry.anchorA));
        add(joint.bodyA, kind, geometry.anchorA, push);
        add(joint.bodyB, kind, geometry.anchorB,
            -(turned ? Vec3(push.norm() * geometry.coordinate.onB.linear) : push));
    }

    /// After the contacts, which give a top its footing.
    void addLaws(int index, double time) {
        const StateView view(model_, state_, time);
        Subject body = view.subject(index);
        body.footing = footings_[index];
        model_.laws.forEachOn(index, body.model, body.state, [&](const ForceLaw& law) {
            if (const Load load = law.loadOn(body); law.arrow) {
                add(index, *law.arrow, body.state.center + load.arm, load.wrench.linear);
            }
        });
    }

private:
    const Piece& pieceOf(int body, int piece) const { return model_.bodies[body].pieces[piece]; }

    void add(int body, ForceKind kind, const Vec3& point, const Vec3& force) {
        if (body == worldBody || state_.bodies[body].motion != Motion::Dynamic || force.isZero(0)) {
            return;
        }
        const Id id = model_.bodies.idOf(body);
        // A spring and its damper are one force.
        const auto twin = std::ranges::find_if(forces_, [&](const ForceSample& other) {
            return kind == ForceKind::Spring && other.on == id && other.kind == kind &&
                   (other.point - point).norm() < sameArrowDistance &&
                   other.force.normalized().cross(force.normalized()).isZero(sameArrowDistance);
        });
        if (twin != forces_.end()) {
            twin->force += force;
        } else {
            forces_.push_back({id, kind, point, force});
        }
    }

    /// One normal force and one of friction, at the centre of pressure.
    void addContact(const PairKey& key, const Vec3& point, const Vec3& normal,
                    const Vec3& friction) {
        const Piece& a = pieceOf(key.bodyA, key.pieceA);
        const Piece& b = pieceOf(key.bodyB, key.pieceB);
        noteFooting(a, b, normal.normalized(), model_.world, footings_[key.bodyA]);
        noteFooting(b, a, -normal.normalized(), model_.world, footings_[key.bodyB]);
        for (const auto& [body, sign] : {std::pair(key.bodyA, 1.0), std::pair(key.bodyB, -1.0)}) {
            add(body, ForceKind::Normal, point, sign * normal);
            add(body, ForceKind::Friction, point, sign * friction);
        }
    }

    const Model& model_;
    const State& state_;
    std::vector<ForceSample> forces_;
    std::map<int, Footing> footings_;
};

} // namespace

std::vector<ForceSample> forcesIn(const Model& model, const State& state, double time) {
    const auto dynamic = std::ranges::count(state.bodies, Motion::Dynamic, &BodyState::motion);
    const std::size_t links = state.contacts.size() + state.warmStarts->size() +
                              state.sleepingContacts->size() + state.sleepingWarmStarts->size() +
                              state.joints.size();
    if (std::max(static_cast<std::size_t>(dynamic), links) > mostDiagramEntries) {
        return {};
    }
    Diagram diagram(model, state);
    const auto addContact = [&](const auto& contact) { diagram.addContact(contact); };
    std::ranges::for_each(state.contacts, addContact);
    std::ranges::for_each(*state.sleepingContacts, addContact);
    std::ranges::for_each(*state.warmStarts, addContact);
    std::ranges::for_each(*state.sleepingWarmStarts, addContact);
    for (std::size_t i = 0; i < state.joints.size(); ++i) {
        diagram.addJoint(model.joints[i], geometryOf(model, state, i), state.joints[i].push);
    }
    for (std::size_t i = 0; i < state.softJoints.size(); ++i) {
        const JointModel& joint = model.softJoints[i].joint;
        const JointGeometry geometry = geometryOf(model, state, model.softJoints[i]);
        diagram.addJoint(joint, geometry, forceOf(joint, state.softJoints[i], geometry));
    }
    for (int i = 0; i < std::ssize(state.bodies); ++i) {
        if (state.bodies[i].motion == Motion::Dynamic) {
            diagram.addLaws(i, time);
        }
    }
    return diagram.take();
}

} // namespace polhode
