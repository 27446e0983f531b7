#pragma once

// The measured outputs that both the exact and the approximate step record for their bodies.

#include "physics/dynamics/model/model.h"
#include "physics/dynamics/model/state.h"

#include <vector>

namespace polhode {

inline bool sameBodies(const PairKey& first, const PairKey& second) {
    return first.bodyA == second.bodyA && first.bodyB == second.bodyB;
}

/// The totals of the contact between two bodies over a span of time, summed over all their pieces.
class ContactTotals {
public:
    void add(const Vec3& normalImpulse, const Vec3& frictionImpulse, double gap, double slip);

    /// `b` is null if the second body is not dynamic, and then it gets a reaction.
    void record(const PairKey& key, double duration, BodyState& a, BodyState* b,
                std::vector<Reaction>& reactions) const;

private:
    Vec3 normal_ = Vec3::Zero();
    Vec3 friction_ = Vec3::Zero();
    double gap_ = infinity;
    double slip_ = 0;
};

/// Clears what `ContactTotals::record` adds to, except the impulse since the start.
void clearReadings(BodyState& body);

void addLoad(ContactLoad& sum, const ContactLoad& part, double factor);

/// Keeps in `footing` the most nearly level surface that an arcade top's tip touches. `normal`
/// points towards the top.
void noteFooting(const Piece& own, const Piece& other, const Vec3& normal, const World& world,
                 Footing& footing);

[[noreturn]] void throwDiverged(const Model& model, Id id, double time);

bool hasDiverged(const BodyState& body);
void notePeakSpeed(const BodyModel& model, BodyState& body);

} // namespace polhode
