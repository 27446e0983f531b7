// The part of `StrideSolver` that writes the resulting `Stride`.
#include "physics/core/prefetch.h"
#include "physics/dynamics/approximate/stride_solver.h"
#include "physics/dynamics/islands/body_sets.h"
#include "physics/dynamics/islands/readings.h"

#include <atomic>
#include <utility>

namespace polhode {

// In one descent, so that a block's results are still in the cache when its contacts add to them.
void StrideSolver::storeResults(const Model& model, const State& state, const Pass& pass,
                                Stride& stride, std::span<BodyState> results) {
    const auto warmStarts = warmStarts_.take();
    resizeScratch(*warmStarts, contactCount_);
    std::vector<Ledger> ledgers(batches_.size());
    std::vector<std::vector<Reaction>> reactions(batches_.size());
    std::atomic<bool> diverged = false;
    dissection_.reverseOrder();
    dissection_.ascend(
        [&](std::size_t from, std::size_t until) {
            lanes_.assumeDrift(from, until, pass.kick);
            if (!storeBodies(model, state, from, until, results)) {
                diverged = true;
            }
            if (holdsLoads_) {
                const auto first = static_cast<int>(from);
                ledgers[dissection_.partOf(first, first)] = bookHeldLoads(state, from, until);
            }
        },
        [&](std::size_t part) {
            ContactBatch& batch = batches_[part];
            std::vector<ContactOutcome> outcomes(batch.members.size());
            ledgers[part].add(batch.store(setting_, pass.bounceSpeed, *warmStarts, outcomes));
            reactions[part] = recordTouches(batch.members, outcomes, results);
        });
    // In order, so that the body which is named does not depend on the threads.
    for (std::size_t i = 0; diverged && i < dynamicCount_; ++i) {
        if (hasDiverged(results[i])) {
            throwDiverged(model, model.bodies.idOf(state.sets->approximate[i]), state.time());
        }
    }
    for (std::size_t part = 0; part < batches_.size(); ++part) {
        stride.ledger.add(ledgers[part]);
        stride.reactions.insert(stride.reactions.end(), reactions[part].begin(),
                                reactions[part].end());
    }
    stride.warmStarts = warmStarts;
    stride.manifolds = finder_.takeCache();
}

// It costs less to work them out again than to keep them by account.
Ledger StrideSolver::bookHeldLoads(const State& state, std::size_t from, std::size_t until) const {
    const double duration = setting_.duration;
    HeldLoads held(*this, duration);
    Ledger ledger;
    for (std::size_t slot = from; slot < until; ++slot) {
        if (loadings_[slot] == Loading::Held) {
            const StrideBody& body = bodies_[slot];
            const Spatial way{body.center - state.bodies[body.index].center, lanes_.turn(slot)};
            held.loadsOn(body.index).book(1 / duration * way, duration, ledger);
        }
    }
    return ledger;
}

bool StrideSolver::storeBodies(const Model& model, const State& state, std::size_t from,
                               std::size_t until, std::span<BodyState> results) {
    bool sound = true;
    for (std::size_t slot = from; slot < until; ++slot) {
        const std::size_t coming = std::min(slot + 3, until - 1);
        prefetch(bodies_[std::min(slot + 6, until - 1)]);
        prefetch(*bodies_[coming].model);
        prefetch(state.bodies[bodies_[coming].index]);
        prefetch(results[listed_[coming]]);
        StrideBody& moved = bodies_[slot];
        moved.synchronise(model, clock_, lanes_, slot);
        BodyState& body = results[listed_[slot]] = state.bodies[moved.index];
        clearReadings(body);
        body.activity.integrator = Integrator::Approximate;
        body.acceleration = (moved.velocity.linear - body.velocity.linear) / setting_.duration;
        moved.store(model.world, body);
        notePeakSpeed(*moved.model, body);
        sound = sound && !hasDiverged(body);
        travels_[listed_[slot]] = moved.travel;
    }
    return sound;
}

// The pieces of one pair of bodies are neighbours in a batch.
std::vector<Reaction> StrideSolver::recordTouches(std::span<const ContactEntry> members,
                                                  std::span<const ContactOutcome> outcomes,
                                                  std::span<BodyState> results) const {
    constexpr std::size_t lead = 6;
    std::vector<Reaction> reactions;
    ContactTotals touch;
    bool touches = false;
    for (std::size_t i = 0; i < members.size(); ++i) {
        const ContactEntry& coming = members[std::min(i + lead, members.size() - 1)];
        if (std::cmp_less(coming.slotB, dynamicCount_)) {
            prefetch(results[listed_[coming.slotB]].force);
        }
        prefetch(results[listed_[coming.slotA]].force);
        prefetch(results[listed_[coming.slotA]].penetration);
        const ContactEntry& entry = members[i];
        if (entry.points > 0) {
            const ContactOutcome& outcome = outcomes[i];
            touch.add(Vec3f::Map(outcome.normalImpulse.data()).cast<double>(),
                      Vec3f::Map(outcome.frictionImpulse.data()).cast<double>(), outcome.clearance,
                      outcome.slip);
            touches = true;
        }
        if (touches && (i + 1 == members.size() || members[i + 1].slotA != entry.slotA ||
                        members[i + 1].slotB != entry.slotB)) {
            const bool yields = std::cmp_less(entry.slotB, dynamicCount_);
            touch.record(entry.contact->key, setting_.duration, results[listed_[entry.slotA]],
                         yields ? &results[listed_[entry.slotB]] : nullptr, reactions);
            touch = {};
            touches = false;
        }
    }
    return reactions;
}

} // namespace polhode
