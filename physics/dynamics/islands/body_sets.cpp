#include "physics/dynamics/islands/body_sets.h"

#include "physics/core/invariant.h"

#include <algorithm>

namespace polhode {
namespace {

WarmStart asWarmStart(const WarmStart& start) {
    return start;
}

ContactMemory asMemory(const ContactMemory& memory) {
    return memory;
}

WarmStart asWarmStart(const ContactMemory& memory) {
    WarmStart start{.key = memory.key,
                    .friction = memory.friction[1].linear.cast<float>(),
                    .torque = memory.friction[1].angular.cast<float>(),
                    .axis = memory.axis.cast<float>(),
                    .startedInside = memory.startedInside};
    for (int i = 0; i < memory.count; ++i) {
        start.add(memory.points[i].feature, memory.points[i].force[1]);
    }
    return start;
}

ContactMemory asMemory(const WarmStart& start) {
    ContactMemory memory{.key = start.key, .count = start.count};
    for (std::size_t i = 0; i < start.count; ++i) {
        memory.points[i] = {.feature = start.features[i],
                            .force = {start.forces[i], start.forces[i]}};
    }
    memory.friction.fill({start.friction.cast<double>(), start.torque.cast<double>()});
    memory.axis = start.axis.cast<double>();
    memory.startedInside = start.startedInside;
    return memory;
}

/// Of two entries for one pair, the earlier stays.
template <class Memory>
std::vector<Memory> inOrder(std::vector<Memory> memories) {
    if (!std::ranges::is_sorted(memories, {}, &Memory::key)) {
        std::ranges::stable_sort(memories, {}, &Memory::key);
    }
    const auto repeats = std::ranges::unique(memories, {}, &Memory::key);
    memories.erase(repeats.begin(), repeats.end());
    return memories;
}

void refileContacts(State& state) {
    // Awake, then asleep.
    std::array<std::vector<ContactMemory>, 2> exact;
    std::array<std::vector<WarmStart>, 2> approximate;
    const auto file = [&]<class Memory>(const Memory& memory) {
        const BodyState& body = state.bodies[memory.key.bodyA];
        const std::size_t list = body.isAsleep() ? 1 : 0;
        if (body.motion != Motion::Dynamic) {
            return;
        }
        if (body.activity.approximate) {
            approximate[list].push_back(asWarmStart(memory));
        } else {
            exact[list].push_back(asMemory(memory));
        }
    };
    std::ranges::for_each(state.contacts, file);
    std::ranges::for_each(*state.sleepingContacts, file);
    std::ranges::for_each(*state.warmStarts, file);
    std::ranges::for_each(*state.sleepingWarmStarts, file);
    state.contacts = inOrder(std::move(exact[0]));
    state.sleepingContacts =
        std::make_shared<const std::vector<ContactMemory>>(inOrder(std::move(exact[1])));
    state.warmStarts =
        std::make_shared<const std::vector<WarmStart>>(inOrder(std::move(approximate[0])));
    state.sleepingWarmStarts =
        std::make_shared<const std::vector<WarmStart>>(inOrder(std::move(approximate[1])));
}

} // namespace

std::vector<int> BodySets::awake() const {
    std::vector<int> both(exact.size() + approximate.size());
    std::ranges::merge(exact, approximate, both.begin());
    return both;
}

void sortIntoSets(const Model& model, State& state) {
    require(!state.stride, "no stride is under way");
    auto sets = std::make_shared<BodySets>();
    std::vector<int> sleepers;
    std::vector<int> scenery;
    for (int i = 0; i < std::ssize(state.bodies); ++i) {
        BodyState& body = state.bodies[i];
        if (body.motion != Motion::Dynamic) {
            (isDriven(body) ? sets->driven : scenery).push_back(i);
            continue;
        }
        body.activity.approximate = body.activity.approximate || model.isAlwaysApproximate(i);
        if (body.isAsleep()) {
            sleepers.push_back(i);
        } else {
            (body.activity.approximate ? sets->approximate : sets->exact).push_back(i);
        }
    }
    for (const int body : sets->approximate) {
        sets->leastApproximateSize =
            std::min(sets->leastApproximateSize, model.bodies[body].size());
    }
    sets->sleepers.build(model, state, sleepers);
    if (state.sets) {
        sets->scenery = state.sets->scenery;
    } else {
        auto tree = std::make_shared<BodyTree>();
        tree->build(model, state, scenery);
        sets->scenery = std::move(tree);
    }
    state.sets = std::move(sets);
    refileContacts(state);
}

void setApproximate(const Model& model, State& state, std::span<const int> bodies,
                    bool approximate) {
    require(model.world.accuracy == Accuracy::Fast, "only the user chooses the approximate step");
    for (const int body : bodies) {
        state.bodies[body].activity.approximate = approximate;
        state.bodies[body].activity.calmReviews = 0;
    }
    sortIntoSets(model, state);
}

} // namespace polhode
