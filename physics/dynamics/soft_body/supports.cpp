// The part of the search that finds what holds the rigid bodies that soft ones act on: their
// joints, their resting contacts, and those of the bodies beyond.
#include "physics/dynamics/model/tolerances.h"
#include "physics/dynamics/soft_body/contact_search.h"
#include "physics/geometry/contact/collide.h"

namespace polhode {
namespace {

/// More bodies than this that hold each other would be too costly to solve with every step of the
/// nodes. Soft bodies meet each of them as a free one.
constexpr std::size_t mostSupportedBodies = 64;
constexpr std::size_t mostSupportedWhenFast = 8;

/// A contact that will close faster than this (m/s) is an impact, which the rigid bodies' own step
/// locates, and gives its restitution.
constexpr double fastestSupport = 4 * fastestLanding;

} // namespace

void NodeContactSearch::restOn(const Model& model, const State& state, int body, int other,
                               double duration) {
    // The nodes may drive either body as far as they go themselves.
    const double margin = motionMargins_[body] + motionMargins_[other] + nodeTravel_;
    RigidProxy& own = proxyOf(model, state, body);
    RigidProxy& theirs = proxyOf(model, state, other);
    const BodyModel& first = model.bodies[body];
    const BodyModel& second = model.bodies[other];
    const std::size_t earlier = list_.contacts.size();
    const auto meetPieces = [&](int piece, int otherPiece) {
        Manifold manifold;
        collide(first.pieces[piece].collider, own.place, second.pieces[otherPiece].collider,
                theirs.place, margin, manifold);
        list_.meet({-1, body, other, piece, otherPiece},
                   mix(first.pieces[piece], second.pieces[otherPiece], model.world));
        for (const ContactPoint& point : manifold.points()) {
            NodeContact contact;
            contact.resting = &own;
            contact.rigid = &theirs;
            contact.arm = point.position - theirs.place.position;
            contact.normal = point.normal;
            contact.gap = point.gap;
            const double rate = contact.relativeVelocity().dot(point.normal);
            contact.impending = rate < -fastestSupport && point.gap + duration * rate < 0;
            // Scenery must still take its share of a blow, or the body would be stopped twice. But
            // the load for a blow from another body would reach this one before the blow did.
            if (!contact.impending || !theirs.body.dynamic) {
                list_.add(contact, {point.feature});
            }
        }
    };
    for (int piece = 0; piece < std::ssize(first.pieces); ++piece) {
        const Collider& collider = first.pieces[piece].collider;
        const Bounds box =
            frameOf(collider, own.place.within(theirs.place)).enclose(collider.bounds);
        second.pieceTree.forEachOverlap(widened(box, margin),
                                        [&](int otherPiece) { meetPieces(piece, otherPiece); });
    }
    if (list_.contacts.size() > earlier && theirs.body.dynamic) {
        queue_.push_back(other);
    }
}

/// Adds a body's joints and contacts with the bodies that are not yet done, and queues those
/// bodies.
void NodeContactSearch::addSupportsOf(const Model& model, const State& state, int body,
                                      double duration) {
    const auto isNew = [&](int other) {
        return other == worldBody || visits_[other] != Visit::Done;
    };
    for (std::size_t i = 0; i < model.joints.size(); ++i) {
        const JointModel& joint = model.joints[i];
        const int other = joint.bodyA == body ? joint.bodyB : joint.bodyA;
        // A gear on a moving carrier needs a third body, and is left to the rigid step.
        const bool holds = !joint.isBroken && joint.carrier == worldBody;
        if (holds && (joint.bodyA == body || joint.bodyB == body) && isNew(other)) {
            joints_.emplace_back(joint, state.joints[i],
                                 std::array{rigidEnd(model, state, joint.bodyA),
                                            rigidEnd(model, state, joint.bodyB)},
                                 model.world.planar);
            if (other != worldBody && state.bodies[other].motion == Motion::Dynamic) {
                queue_.push_back(other);
            }
        }
    }
    if (model.bodies[body].pieces.empty()) {
        return;
    }
    const Bounds box = widened(proxyOf(model, state, body).place.enclose(model.bodies[body].bounds),
                               motionMargins_[body] + nodeTravel_);
    for (const BodyTree* tree : treesOf(state)) {
        tree->forEachOverlap(box, [&](int other) {
            if (isNew(other) && !model.ignores(body, other)) {
                restOn(model, state, body, other, duration);
            }
        });
    }
}

/// Adds the supports of every body that is linked to `seed`, by a breadth-first search. If there
/// are too many such bodies, it adds none, and marks them as crowded.
void NodeContactSearch::addSupports(const Model& model, const State& state, int seed,
                                    double duration) {
    const auto contactsBefore = std::ssize(list_.contacts);
    const auto jointsBefore = std::ssize(joints_);
    queue_.assign(1, seed);
    const std::size_t most =
        model.world.accuracy == Accuracy::Fast ? mostSupportedWhenFast : mostSupportedBodies;
    std::size_t count = 0;
    // NOLINTNEXTLINE(modernize-loop-convert): the queue grows on the way
    for (std::size_t next = 0; next < queue_.size(); ++next) {
        const int body = queue_[next];
        if (visits_[body] == Visit::Done) {
            continue;
        }
        if (visits_[body] == Visit::Crowded || ++count > most) {
            std::ranges::for_each(queue_, [&](int each) { visits_[each] = Visit::Crowded; });
            list_.contacts.erase(list_.contacts.begin() + contactsBefore, list_.contacts.end());
            joints_.erase(joints_.begin() + jointsBefore, joints_.end());
            return;
        }
        visits_[body] = Visit::Done;
        addSupportsOf(model, state, body, duration);
    }
}

void NodeContactSearch::findSupports(const Model& model, const State& state, double duration) {
    visits_.assign(state.bodies.size(), Visit::None);
    const auto start = [&](const RigidProxy* proxy) {
        if (proxy != nullptr && proxy->body.dynamic && visits_[proxy->index] == Visit::None) {
            addSupports(model, state, proxy->index, duration);
        }
    };
    const std::size_t contactCount = list_.contacts.size();
    for (std::size_t i = 0; i < contactCount; ++i) {
        start(list_.contacts[i].rigid);
    }
    for (std::size_t i = 0; i < model.softJoints.size(); ++i) {
        start(joints_[i].ends[0].rigid);
        start(joints_[i].ends[1].rigid);
    }
    for (RigidProxy& proxy : proxies_) {
        proxy.crowded = visits_[proxy.index] == Visit::Crowded;
    }
    for (const NodeContact& support : std::span(list_.contacts).subspan(contactCount)) {
        support.resting->supported = support.rigid->supported = true;
    }
    for (const NodeJoint& support : std::span(joints_).subspan(model.softJoints.size())) {
        for (const JointEnd& end : support.ends) {
            if (end.rigid != nullptr) {
                end.rigid->supported = true;
            }
        }
    }
}

} // namespace polhode
