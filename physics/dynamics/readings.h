#pragma once

// What both kinds of step write down about the bodies that they move.

#include "physics/dynamics/model.h"
#include "physics/dynamics/state.h"

#include <vector>

namespace polhode {

inline bool sameBodies(const PairKey& first, const PairKey& second) {
    return first.bodyA == second.bodyA && first.bodyB == second.bodyB;
}

/// The contact of two bodies over a span of time. All their pieces count as one thing touched.
class Touch {
public:
    void add(const Vec3& normalImpulse, const Vec3& frictionImpulse, double gap, double slip);

    /// `b` is null if the second body is not dynamic, and then it gets a bearing.
    void record(const PairKey& key, double duration, BodyState& a, BodyState* b,
                std::vector<Bearing>& bearings) const;

private:
    Vec3 normal_ = Vec3::Zero();
    Vec3 friction_ = Vec3::Zero();
    double gap_ = infinity;
    double slip_ = 0;
};

/// Clears what touches add to, but for the running totals.
void clearReadings(BodyState& body);

void addLoad(ContactLoad& sum, const ContactLoad& part, double factor);

[[noreturn]] void throwDiverged(const Model& model, Id id, double time);

bool hasDiverged(const BodyState& body);
void notePeakSpeed(const BodyModel& model, BodyState& body);

/// Notes the speed of a body that has just been moved. Throws `DivergenceError`.
void noteMotion(const Model& model, int index, double time, BodyState& body);

} // namespace polhode
