#include "physics/dynamics/exact/exact_step.h"

#include "physics/core/invariant.h"
#include "physics/core/parallel.h"
#include "physics/dynamics/exact/integrators.h"
#include "physics/dynamics/exact/island_builder.h"
#include "physics/dynamics/islands/body_sets.h"
#include "physics/dynamics/islands/island_threads.h"
#include "physics/dynamics/islands/readings.h"

#include <algorithm>
#include <deque>

namespace polhode {
namespace {

/// A body that exceeded its motion margin gets this multiple of its actual travel as the new one.
constexpr double wideningFactor = 1.5;

/// The time constant (s) of `recentRmsSpeed`, so that a crowd's tolerance tightens gradually as it
/// comes to rest. While it is loose, a heap sinks and is pushed out again, which adds energy.
constexpr double rmsSpeedDecayTime = 0.05;
/// Fewer bodies take less time than it does to hand them to another thread.
constexpr std::size_t fewestBodiesToShare = 8;

} // namespace

class ExactStep::Stepper {
public:
    // An impact may carry a body beyond its motion margin. If it could then have touched something
    // that the broad phase left out, the tick is repeated with wider margins.
    bool advance(const Model& model, const State& state, double duration) {
        setMotionMargins(model, state, duration);
        sleepers_ = search_.findSleepers(model, state, state.sets->exact, motionMargins_);
        while (sleepers_.empty()) {
            builder_.build(model, state, motionMargins_, duration);
            advanceIslands(model, state, duration);
            if (!widenWhereMissed(model, state, duration)) {
                break;
            }
        }
        return sleepers_.empty();
    }

    std::span<const int> sleepers() const { return sleepers_; }

    void commit(State& state, double duration) {
        require(sleepers_.empty(), "the tick was taken");
        const BodyGroups& islands = builder_.islands();
        forEachItem(bodies_.size(),
                    [&](std::size_t i) { state.bodies[bodies_[i].index] = bodies_[i].state; });
        forEachItem(joints_.size(),
                    [&](std::size_t i) { state.joints[islands.joints().items[i]] = joints_[i]; });
        Ledger ledger;
        hits_.clear();
        for (const Outcome& outcome : std::span(outcomes_).first(islands.count())) {
            ledger.add(outcome.ledger);
            hits_.insert(hits_.end(), outcome.hits.begin(), outcome.hits.end());
        }
        state.ledger.add(ledger);
        std::ranges::stable_sort(hits_, {}, &Hit::time);
        for (const Hit& hit : hits_) {
            state.hits.add(hit);
        }
        if (!bodies_.empty()) {
            commitContacts(state, duration);
        }
    }

private:
    struct MovedBody {
        int index = 0;
        BodyState state;
        double travel = 0;
    };
    /// What an island adds to the whole. These are summed in the islands' order, so the number of
    /// threads changes no bit.
    struct Outcome {
        Ledger ledger;
        std::vector<Hit> hits;
    };
    /// The scratch memory of one thread.
    struct Lane {
        Island island;
        Integrators integrators;
    };

    void setMotionMargins(const Model& model, const State& state, double duration) {
        const BodySets& sets = *state.sets;
        if (!sets.exact.empty() || !sets.driven.empty()) {
            motionMargins_.assign(state.bodies.size(), 0);
        }
        for (const auto* list : {&sets.exact, &sets.driven}) {
            forEachItem(list->size(), [&](std::size_t k) {
                const int i = (*list)[k];
                motionMargins_[i] =
                    motionMarginOf(model.bodies[i], state.bodies[i], model.laws, duration);
            });
        }
    }

    void advanceIslands(const Model& model, const State& state, double duration) {
        const BodyGroups& islands = builder_.islands();
        const auto count = static_cast<std::size_t>(islands.count());
        bodies_.resize(islands.bodies().items.size());
        joints_.resize(islands.joints().items.size());
        outcomes_.resize(std::max(outcomes_.size(), count));
        const std::size_t lanes =
            lanesForIslands(count, fewestBodiesToShare, [&](std::size_t number) {
                return islands.bodies(static_cast<int>(number)).size();
            });
        lanes_.resize(std::max(lanes_.size(), lanes));
        forEachTask(count, lanes, [&](std::size_t lane, std::size_t task) {
            Island& island = lanes_[lane].island;
            const auto number = static_cast<int>(task);
            const auto load = [&] { builder_.load(number, model, state, island); };
            keepIsland(number, island,
                       lanes_[lane].integrators.advance(island, duration, std::cref(load)));
        });
    }

