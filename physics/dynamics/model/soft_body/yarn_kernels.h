#pragma once

#include "physics/core/math.h"
#include "physics/dynamics/model/soft_body/tridiagonal.h"

namespace polhode {

// The inner loops of `YarnSolver`, for `vectorised`.

/// A stretch that no tension explains, as after an edit, is taken up at this strain rate (1/s),
/// plus a factor e in this time (s). At once, it would fling the cloth.
inline constexpr float takeUpRate = 1;
inline constexpr float takeUpTime = 0.02F;

/// Keeps a direction finite where two nodes coincide (m^2).
inline constexpr float leastYarnSquared = 1e-30F;

/// A family and its solver's columns, as plain pointers.
struct YarnArrays {
    Eigen::Index nodes;
    Eigen::Index offset;
    const float* inverseMass;
    const float* present;
    const float* compliance;
    float* x;
    float* y;
    float* z;
    float* excess; ///< the stretch that this step is to correct
    float* inversePivot;
    float* multiplier;
    float* impulse; ///< of one sweep
    float* added;   ///< the impulse that the nodes have yet to be given

    Tridiagonals system() const {
        return {nodes - offset, offset, inversePivot, multiplier, impulse};
    }
};

POLHODE_INLINE void measureYarns(YarnArrays t, double rest, float kick, float step,
                                 const double* at, const double* tensions) {
    const auto singleRest = static_cast<float>(rest);
#pragma omp simd simdlen(8)
    for (Eigen::Index i = 0; i < t.nodes - t.offset; ++i) {
        const double x = at[i + t.offset] - at[i];
        const double y = at[t.nodes + i + t.offset] - at[t.nodes + i];
        const double z = at[2 * t.nodes + i + t.offset] - at[2 * t.nodes + i];
        const double squared = x * x + y * y + z * z;
        const float length = std::sqrt(static_cast<float>(squared) + leastYarnSquared);
        const float inverse = 1 / length;
        t.x[i] = static_cast<float>(x) * inverse;
        t.y[i] = static_cast<float>(y) * inverse;
        t.z[i] = static_cast<float>(z) * inverse;
        const auto tension = static_cast<float>(tensions[i]);
        const float unexplained =
            static_cast<float>(squared - rest * rest) / (length + singleRest) -
            tension * t.compliance[i];
        const float size = std::abs(unexplained);
        const float most = step * (takeUpRate * singleRest + size * (1 / takeUpTime));
        t.excess[i] = std::copysign(size < most ? size : most, unexplained);
        t.added[i] = kick * tension;
    }
}

/// Writes the system's diagonal, and its entry between each yarn and the one before it.
POLHODE_INLINE void coupleYarns(YarnArrays t, float inverseKickSpan) {
#pragma omp simd
    for (Eigen::Index i = 0; i < t.nodes - t.offset; ++i) {
        const Eigen::Index j = i - t.offset;
        t.inversePivot[i] = t.inverseMass[i] + t.inverseMass[i + t.offset] +
                            inverseKickSpan * t.compliance[i] + (1 - t.present[i]);
        t.multiplier[i] = -t.present[i] * t.present[j] * t.inverseMass[i] *
                          (t.x[i] * t.x[j] + t.y[i] * t.y[j] + t.z[i] * t.z[j]);
    }
}

POLHODE_INLINE void copyVelocities(Eigen::Index nodes, const double* v, float* single) {
    const double first = v[0];
#pragma omp simd simdlen(8)
    for (Eigen::Index i = 0; i < nodes; ++i) {
        single[i] = static_cast<float>(v[i] - first);
    }
}

POLHODE_INLINE void copySums(Eigen::Index nodes, const double* u, const double* v, float* single) {
    const double first = u[0] + v[0];
#pragma omp simd simdlen(8)
    for (Eigen::Index i = 0; i < nodes; ++i) {
        single[i] = static_cast<float>(u[i] + v[i] - first);
    }
}

/// The rate by which each must shrink along its present direction, to end the step as long as it is
/// now. A swing s across it shortens its reach along that direction by the share 1 - sqrt(1 - q),
/// with q = (s / L)^2. Three terms of the series are exact to rounding up to a swing of 0.1 rad. No
/// tension can undo a swing of more than L, so that counts as L, or the sweeps would diverge.
POLHODE_INLINE void measureGrowth(YarnArrays t, float rest, float step, float inverseSpan,
                                  const float* v, Eigen::Index stride) {
    const float restPerStep = step > 0 ? rest / step : 0;
    const float swingFactor = step * step / (rest * rest + leastYarnSquared);
    const Eigen::Index lineStride = t.y - t.x;
    for (Eigen::Index i = 0; i < t.nodes - t.offset; i += packSize) {
        const PackVec apart = loadPackVec(v + i + t.offset, stride) - loadPackVec(v + i, stride);
        const Pack rate = dot(apart, loadPackVec(t.x + i, lineStride));
        const Pack q = smaller(swingFactor * (dot(apart, apart) - rate * rate), filled(1));
        const Pack lost = q * (filled(0.5F) + q * (filled(0.125F) + 0.0625F * q));
        storePack(t.impulse + i, loadPack(t.present + i) * (rate + restPerStep * lost +
                                                            inverseSpan * loadPack(t.excess + i)));
    }
}

/// Gives the sweep's impulses to the copy of the velocities. Returns the largest change of speed.
POLHODE_INLINE float tightenYarns(YarnArrays t, float inverseKick, float* v, Eigen::Index stride) {
    float largest = 0;
#pragma omp simd reduction(max : largest)
    for (Eigen::Index i = 0; i < t.nodes; ++i) {
        const Eigen::Index j = i - t.offset;
        const float ahead = t.inverseMass[i] * t.impulse[i];
        const float behind = t.inverseMass[i] * t.impulse[j];
        t.added[i] += t.impulse[i];
        t.excess[i] -= inverseKick * t.impulse[i] * t.compliance[i];
        v[i] += ahead * t.x[i] - behind * t.x[j];
        v[stride + i] += ahead * t.y[i] - behind * t.y[j];
        v[2 * stride + i] += ahead * t.z[i] - behind * t.z[j];
        const float change = std::abs(ahead);
        largest = change > largest ? change : largest;
    }
    return largest;
}

POLHODE_INLINE void addTensions(YarnArrays t, float inverseKick, double* tensions) {
#pragma omp simd simdlen(8)
    for (Eigen::Index i = 0; i < t.nodes - t.offset; ++i) {
        tensions[i] += inverseKick * t.added[i];
    }
}

/// Writes each one's tension times the rate at which it shortens.
POLHODE_INLINE void measurePower(YarnArrays t, const double* tensions, const float* v,
                                 Eigen::Index stride) {
#pragma omp simd simdlen(8)
    for (Eigen::Index i = 0; i < t.nodes - t.offset; ++i) {
        const auto closing = [&](Eigen::Index at) { return v[at] - v[at + t.offset]; };
        t.impulse[i] =
            static_cast<float>(tensions[i]) *
            (t.x[i] * closing(i) + t.y[i] * closing(stride + i) + t.z[i] * closing(2 * stride + i));
    }
}

/// The greatest acceleration of a yarn's ends towards each other.
POLHODE_INLINE double greatestPull(Eigen::Index count, Eigen::Index offset, const double* tensions,
                                   const double* inverseMass) {
    double greatest = 0;
#pragma omp simd simdlen(16) reduction(max : greatest)
    for (Eigen::Index i = 0; i < count; ++i) {
        const double pull = std::abs(tensions[i]) * (inverseMass[i] + inverseMass[i + offset]);
        greatest = pull > greatest ? pull : greatest;
    }
    return greatest;
}

POLHODE_INLINE void pullYarns(YarnArrays weft, YarnArrays warp, double* v) {
    const Eigen::Index nodes = weft.nodes;
#pragma omp simd simdlen(8)
    for (Eigen::Index i = 0; i < nodes; ++i) {
        const auto pull = [&](const YarnArrays& t, const float* along) {
            return t.added[i] * along[i] - t.added[i - t.offset] * along[i - t.offset];
        };
        const float inverseMass = weft.inverseMass[i];
        v[i] += inverseMass * (pull(weft, weft.x) + pull(warp, warp.x));
        v[nodes + i] += inverseMass * (pull(weft, weft.y) + pull(warp, warp.y));
        v[2 * nodes + i] += inverseMass * (pull(weft, weft.z) + pull(warp, warp.z));
    }
}

} // namespace polhode
