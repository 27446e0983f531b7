#include "physics/dynamics/roster.h"

#include "physics/dynamics/soft_step/pace.h"

#include <algorithm>

namespace polhode {
namespace {

WarmStart condensed(const ContactMemory& memory) {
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

ContactMemory expanded(const WarmStart& start) {
    ContactMemory memory{.key = start.key, .count = start.count};
    for (std::size_t i = 0; i < start.count; ++i) {
        memory.points[i] = {start.features[i], {start.forces[i], start.forces[i]}};
    }
    memory.friction.fill({start.friction.cast<double>(), start.torque.cast<double>()});
    memory.axis = start.axis.cast<double>();
    memory.startedInside = start.startedInside;
    return memory;
}

/// Of two entries for one pair, the earlier stays.
template <class Memory>
void putInOrder(std::vector<Memory>& memories) {
    if (!std::ranges::is_sorted(memories, {}, &Memory::key)) {
        std::ranges::stable_sort(memories, {}, &Memory::key);
    }
    const auto repeats = std::ranges::unique(memories, {}, &Memory::key);
    memories.erase(repeats.begin(), repeats.end());
}

void refileContacts(State& state) {
    std::vector<ContactMemory> exact;
    std::vector<WarmStart> soft;
    std::vector<WarmStart> dormant;
    const auto file = [&](const WarmStart& start) {
        const BodyState& body = state.bodies[start.key.bodyA];
        if (body.isExact()) {
            exact.push_back(expanded(start));
        } else if (body.motion == Motion::Dynamic) {
            (body.isAsleep() ? dormant : soft).push_back(start);
        }
    };
    for (const ContactMemory& memory : state.contacts) {
        if (state.bodies[memory.key.bodyA].isExact()) {
            exact.push_back(memory);
        } else {
            file(condensed(memory));
        }
    }
    std::ranges::for_each(*state.warmStarts, file);
    std::ranges::for_each(*state.dormant, file);
    putInOrder(exact);
    putInOrder(soft);
    putInOrder(dormant);
    state.contacts = std::move(exact);
    state.warmStarts = std::make_shared<const std::vector<WarmStart>>(std::move(soft));
    state.dormant = std::make_shared<const std::vector<WarmStart>>(std::move(dormant));
}

} // namespace

std::vector<int> Roster::awake() const {
    std::vector<int> both(exact.size() + soft.size());
    std::ranges::merge(exact, soft, both.begin());
    return both;
}

void enrol(const Model& model, State& state) {
    auto roster = std::make_shared<Roster>();
    std::vector<int> sleepers;
    std::vector<int> scenery;
    for (int i = 0; i < std::ssize(state.bodies); ++i) {
        BodyState& body = state.bodies[i];
        if (body.motion != Motion::Dynamic) {
            (isDriven(body) ? roster->driven : scenery).push_back(i);
            continue;
        }
        body.regime.soft = body.regime.soft || model.isAlwaysSoft(i);
        if (body.isAsleep()) {
            sleepers.push_back(i);
        } else {
            (body.regime.soft ? roster->soft : roster->exact).push_back(i);
        }
    }
    for (const int body : roster->soft) {
        roster->leastSoftSize = std::min(roster->leastSoftSize, sizeOf(model.bodies[body]));
    }
    roster->sleepers.build(model, state, sleepers);
    if (state.roster) {
        roster->scenery = state.roster->scenery;
    } else {
        auto tree = std::make_shared<BodyTree>();
        tree->build(model, state, scenery);
        roster->scenery = std::move(tree);
    }
    state.roster = std::move(roster);
    refileContacts(state);
}

} // namespace polhode
