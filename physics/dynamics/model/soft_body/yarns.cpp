#include "physics/dynamics/model/soft_body/yarns.h"

#include <algorithm>
#include <ranges>

namespace polhode {
namespace {

using Eigen::Index;

constexpr int interleavedRows = 8;

/// A stretch that no tension explains, as after an edit, is taken up at this strain rate (1/s),
/// plus a factor e in this time (s). At once, it would fling the cloth.
constexpr float takeUpRate = 1;
constexpr float takeUpTime = 0.02F;

/// Keeps a direction finite where two nodes coincide (m^2).
constexpr float leastYarnSquared = 1e-30F;

/// The columns of a `YarnSolver`. Directions take three.
enum YarnColumn { Along = 0, Length = 3, Excess, InversePivot, Multiplier, Impulse, YarnColumns };

/// A family and its solver's columns, as plain pointers.
struct YarnArrays {
    Index nodes;
    Index offset;
    const float* inverseMass;
    const float* present;
    const float* compliance;
    float* x;
    float* y;
    float* z;
    float* length;
    float* excess; ///< the stretch that this step is to correct
    float* inversePivot;
    float* multiplier; ///< in A = L D L^T, L's entry between a yarn and the one before it
    float* impulse;
};

YarnArrays arraysOf(const YarnFamily& family, Columns& columns) {
    return {family.compliance.size(), family.offset,   family.constants[0],   family.constants[1],
            family.constants[2],      columns[Along],  columns[Along + 1],    columns[Along + 2],
            columns[Length],          columns[Excess], columns[InversePivot], columns[Multiplier],
            columns[Impulse]};
}

POLHODE_INLINE void measureYarns(YarnArrays t, double rest, float kick, float step,
                                 const double* at, const double* tensions) {
    const auto singleRest = static_cast<float>(rest);
#pragma omp simd simdlen(8)
    for (Index i = 0; i < t.nodes - t.offset; ++i) {
        const double x = at[i + t.offset] - at[i];
        const double y = at[t.nodes + i + t.offset] - at[t.nodes + i];
        const double z = at[2 * t.nodes + i + t.offset] - at[2 * t.nodes + i];
        const double squared = x * x + y * y + z * z;
        const float length = std::sqrt(static_cast<float>(squared) + leastYarnSquared);
        const float inverse = 1 / length;
        t.length[i] = length;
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
        t.impulse[i] = kick * tension;
    }
}

/// Writes the system's diagonal, and its entry between each yarn and the one before it.
POLHODE_INLINE void coupleYarns(YarnArrays t, float inverseKickSpan) {
#pragma omp simd
    for (Index i = 0; i < t.nodes - t.offset; ++i) {
        const Index j = i - t.offset;
        t.inversePivot[i] = t.inverseMass[i] + t.inverseMass[i + t.offset] +
                            inverseKickSpan * t.compliance[i] + (1 - t.present[i]);
        t.multiplier[i] = -t.present[i] * t.present[j] * t.inverseMass[i] *
                          (t.x[i] * t.x[j] + t.y[i] * t.y[j] + t.z[i] * t.z[j]);
    }
}

/// The mean rate at which each is to shrink through the step, in a form that holds for a step of 0.
POLHODE_INLINE void measureGrowth(YarnArrays t, float step, float inverseSpan, const double* v) {
#pragma omp simd simdlen(8)
    for (Index i = 0; i < t.nodes - t.offset; ++i) {
        const auto x = static_cast<float>(v[i + t.offset] - v[i]);
        const auto y = static_cast<float>(v[t.nodes + i + t.offset] - v[t.nodes + i]);
        const auto z = static_cast<float>(v[2 * t.nodes + i + t.offset] - v[2 * t.nodes + i]);
        const float rate = x * t.x[i] + y * t.y[i] + z * t.z[i];
        const float gain = 2 * t.length[i] * rate + step * (x * x + y * y + z * z);
        const float end = std::sqrt(std::abs(t.length[i] * t.length[i] + step * gain));
        t.impulse[i] = t.present[i] * (gain / (end + t.length[i]) + inverseSpan * t.excess[i]);
    }
}

POLHODE_INLINE void eliminate(const YarnArrays& t, Index i) {
    const float coupling = t.multiplier[i];
    t.multiplier[i] = coupling * t.inversePivot[i - t.offset];
    t.inversePivot[i] = 1 / (t.inversePivot[i] - coupling * t.multiplier[i]);
}

POLHODE_INLINE void substituteForward(const YarnArrays& t, Index i) {
    t.impulse[i] -= t.multiplier[i] * t.impulse[i - t.offset];
}

POLHODE_INLINE void substituteBack(const YarnArrays& t, Index i) {
    t.impulse[i] =
        t.impulse[i] * t.inversePivot[i] - t.multiplier[i + t.offset] * t.impulse[i + t.offset];
}

// Where a whole pack of lines lies side by side, they are solved together.
POLHODE_INLINE void factoriseSideBySide(YarnArrays t) {
#pragma omp simd safelen(8)
    for (Index i = 0; i < t.nodes - t.offset; ++i) {
        eliminate(t, i);
    }
}

POLHODE_INLINE void solveSideBySide(YarnArrays t) {
#pragma omp simd safelen(8)
    for (Index i = 0; i < t.nodes - t.offset; ++i) {
        substituteForward(t, i);
    }
#pragma omp simd safelen(8)
    for (Index i = t.nodes - t.offset - 1; i >= 0; --i) {
        substituteBack(t, i);
    }
}

POLHODE_INLINE float tightenYarns(YarnArrays t, float inverseKick, double* tensions) {
    float largest = 0;
#pragma omp simd simdlen(8) reduction(max : largest)
    for (Index i = 0; i < t.nodes - t.offset; ++i) {
        const float gain = inverseKick * t.impulse[i];
        tensions[i] += gain;
        t.excess[i] -= gain * t.compliance[i];
        const float change = std::abs(t.impulse[i]) * t.inverseMass[i];
        largest = change > largest ? change : largest;
    }
    return largest;
}

/// Writes the rate at which each shortens, at the sum of two velocities.
POLHODE_INLINE void measureShortening(YarnArrays t, const double* u, const double* v) {
#pragma omp simd simdlen(8)
    for (Index i = 0; i < t.nodes - t.offset; ++i) {
        const auto closing = [&](Index at) {
            return static_cast<float>(u[at] + v[at] - u[at + t.offset] - v[at + t.offset]);
        };
        t.impulse[i] =
            t.x[i] * closing(i) + t.y[i] * closing(t.nodes + i) + t.z[i] * closing(2 * t.nodes + i);
    }
}

POLHODE_INLINE void pullYarns(YarnArrays t, double* v) {
#pragma omp simd simdlen(8)
    for (Index i = 0; i < t.nodes; ++i) {
        const Index j = i - t.offset;
        const float ahead = t.inverseMass[i] * t.impulse[i];
        const float behind = t.inverseMass[i] * t.impulse[j];
        v[i] += ahead * t.x[i] - behind * t.x[j];
        v[t.nodes + i] += ahead * t.y[i] - behind * t.y[j];
        v[2 * t.nodes + i] += ahead * t.z[i] - behind * t.z[j];
    }
}

} // namespace

YarnFamily::YarnFamily(const SoftMesh& mesh, int nodeOffset, int rowLength,
                       const NodeValues& inverseMass)
    : offset(nodeOffset), present(NodeValues::Zero(inverseMass.size())), compliance(present) {
    for (const SoftSpring& spring : mesh.springs) {
        if (spring.isThread && spring.b - spring.a == offset &&
            inverseMass[spring.a] + inverseMass[spring.b] > 0) {
            restLength = spring.restLength;
            present[spring.a] = 1;
            compliance[spring.a] = 1 / spring.stiffness;
            order.push_back(spring.a);
            crossingTime =
                std::min(crossingTime, std::sqrt(mesh.masses[spring.a] / spring.stiffness));
        }
    }
    if (offset == 1) {
        std::ranges::stable_sort(order, {}, [&](int i) {
            return std::pair(i / (rowLength * interleavedRows), i % rowLength);
        });
    }
    const Index nodes = inverseMass.size();
    constants.reset(3, nodes, offset);
    Eigen::VectorXf::Map(constants[0], nodes) = inverseMass.cast<float>();
    Eigen::VectorXf::Map(constants[1], nodes) = present.cast<float>();
    Eigen::VectorXf::Map(constants[2], nodes) = compliance.cast<float>();
}

double YarnFamily::energy(const NodeValues& tensions) const {
    return tensions.cwiseAbs2().dot(compliance) / 2;
}

double YarnFamily::swingSquared(const NodeValues& tensions, const NodeValues& inverseMass) const {
    const Index count = tensions.size() - offset;
    if (order.empty()) {
        return 0;
    }
    const auto mobility = inverseMass.head(count).array() + inverseMass.tail(count).array();
    return 2 * (tensions.head(count).array().abs() * mobility).maxCoeff() / restLength;
}

void YarnSolver::attach(const YarnFamily& family, SoftBodyState& state, NodeValues& tensions) {
    family_ = &family;
    state_ = &state;
    tensions_ = &tensions;
    columns_.reset(YarnColumns, tensions.size(), family.offset);
}

void YarnSolver::begin(double kick, double step) {
    kick_ = kick;
    step_ = step;
    span_ = std::max(step, kick);

    const YarnArrays t = arraysOf(*family_, columns_);
    vectorised<measureYarns>(t, family_->restLength, static_cast<float>(kick),
                             static_cast<float>(step), state_->positions.data(), tensions_->data());
    vectorised<coupleYarns>(t, static_cast<float>(1 / (kick_ * span_)));
    if (t.offset >= packSize) {
        vectorised<factoriseSideBySide>(t);
    } else {
        std::ranges::for_each(family_->order, [&](int i) { eliminate(t, i); });
    }
    vectorised<pullYarns>(t, state_->velocities.data());
}

double YarnSolver::sweep() {
    const YarnArrays t = arraysOf(*family_, columns_);
    vectorised<measureGrowth>(t, static_cast<float>(step_), static_cast<float>(1 / span_),
                              state_->velocities.data());
    if (t.offset >= packSize) {
        vectorised<solveSideBySide>(t);
    } else {
        std::ranges::for_each(family_->order, [&](int i) { substituteForward(t, i); });
        std::ranges::for_each(std::views::reverse(family_->order),
                              [&](int i) { substituteBack(t, i); });
    }
    const float change =
        vectorised<tightenYarns>(t, static_cast<float>(1 / kick_), tensions_->data());
    vectorised<pullYarns>(t, state_->velocities.data());
    return change;
}

double YarnSolver::work(const NodeField& earlier) {
    const YarnArrays t = arraysOf(*family_, columns_);
    vectorised<measureShortening>(t, earlier.data(), state_->velocities.data());
    return kick_ / 2 * Eigen::VectorXf::Map(t.impulse, t.nodes).cast<double>().dot(*tensions_);
}

} // namespace polhode
