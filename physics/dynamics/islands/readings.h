#pragma once

// What both kinds of step write down about the bodies that they move.

#include "physics/dynamics/model/model.h"
#include "physics/dynamics/model/state.h"

#include <vector>

namespace polhode {

inline bool sameBodies(const PairKey& first, const PairKey& second) {
    return first.bodyA == second.bodyA && first.bodyB == second.bodyB;
}

/// The contact of two bodies over a span of time. All their pieces count as one thing touched.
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

/// Clears what touches add to, but for the running totals.
void clearReadings(BodyState& body);

void addLoad(ContactLoad& sum, const ContactLoad& part, double factor);

/// What an upright top's driver stands on: of all that it touches, the surface that is most nearly
/// level. `normal` pushes the top.
void noteFooting(const Piece& own, const Piece& other, const Vec3& normal, const World& world,
                 Footing& footing);

[[noreturn]] void throwDiverged(const Model& model, Id id, double time);

bool hasDiverged(const BodyState& body);
void notePeakSpeed(const BodyModel& model, BodyState& body);

} // namespace polhode
