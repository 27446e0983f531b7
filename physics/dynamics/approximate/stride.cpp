#include "physics/dynamics/approximate/stride.h"

#include "physics/dynamics/islands/readings.h"

namespace polhode {

void Stride::handOverReactions(double elapsed, State& state) const {
    std::erase_if(state.reactions, [&](const Reaction& reaction) {
        return state.bodies[reaction.from].isApproximate();
    });
    for (const Reaction& reaction : reactions) {
        state.reactions.push_back(reaction);
        addLoad(state.bodies[reaction.body].impulse, reaction.force, elapsed);
    }
}

} // namespace polhode
