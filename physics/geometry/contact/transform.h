#pragma once

#include "physics/core/math.h"

namespace polhode {

/// A pose with its rotation as a matrix, for inner loops.
struct Transform {
    Mat3 rotation = Mat3::Identity();
    Vec3 position = Vec3::Zero();

    static Transform of(const Pose& pose) {
        return {pose.orientation.toRotationMatrix(), pose.position};
    }

    Vec3 toWorld(const Vec3& local) const { return position + rotation * local; }
    Vec3 toLocal(const Vec3& world) const { return rotation.transpose() * (world - position); }
    Vec3 directionToLocal(const Vec3& world) const { return rotation.transpose() * world; }

    Transform operator*(const Transform& inner) const {
        return {rotation * inner.rotation, toWorld(inner.position)};
    }

    bool operator==(const Transform&) const = default;

    /// This transform as seen from `frame`.
    Transform within(const Transform& frame) const {
        return {frame.rotation.transpose() * rotation, frame.toLocal(position)};
    }

    /// The axis-aligned box that encloses a transformed local box.
    Bounds enclose(const Bounds& local) const {
        const Vec3 centre = toWorld(local.center());
        const Vec3 half = rotation.cwiseAbs() * (local.sizes() / 2);
        return {centre - half, centre + half};
    }
};

inline Bounds widened(const Bounds& bounds, double margin) {
    return {bounds.min() - Vec3::Constant(margin), bounds.max() + Vec3::Constant(margin)};
}

} // namespace polhode