    void keepIsland(int number, const Island& island, Integrator integrator) {
        auto moved = bodies_.begin() + builder_.islands().bodies().start[number];
        for (const Mover& mover : island.dynamicMovers()) {
            moved->index = mover.index;
            moved->travel = mover.travel;
            BodyState& body = moved++->state = *mover.state;
            clearReadings(body);
            body.center = mover.center();
            body.orientation = mover.now.orientation;
            body.velocity = mover.velocity();
            body.acceleration = mover.acceleration;
            if (const auto axis = onlyTurningAxis(*mover.model, island.world())) {
                body.velocity.momentum = axis->dot(body.velocity.momentum) * *axis;
            }
            body.activity.integrator = integrator;
            body.activity.yieldedTicks =
                integrator == Integrator::Yielding ? body.activity.yieldedTicks + 1 : 0;
            body.activity.smoothStep = island.smoothStep;
            body.activity.lastImpact = island.lastImpact;
            body.activity.recentRmsSpeed =
                island.recentRmsSpeed * (1 - tickLength / rmsSpeedDecayTime);
            body.activity.freeTravel -= mover.travel;
            if (hasDiverged(body)) {
                throwDiverged(*island.model, island.model->bodies.idOf(mover.index), island.time);
            }
            notePeakSpeed(*mover.model, body);
        }
        std::ranges::transform(island.joints,
                               joints_.begin() + builder_.islands().joints().start[number],
                               &JointConstraint::state);
        outcomes_[number].ledger = island.ledger;
        outcomes_[number].hits = island.hits;
    }

    /// Returns whether a motion margin was too small to find a pair that may have touched. It
    /// widens only the margins in the islands concerned, so the others repeat bit for bit.
    bool widenWhereMissed(const Model& model, const State& state, double duration) {
        if (std::ranges::none_of(bodies_, [&](const MovedBody& body) {
                return body.travel > motionMargins_[body.index];
            })) {
            return false;
        }
        reaches_ = motionMargins_;
        for (const MovedBody& body : bodies_) {
            reaches_[body.index] = std::max(reaches_[body.index], body.travel);
        }
        sleepers_ = search_.findSleepers(model, state, state.sets->exact, reaches_);
        const BodyGroups& islands = builder_.islands();
        std::vector<bool> missed(islands.count());
        for (const PairKey& key :
             search_.find(model, state, state.sets->exact, reaches_, duration)) {
            const double reach = reaches_[key.bodyA] + reaches_[key.bodyB];
            if (reach > motionMargins_[key.bodyA] + motionMargins_[key.bodyB] &&
                !std::ranges::binary_search(builder_.pairs(), key, {}, &PiecePair::key) &&
                search_.examine(model, key, reach).clearance <= reach) {
                missed[islands.groupOf(key.bodyA)] = true;
                missed[islands.groupOf(islands.groupOf(key.bodyB) >= 0 ? key.bodyB : key.bodyA)] =
                    true;
            }
        }
        for (const MovedBody& body : bodies_) {
            if (missed[islands.groupOf(body.index)] && body.travel > motionMargins_[body.index]) {
                motionMargins_[body.index] = wideningFactor * body.travel;
            }
        }
        return std::ranges::find(missed, true) != missed.end();
    }

    void commitContacts(State& state, double duration) const {
        std::erase_if(state.reactions, [&](const Reaction& reaction) {
            return state.bodies[reaction.from].isExact();
        });
        // Most are written over their own, and so keep sharing its persistent manifold.
        state.contacts.resize(std::ranges::count_if(
            builder_.contacts(), [](const Contact* contact) { return !contact->now().empty(); }));
        auto kept = state.contacts.begin();
        for (const Contact* contact :
             withPrefetch<ContactPart::Now | ContactPart::Memory>(builder_.contacts())) {
            if (!contact->now().empty()) {
                (*kept++ = contact->memory).key = contact->lastingKey();
            }
            contact->takeReadings();
        }

        if (!std::ranges::is_sorted(state.contacts, {}, &ContactMemory::key)) {
            std::ranges::sort(state.contacts, {}, &ContactMemory::key);
        }
        const std::span pairs = builder_.pairs();
        ContactTotals touch;
        for (std::size_t i = 0; i < pairs.size(); ++i) {
            const PiecePair& pair = pairs[i];
            touch.add(pair.normalImpulse, pair.frictionImpulse, pair.gap, pair.slip);
            if (i + 1 == pairs.size() || !sameBodies(pairs[i + 1].key, pair.key)) {
                BodyState& other = state.bodies[pair.key.bodyB];
                touch.record(pair.key, duration, state.bodies[pair.key.bodyA],
                             other.motion == Motion::Dynamic ? &other : nullptr, state.reactions);
                touch = {};
            }
        }
    }

    BroadPhase search_;
    IslandBuilder builder_;
    std::deque<Lane> lanes_;
    std::vector<double> motionMargins_;
    std::vector<double> reaches_; ///< the larger of each body's motion margin and its travel

    // The outcome.
    std::vector<int> sleepers_;
    std::vector<MovedBody> bodies_;
    std::vector<JointState> joints_;
    std::vector<Outcome> outcomes_;
    std::vector<Hit> hits_;
};

ExactStep::ExactStep() : stepper_(std::make_unique<Stepper>()) {}

ExactStep::~ExactStep() = default;

bool ExactStep::advance(const Model& model, const State& state, double duration) {
    return stepper_->advance(model, state, duration);
}

std::span<const int> ExactStep::sleepersInReach() const {
    return stepper_->sleepers();
}

void ExactStep::commit(State& state, double duration) {
    stepper_->commit(state, duration);
}

} // namespace polhode
