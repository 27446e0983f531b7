#include "physics/dynamics/forces/face_drag.h"

#include "physics/core/simd.h"

#include <cstring>
#include <span>

namespace polhode {
namespace {

/// What is kept of each node, side by side, so that a corner is read from one cache line and each
/// vector is one register.
enum AirVector : std::size_t {
    AirPosition, ///< from the first node
    AirBreeze,   ///< the air's velocity past it, and its inverse mass
    AirForce,
};

constexpr std::size_t facesAtOnce = 64;

/// The force on each corner, as a multiple of twice the face's area vector.
POLHODE_INLINE void findDragShares(float factor, float duration, const float* twiceAreas,
                                   const float* breezes, float* shares) {
#pragma omp simd
    for (std::size_t i = 0; i < facesAtOnce; ++i) {
        const float x = twiceAreas[4 * i];
        const float y = twiceAreas[4 * i + 1];
        const float z = twiceAreas[4 * i + 2];
        const float flux =
            (x * breezes[4 * i] + y * breezes[4 * i + 1] + z * breezes[4 * i + 2]) / 6;
        const float resistance = factor * std::abs(flux);
        // Within a tick the air may bring a face to its own speed, but not past it.
        const float overshoot = 2 * duration * resistance * breezes[4 * i + 3];
        const float divisor = 1.5F * (x * x + y * y + z * z) * (overshoot > 1 ? overshoot : 1);
        shares[i] = resistance * flux / (divisor + std::numeric_limits<float>::min());
    }
}

/// Eigen's `cross3` goes through memory here, at four times the cost.
POLHODE_INLINE Eigen::Vector4f crossInRegisters(const Eigen::Vector4f& a,
                                                const Eigen::Vector4f& b) {
    using Four = float __attribute__((vector_size(sizeof(Eigen::Vector4f))));
    Four u;
    Four v;
    std::memcpy(&u, a.data(), sizeof u);
    std::memcpy(&v, b.data(), sizeof v);
    const auto rolled = [](Four x) { return __builtin_shufflevector(x, x, 1, 2, 0, 3); };
    const Four product = rolled(u * rolled(v) - rolled(u) * v);
    Eigen::Vector4f result;
    std::memcpy(result.data(), &product, sizeof product);
    return result;
}

} // namespace

void findFaceDrag(const SoftBodyModel& model, const SoftBodyState& state, double factor,
                  double duration, NodeLoad& load) {
    const Eigen::Index count = model.mass.size();
    const Vec3& wind = load.medium;
    load.forces.resize(count, 3);
    load.scratch.resize(count);
    const std::span nodes(load.scratch);
    for (Eigen::Index i = 0; i < count; ++i) {
        for (int axis = 0; axis < 3; ++axis) {
            nodes[i][AirPosition][axis] =
                static_cast<float>(state.positions(i, axis) - state.positions(0, axis));
            nodes[i][AirBreeze][axis] = static_cast<float>(wind[axis] - state.velocities(i, axis));
        }
        nodes[i][AirPosition].w() = 0;
        nodes[i][AirBreeze].w() = static_cast<float>(model.inverseMass[i]);
        nodes[i][AirForce].setZero();
    }
    using FaceVectors = Eigen::Matrix<float, 4, facesAtOnce>;
    FaceVectors twiceAreas = FaceVectors::Zero();
    FaceVectors breezes = FaceVectors::Zero();
    std::array<float, facesAtOnce> shares{};
    for (std::span rest(model.mesh->triangles); !rest.empty();) {
        const std::span faces = rest.first(std::min(rest.size(), facesAtOnce));
        rest = rest.subspan(faces.size());
        for (int n = 0; const auto& [a, b, c] : faces) {
            const Eigen::Vector4f first = nodes[b][AirPosition] - nodes[a][AirPosition];
            const Eigen::Vector4f second = nodes[c][AirPosition] - nodes[a][AirPosition];
            twiceAreas.col(n) = crossInRegisters(first, second);
            breezes.col(n++) = nodes[a][AirBreeze] + nodes[b][AirBreeze] + nodes[c][AirBreeze];
        }
        vectorised<findDragShares>(static_cast<float>(factor), static_cast<float>(duration),
                                   twiceAreas.data(), breezes.data(), shares.data());
        for (int n = 0; const auto& [a, b, c] : faces) {
            const Eigen::Vector4f force = shares[n] * twiceAreas.col(n);
            ++n;
            nodes[a][AirForce] += force;
            nodes[b][AirForce] += force;
            nodes[c][AirForce] += force;
        }
    }
    for (Eigen::Index i = 0; i < count; ++i) {
        load.forces.row(i) = nodes[i][AirForce].head<3>();
    }
}

void addFlutterDrag(const SoftBodyModel& model, const SoftBodyState& state, double duration,
                    NodeLoad& load) {
    for (Eigen::Index i = 0; model.flutterFactor > 0 && i < model.mass.size(); ++i) {
        const Vec3 breeze = model.freePart(load.medium - Vec3(state.velocities.row(i)));
        // Within a tick the air may bring a node to its own speed, but not past it.
        const double rate = std::min(model.flutterFactor * breeze.norm(), 1 / duration);
        load.forces.row(i) += (model.mass[i] * rate * breeze).cast<float>();
    }
}

} // namespace polhode
