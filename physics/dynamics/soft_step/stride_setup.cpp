// The stride solver's way in from a state.
#include "physics/dynamics/body_motion.h"
#include "physics/dynamics/exact/tolerances.h"
#include "physics/dynamics/roster.h"
#include "physics/dynamics/soft_step/look_ahead.h"
#include "physics/dynamics/soft_step/stride_solver.h"

#include <algorithm>

namespace polhode {
namespace {

/// A ball that is this share of its size from an edge meets it within 0.005 rad of the true normal.
constexpr double touchShare = 1e-5;

/// Overlap beyond this share of a body's size is no sag.
constexpr double greatestLiftShare = 0.01;

/// The greatest acceleration that a unit force at an anchor gives it.
double mobilityAt(const StrideBody& body, const Vec3& anchor) {
    return body.inverseMass.x() + anchor.squaredNorm() * body.inverseInertia.trace() / 2;
}

} // namespace

int StrideSolver::slotOf(int body, const Model& model, const State& state) {
    static const BodyModel worldModel;
    static const BodyState worldState;
    int& slot = slots_[body + 1];
    if (slot < 0) {
        slot = static_cast<int>(bodies_.size());
        const bool isWorld = body == worldBody;
        bodies_.emplace_back(body, isWorld ? worldModel : model.bodies[body],
                             isWorld ? worldState : state.bodies[body], model.world);
        places_.push_back(bodies_.back().place());
    }
    return slot;
}

void StrideSolver::load(const Model& model, const State& state, std::span<const PairKey> pairs,
                        std::span<const double> allowances, Pace& pace) {
    bodies_.clear();
    places_.clear();
    slots_.assign(state.bodies.size() + 1, -1);
    for (const int body : state.roster->soft) {
        slotOf(body, model, state);
        pace.addBody(model.bodies[body], model.world);
    }
    dynamicCount_ = bodies_.size();
    findContacts(model, state, pairs, allowances, pace);
    findJoints(model, state, pace);
}

void StrideSolver::findContacts(const Model& model, const State& state,
                                std::span<const PairKey> pairs, std::span<const double> allowances,
                                Pace& pace) {
    static const WarmStart cold;
    found_.clear();
    points_.clear();
    contacts_.clear();
    const double duration = pace.ticks() * tickLength;
    std::vector<bool> turningCounted(state.bodies.size());
    auto known = state.warmStarts->begin();
    for (const PairKey& key : pairs) {
        if (!state.bodies[key.bodyA].isSoft() || state.bodies[key.bodyB].isExact()) {
            continue;
        }
        while (known != state.warmStarts->end() && known->key < key) {
            ++known;
        }
        const bool remembered = known != state.warmStarts->end() && known->key == key;
        const double margin = allowances[key.bodyA] + allowances[key.bodyB];
        if (!addContact(model, state, key, remembered ? *known : cold, margin, duration, pace)) {
            continue;
        }
        for (const int body : {key.bodyA, key.bodyB}) {
            if (!turningCounted[body]) {
                turningCounted[body] = true;
                pace.addTurning(model.bodies[body], state.bodies[body], model.world);
            }
        }
    }
}

bool StrideSolver::addContact(const Model& model, const State& state, const PairKey& key,
                              const WarmStart& last, double margin, double duration, Pace& pace) {
    const int slotA = slotOf(key.bodyA, model, state);
    const int slotB = slotOf(key.bodyB, model, state);
    const double size = sizeOf(model.bodies[key.bodyA]);
    Encounter encounter{&model.bodies[key.bodyA].pieces[key.pieceA].collider,
                        &model.bodies[key.bodyB].pieces[key.pieceB].collider,
                        places_[slotA],
                        places_[slotB],
                        bodies_[slotA].velocity.linear - bodies_[slotB].velocity.linear,
                        duration,
                        margin,
                        touchShare * size};
    // A body that has sagged into one tile would see the side of the next as a wall.
    Vec3 lift = Vec3::Zero();
    if (bodies_[slotB].motion != Motion::Dynamic) {
        const double sag = std::min(state.bodies[key.bodyA].penetration + allowedOverlap,
                                    greatestLiftShare * size);
        lift = -sag * model.world.gravity.normalized();
        encounter.placeA.position += lift;
    }
    manifold_.axis = last.axis.cast<double>();
    const double wait = lookAhead(encounter, manifold_);
    if (manifold_.empty()) {
        return false;
    }
    found_.push_back({slotA, slotB, points_.size(), manifold_.points().size(), &last,
                      manifold_.axis.cast<float>()});
    StrideContact& contact = contacts_.emplace_back();
    contact.key = key;
    contact.apart = encounter.placeA.position - encounter.placeB.position;
    double clearance = infinity;
    for (const ContactPoint& point : manifold_.points()) {
        const double closed = std::max(0.0, -wait * point.normal.dot(encounter.velocity));
        points_.push_back({.normal = point.normal,
                           .gap = point.gap + closed - point.normal.dot(lift),
                           .measuredGap = point.gap,
                           .armA = point.position - encounter.placeA.position,
                           .feature = point.feature});
        clearance = std::min(clearance, points_.back().gap);
    }
    pace.addContact(encounter.velocity.norm(), clearance,
                    size + std::min(size, encounter.b->halfThickness));
    return true;
}

void StrideSolver::findJoints(const Model& model, const State& state, Pace& pace) {
    const auto isSoft = [&](int body) { return body != worldBody && state.bodies[body].isSoft(); };
    jointIndices_.clear();
    for (int i = 0; i < std::ssize(model.joints); ++i) {
        const JointModel& joint = model.joints[i];
        if (!isSoft(joint.bodyA) && !isSoft(joint.bodyB)) {
            continue;
        }
        jointIndices_.push_back(i);
        const int slotA = slotOf(joint.bodyA, model, state);
        const int slotB = slotOf(joint.bodyB, model, state);
        const StrideBody& a = bodies_[slotA];
        const StrideBody& b = bodies_[slotB];
        const double mobility = mobilityAt(a, joint.anchorA) + mobilityAt(b, joint.anchorB);
        pace.addOscillation(std::sqrt(joint.stiffness * mobility));
        pace.addOscillation(std::max(a.velocity.angular.norm(), b.velocity.angular.norm()));
    }
}

void StrideSolver::prepare(const Model& model, const State& state, double stride, double kick) {
    for (std::size_t i = 0; i < contacts_.size(); ++i) {
        const Found& found = found_[i];
        StrideContact& contact = contacts_[i];
        contact.a = &bodies_[found.slotA];
        contact.b = &bodies_[found.slotB];
        contact.points = std::span(points_).subspan(found.firstPoint, found.pointCount);
        const Material material = mix(contact.a->model->pieces[contact.key.pieceA],
                                      contact.b->model->pieces[contact.key.pieceB], model.world);
        contact.prepare(material, *found.last, sizeOf(*contact.a->model), stride, kick);
    }
    joints_.clear();
    for (const int i : jointIndices_) {
        const JointModel& joint = model.joints[i];
        joints_.emplace_back(i, joint, state.joints[i], bodies_[slots_[joint.bodyA + 1]],
                             bodies_[slots_[joint.bodyB + 1]], model.world.planar, kick);
    }
}

} // namespace polhode
