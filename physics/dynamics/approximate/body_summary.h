#pragma once

#include "physics/dynamics/model/model.h"
#include "physics/dynamics/model/state.h"

#include <span>

namespace polhode {

/// The most that a body's surface moves (m) for each radian that the body turns.
inline double swingRadiusOf(const BodyModel& model, Motion motion) {
    return model.isBall || motion == Motion::Static ? 0 : model.radius;
}

/// What the narrow phase needs of a body for most pairs, in two cache lines. Its model and its
/// state take ten times as many, and a pile visits them in random order.
struct alignas(64) BodySummary {
    BodySummary() = default;
    /// If `earlier` is a piece of the same material, it becomes the `sample`. It may be null.
    BodySummary(const BodyModel& model, const BodyState& state, double motionMargin,
                const Piece* earlier = nullptr)
        : center(state.center), velocity(state.velocity.linear), size(model.size()),
          margin(motionMargin), turn(state.orientation.cast<float>()), pieces(model.pieces),
          swingRadius(static_cast<float>(swingRadiusOf(model, state.motion))),
          swing(swingRadius * state.velocity.angular.cast<float>()), isBall(model.isBall),
          isDynamic(state.motion == Motion::Dynamic),
          needsNoLever(isDynamic ? isBall && model.rotor.isIsotropic()
                                 : state.motion == Motion::Static) {
        if (model.pieces.size() == 1) {
            const Piece& only = model.pieces.front();
            halfThickness = static_cast<float>(isBall ? size : only.collider.halfThickness);
            const bool alike = earlier != nullptr && earlier->material == only.material &&
                               earlier->glides == only.glides;
            sample = alike ? earlier : &only;
        }
    }

    /// A piece of the same material as this one.
    const Piece& madeOf(int piece) const { return sample != nullptr ? *sample : pieces[piece]; }
    double halfThicknessOf(int piece) const {
        return sample != nullptr ? halfThickness : pieces[piece].collider.halfThickness;
    }

    Vec3 center;
    Vec3 velocity;
    double size = 0;
    double margin = 0;
    Eigen::Quaternionf turn;
    std::span<const Piece> pieces;
    float swingRadius = 0;
    Eigen::Vector3f swing; ///< its angular velocity, times that radius
    bool isBall = false;
    bool isDynamic = false;
    bool needsNoLever = false; ///< it is still, or a ball with isotropic inertia: see ball_pack.h

    // Of a body that is one piece.
    float halfThickness = 0;
    const Piece* sample = nullptr; ///< a piece of its material, shared so that it stays cached
};

} // namespace polhode
