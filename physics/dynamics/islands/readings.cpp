#include "physics/dynamics/islands/readings.h"

#include "physics/core/error.h"
#include "physics/core/limits.h"
#include "physics/dynamics/model/body_motion.h"
#include "physics/dynamics/model/tolerances.h"
#include "physics/scene/things.h"

#include <fmt/format.h>

#include <algorithm>

namespace polhode {

void ContactTotals::add(const Vec3& normalImpulse, const Vec3& frictionImpulse, double gap,
                        double slip) {
    normal_ += normalImpulse;
    friction_ += frictionImpulse;
    gap_ = std::min(gap_, gap);
    slip_ = std::max(slip_, slip);
}

void ContactTotals::record(const PairKey& key, double duration, BodyState& a, BodyState* b,
                           std::vector<Reaction>& reactions) const {
    a.touchingPairs += gap_ <= allowedOverlap ? 1 : 0;
    a.penetration = std::max(a.penetration, -gap_);
    const ContactLoad impulse{normal_.norm(), friction_.norm()};
    for (BodyState* body : {&a, b}) {
        if (body != nullptr) {
            addLoad(body->impulse, impulse, 1);
            addLoad(body->force, impulse, 1 / duration);
            body->slip = std::max(body->slip, slip_);
        }
    }
    if (b == nullptr && impulse.normal + slip_ > 0) {
        reactions.push_back({key.bodyB,
                             key.bodyA,
                             {impulse.normal / duration, impulse.friction / duration},
                             slip_});
    }
}

void clearReadings(BodyState& body) {
    body.force = {};
    body.slip = 0;
    body.touchingPairs = 0;
    body.penetration = 0;
}

void addLoad(ContactLoad& sum, const ContactLoad& part, double factor) {
    sum.normal += factor * part.normal;
    sum.friction += factor * part.friction;
}

void noteFooting(const Piece& own, const Piece& other, const Vec3& normal, const World& world,
                 Footing& footing) {
    if (own.glides && normal.z() > footing.normal.z()) {
        footing = {normal, mix(own.material, other.material, world).friction};
    }
}

void throwDiverged(const Model& model, Id id, double time) {
    throw DivergenceError(
        fmt::format("{}: its motion diverged at {:g} s", nameOf(*model.scene, id), time));
}

bool hasDiverged(const BodyState& body) {
    return !(body.velocity.linear.squaredNorm() < square(runawaySpeed)) ||
           !(body.velocity.angular.squaredNorm() < square(runawaySpin)) ||
           !std::isfinite(body.center.squaredNorm());
}

void notePeakSpeed(const BodyModel& model, BodyState& body) {
    body.activity.peakSpeed =
        std::max(body.activity.peakSpeed, fastestPointSpeed(model, body.velocity));
}

} // namespace polhode
