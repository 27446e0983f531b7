// The part of `StrideSolver` that loads bodies, contacts and joints from the `State`.
#include "physics/core/prefetch.h"
#include "physics/dynamics/approximate/stride_solver.h"
#include "physics/dynamics/islands/body_sets.h"
#include "physics/dynamics/islands/readings.h"
#include "physics/dynamics/model/energy.h"
#include "physics/dynamics/model/joint_motion.h"
#include "physics/dynamics/model/live_values.h"

#include <algorithm>
#include <mutex>
#include <utility>

namespace polhode {
namespace {

/// The swing of a body on a loaded joint need only be stable, and may take longer steps than a
/// spring's.
constexpr double swingShare = 0.25;

/// Each part has a spare slot, on a cache line of its own. They come after those that the bodies
/// and the world could take.
std::size_t spareSlotOf(std::size_t part, const State& state) {
    return state.bodies.size() + 2 * (part + 1);
}

} // namespace

void StrideSolver::load(const Model& model, const State& state, const StridePairs& near,
                        StrideLimits& limits) {
    beginTick(model, state);
    limits.addSize(state.sets->leastApproximateSize, model.world);
    assignSlots(state);
    finder_.find(model, state, near, std::span(slots_).subspan(1), limits);
    fileContacts(model, state, limits);
    loadBodies(model, state, limits);
    findJoints(model, state, limits);
    findLaws(model, state, limits);
    if (std::ranges::any_of(loaded_, [&](int slot) { return bodies_[slot].model->isTop; })) {
        findFootings(model);
    }
}

void StrideSolver::assignSlots(const State& state) {
    const std::vector<int>& approximate = state.sets->approximate;
    dissection_.divide(state, approximate);
    dynamicCount_ = approximate.size();
    slots_.assign(state.bodies.size() + 1, -1);
    listed_.resize(dynamicCount_);
    for (std::size_t i = 0; i < dynamicCount_; ++i) {
        slots_[approximate[i] + 1] = dissection_.slotOf(i);
        listed_[dissection_.slotOf(i)] = static_cast<int>(i);
    }
    bodies_.reserve(slots_.size()); // scenery joins later
    bodies_.resize(dynamicCount_);
}

void StrideSolver::loadBodies(const Model& model, const State& state, StrideLimits& limits) {
    const std::vector<int>& approximate = state.sets->approximate;
    turnLeft_.resize(dynamicCount_);
    loadings_.resize(dynamicCount_);
    lanes_.reset(spareSlotOf(batches_.size(), state), model.world.planar);
    loaded_.clear();
    const StrideLimits earlier = limits;
    std::mutex merging;
    dissection_.forEachBlock([&](std::size_t from, std::size_t until) {
        StrideLimits own = earlier;
        HeldLoads held(*this, earlier.duration());
        std::vector<int> loaded;
        for (std::size_t slot = from; slot < until; ++slot) {
            const int coming = approximate[listed_[std::min(slot + 3, until - 1)]];
            prefetch(model.bodies[coming]);
            prefetch(state.bodies[coming]);
            const int body = approximate[listed_[slot]];
            bodies_[slot] = StrideBody(body, model.bodies[body], state.bodies[body], model);
            setLanes(slot);
            turnLeft_[slot] = bodies_[slot].tumbles(model.world)
                                  ? inertiaRefreshAngle(finder_.isCrowded())
                                  : std::numeric_limits<float>::infinity();
            if (touched_[slot] != 0) {
                own.addTurning(model.bodies[body], state.bodies[body], model.world);
            }
            loadings_[slot] = held.loadingOf(body);
            if (loadings_[slot] == Loading::Followed) {
                loaded.push_back(static_cast<int>(slot));
            }
        }
        // The order of the blocks does not matter, as `findLaws` sorts the list.
        const std::scoped_lock lock(merging);
        limits.narrowTo(own);
        loaded_.insert(loaded_.end(), loaded.begin(), loaded.end());
    });
}

void StrideSolver::setLanes(std::size_t slot) {
    const StrideBody& body = bodies_[slot];
    lanes_.set(slot, body.velocity, body.inverseMass.x(), body.inverseInertia,
               swingRadiusOf(*body.model, body.motion));
}

int StrideSolver::slotOf(int body, const Model& model, const State& state) {
    static const BodyModel worldModel;
    static const BodyState worldState;
    int& slot = slots_[body + 1];
    if (slot < 0) {
        slot = static_cast<int>(bodies_.size());
        const bool isWorld = body == worldBody;
        bodies_.emplace_back(body, isWorld ? worldModel : model.bodies[body],
                             isWorld ? worldState : state.bodies[body], model);
    }
    return slot;
}

void StrideSolver::fileContacts(const Model& model, const State& state, StrideLimits& limits) {
    batches_.resize(dissection_.partLimit());
    for (ContactBatch& batch : batches_) {
        batch.members.clear();
    }
    touched_.assign(dynamicCount_, 0);
    contactCount_ = 0;
    anyEasing_ = false;
    finder_.forEachEntry([&](ContactEntry entry) {
        entry.number = contactCount_++;
        anyEasing_ |= entry.easing;
        const int mover = entry.slotB < 0 ? entry.slotA : entry.slotB;
        touched_[entry.slotA] = touched_[mover] = 1;
        if (entry.slotB < 0) {
            entry.slotB = slotOf(entry.contact->key.bodyB, model, state);
        }
        batches_[dissection_.partOf(entry.slotA, mover)].members.push_back(entry);
    });
    for (const StrideBody& scenery : std::span(bodies_).subspan(dynamicCount_)) {
        limits.addTurning(*scenery.model, state.bodies[scenery.index], model.world);
    }
}

void StrideSolver::findJoints(const Model& model, const State& state, StrideLimits& limits) {
    const auto isApproximate = [&](int body) {
        return body != worldBody && state.bodies[body].isApproximate();
    };
    jointIndices_.clear();
    for (int i = 0; i < std::ssize(model.joints); ++i) {
        const JointModel& joint = model.joints[i];
        if (joint.isBroken || (!isApproximate(joint.bodyA) && !isApproximate(joint.bodyB))) {
            continue;
        }
        jointIndices_.push_back(i);
        const int slotA = slotOf(joint.bodyA, model, state);
        const int slotB = slotOf(joint.bodyB, model, state);
        loaded_.insert(loaded_.end(),
                       {slotA, slotB, joint.gearing ? slotOf(joint.carrier, model, state) : slotA});
        const StrideBody& a = bodies_[slotA];
        const StrideBody& b = bodies_[slotB];
        // A pull on an arm swings its body at sqrt(force arm / inertia).
        const double turning = joint.anchorA.norm() * a.inverseInertia.trace() +
                               joint.anchorB.norm() * b.inverseInertia.trace();
        limits.addOscillation(
            swingShare *
            std::sqrt(forceOf(joint, state.joints[i], geometryOf(model, state, i)).norm() *
                      turning));
        limits.addOscillation(std::max(a.velocity.angular.norm(), b.velocity.angular.norm()));
    }
}

void StrideSolver::findLaws(const Model& model, const State& state, StrideLimits& limits) {
    const auto isApproximate = [&](int body) { return state.bodies[body].isApproximate(); };
    for (const ForceLaw* law : model.laws.couplings()) {
        if (law->bodies().size() == 1 || std::ranges::none_of(law->bodies(), isApproximate)) {
            continue;
        }
        for (const int body : law->bodies()) {
            const int slot = loaded_.emplace_back(slotOf(body, model, state));
            if (state.bodies[body].motion == Motion::Kinematic) {
                bodies_[slot].addLaw(*law, state.bodies[body]);
            }
        }
    }
    std::ranges::sort(loaded_);
    loaded_.erase(std::ranges::unique(loaded_).begin(), loaded_.end());
    std::erase_if(loaded_, [&](int slot) { return bodies_[slot].motion == Motion::Static; });
    const Stillness still(*this);
    for (const int slot : loaded_) {
        if (StrideBody& body = bodies_[slot]; std::cmp_less(slot, dynamicCount_)) {
            const BodyState& own = state.bodies[body.index];
            loadings_[slot] = Loading::Followed;
            model.laws.forEachOn(body.index, *body.model, own,
                                 [&](const ForceLaw& law) { body.addLaw(law, own); });
        }
        if (bodies_[slot].isLoaded()) {
            limits.addSpring(bodies_[slot].fastestOscillation(*this, state.time()));
        }
    }
    holdsLoads_ = std::ranges::find(loadings_, Loading::Held) != loadings_.end();
}

void StrideSolver::findFootings(const Model& model) {
    const auto stand = [&](int slot, const Piece& own, const Piece& other, const Vec3& normal) {
        if (bodies_[slot].isLoaded()) {
            noteFooting(own, other, normal, model.world, bodies_[slot].footing());
        }
    };
    finder_.forEachEntry([&](const ContactEntry& entry) {
        const StrideContact& contact = *entry.contact;
        if (contact.startGap < levelShare * contact.size) {
            const Piece& a = model.bodies[contact.key.bodyA].pieces[contact.key.pieceA];
            const Piece& b = model.bodies[contact.key.bodyB].pieces[contact.key.pieceB];
            const Vec3 normal =
                (contact.points.empty() ? contact.axis : contact.points[0].normal).cast<double>();
            stand(entry.slotA, a, b, normal);
            stand(slots_[contact.key.bodyB + 1], b, a, -normal);
        }
    });
}

Kinematics StrideSolver::of(int body) const {
    const StrideBody& found = bodies_[slots_[body + 1]];
    return {found.place(), found.velocity};
}

void StrideSolver::shareOutPacks() {
    PackCounts total;
    for (const ContactBatch& batch : batches_) {
        total += batch.counts();
    }
    packs_.fit(total, [](auto& list, std::size_t size) { resizeScratch(list, size); });
    PackRoom free = packs_.room();
    for (ContactBatch& batch : batches_) {
        batch.takeRoom(free);
    }
}

void StrideSolver::holdLoads(std::size_t from, std::size_t until) {
    HeldLoads held(*this, setting_.duration);
    for (std::size_t slot = from; holdsLoads_ && slot < until; ++slot) {
        const StrideBody& body = bodies_[slot];
        const Spatial load =
            loadings_[slot] == Loading::Held ? held.loadsOn(body.index).total() : Spatial();
        lanes_.hold(
            slot, {body.inverseMass.cwiseProduct(load.linear), body.inverseInertia * load.angular});
    }
}

void StrideSolver::prepare(const Model& model, const State& state, double duration, double kick) {
    clock_ = {};
    lanes_.setFall(model.freeFall(), holdsLoads_);
    for (std::size_t slot = dynamicCount_; slot < bodies_.size(); ++slot) {
        setLanes(slot);
    }
    colours_.resize(dynamicCount_);
    setting_ = {&finder_, bodies_, colours_, lanes_.arrays(), duration, kick};
    dissection_.forEachPart([&](std::size_t part) { batches_[part].plan(colours_); });
    shareOutPacks();
    dissection_.reverseOrder();
    dissection_.ascend(
        [&](std::size_t from, std::size_t until) {
            holdLoads(from, until);
            lanes_.assumeDrift(from, until, -kick);
        },
        [&](std::size_t part) {
            lanes_.set(spareSlotOf(part, state), {}, 0, Mat3::Zero(), 0);
            batches_[part].fill(setting_, static_cast<int>(spareSlotOf(part, state)));
        });
    for (const int slot : loaded_) {
        bodies_[slot].openKick();
    }
    joints_.clear();
    for (const int i : jointIndices_) {
        const JointModel& joint = model.joints[i];
        joints_.emplace_back(i, joint, state.joints[i], bodies_[slots_[joint.bodyA + 1]],
                             bodies_[slots_[joint.bodyB + 1]],
                             bodies_[slots_[(joint.gearing ? joint.carrier : joint.bodyA) + 1]],
                             model.world.planar, kick);
        if (const LiveValues* speed = liveValuesOf(model.motorSpeeds, i)) {
            joints_.back().motorSpeed =
                speed->at(Instant{StateView(model, state), state.time()}.later(duration / 2))
                    .linear.x();
        }
        for (std::size_t end = 0; const int body : {joint.bodyA, joint.bodyB}) {
            const auto found = std::ranges::equal_range(loaded_, slots_[body + 1]);
            joints_.back().ends[end++] =
                static_cast<int>((found.empty() ? loaded_.end() : found.begin()) - loaded_.begin());
        }
    }
}

} // namespace polhode
