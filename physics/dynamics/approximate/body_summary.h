#pragma once

#include "physics/dynamics/approximate/stride_limits.h"
#include "physics/dynamics/model/model.h"
#include "physics/dynamics/model/state.h"

#include <span>

namespace polhode {

/// What the narrow phase needs of a body for most pairs, in two cache lines. Its model and its
/// state take ten times as many, and a pile visits them in random order.
struct alignas(64) BodySummary {
    BodySummary() = default;
    /// If `earlier` is a piece of the same material, it becomes the `sample`. It may be null.
    BodySummary(const BodyModel& model, const BodyState& state, const Piece* earlier = nullptr)
        : center(state.center), velocity(state.velocity.linear),
          turn(state.orientation.cast<float>()), size(model.size()), isBall(model.isBall),
          isDynamic(state.motion == Motion::Dynamic), pieces(model.pieces) {
        if (model.pieces.size() == 1) {
            const Piece& only = model.pieces.front();
            halfThickness = isBall ? size : only.collider.halfThickness;
            const bool alike = earlier != nullptr && earlier->material == only.material &&
                               earlier->glides == only.glides;
            sample = alike ? earlier : &only;
        }
    }

    /// A piece of the same material as this one.
    const Piece& madeOf(int piece) const { return sample != nullptr ? *sample : pieces[piece]; }

    Vec3 center;
    Vec3 velocity;
    Eigen::Quaternionf turn;
    double size = 0;
    bool isBall = false;
    bool isDynamic = false;
    std::span<const Piece> pieces;

    // Of a body that is one piece.
    double halfThickness = 0;
    const Piece* sample = nullptr; ///< a piece of its material, shared so that it stays cached
};

} // namespace polhode
