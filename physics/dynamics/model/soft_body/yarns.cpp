#include "physics/dynamics/model/soft_body/yarns.h"

#include "physics/dynamics/model/soft_body/tridiagonal.h"

#include <algorithm>

namespace polhode {
namespace {

using Eigen::Index;

constexpr int mostYarnSweeps = 16;

/// A stretch that no tension explains, as after an edit, is taken up at this strain rate (1/s),
/// plus a factor e in this time (s). At once, it would fling the cloth.
constexpr float takeUpRate = 1;
constexpr float takeUpTime = 0.02F;

/// Keeps a direction finite where two nodes coincide (m^2).
constexpr float leastYarnSquared = 1e-30F;

/// The columns of a `YarnSolver`. Directions take three.
enum YarnColumn { Along = 0, Excess = 3, InversePivot, Multiplier, Impulse, Added, YarnColumns };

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
    float* excess; ///< the stretch that this step is to correct
    float* inversePivot;
    float* multiplier;
    float* impulse; ///< of one sweep
    float* added;   ///< the impulse that the nodes have yet to be given

    Tridiagonals system() const {
        return {nodes - offset, offset, inversePivot, multiplier, impulse};
    }
};

YarnArrays arraysOf(const YarnFamily& family, Columns& columns) {
    return {family.compliance.size(),
            family.offset,
            family.constants[0],
            family.constants[1],
            family.constants[2],
            columns[Along],
            columns[Along + 1],
            columns[Along + 2],
            columns[Excess],
            columns[InversePivot],
            columns[Multiplier],
            columns[Impulse],
            columns[Added]};
}

/// The weft's lines are the rows of the grid. This is their system with them as its columns.
Tridiagonals turnedSystem(Index rows, Index rowLength, Columns& turned) {
    return {rowLength * inWholePacks(rows), inWholePacks(rows), turned[0], turned[1], turned[2]};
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
    for (Index i = 0; i < t.nodes - t.offset; ++i) {
        const Index j = i - t.offset;
        t.inversePivot[i] = t.inverseMass[i] + t.inverseMass[i + t.offset] +
                            inverseKickSpan * t.compliance[i] + (1 - t.present[i]);
        t.multiplier[i] = -t.present[i] * t.present[j] * t.inverseMass[i] *
                          (t.x[i] * t.x[j] + t.y[i] * t.y[j] + t.z[i] * t.z[j]);
    }
}

POLHODE_INLINE void copyVelocities(Index nodes, const double* v, float* single) {
    const double first = v[0];
#pragma omp simd simdlen(8)
    for (Index i = 0; i < nodes; ++i) {
        single[i] = static_cast<float>(v[i] - first);
    }
}

POLHODE_INLINE void copySums(Index nodes, const double* u, const double* v, float* single) {
    const double first = u[0] + v[0];
#pragma omp simd simdlen(8)
    for (Index i = 0; i < nodes; ++i) {
        single[i] = static_cast<float>(u[i] + v[i] - first);
    }
}

/// The rate by which each must shrink along its present direction, to end the step as long as it is
/// now. A swing s across it shortens its reach along that direction by the share 1 - sqrt(1 - q),
/// with q = (s / L)^2. Three terms of the series are exact to rounding up to a swing of 0.1 rad. No
/// tension can undo a swing of more than L, so that counts as L, or the sweeps would diverge.
POLHODE_INLINE void measureGrowth(YarnArrays t, float rest, float step, float inverseSpan,
                                  const float* v, Index stride) {
    const float restPerStep = step > 0 ? rest / step : 0;
    const float swingFactor = step * step / (rest * rest + leastYarnSquared);
    const Index lineStride = t.y - t.x;
    for (Index i = 0; i < t.nodes - t.offset; i += packSize) {
        const PackVec apart = loadPackVec(v + i + t.offset, stride) - loadPackVec(v + i, stride);
        const Pack rate = dot(apart, loadPackVec(t.x + i, lineStride));
        const Pack q = smaller(swingFactor * (dot(apart, apart) - rate * rate), filled(1));
        const Pack lost = q * (filled(0.5F) + q * (filled(0.125F) + 0.0625F * q));
        storePack(t.impulse + i, loadPack(t.present + i) * (rate + restPerStep * lost +
                                                            inverseSpan * loadPack(t.excess + i)));
    }
}

/// Gives the sweep's impulses to the copy of the velocities. Returns the largest change of speed.
POLHODE_INLINE float tightenYarns(YarnArrays t, float inverseKick, float* v, Index stride) {
    float largest = 0;
#pragma omp simd reduction(max : largest)
    for (Index i = 0; i < t.nodes; ++i) {
        const Index j = i - t.offset;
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
    for (Index i = 0; i < t.nodes - t.offset; ++i) {
        tensions[i] += inverseKick * t.added[i];
    }
}

/// Writes each one's tension times the rate at which it shortens.
POLHODE_INLINE void measurePower(YarnArrays t, const double* tensions, const float* v,
                                 Index stride) {
#pragma omp simd simdlen(8)
    for (Index i = 0; i < t.nodes - t.offset; ++i) {
        const auto closing = [&](Index at) { return v[at] - v[at + t.offset]; };
        t.impulse[i] =
            static_cast<float>(tensions[i]) *
            (t.x[i] * closing(i) + t.y[i] * closing(stride + i) + t.z[i] * closing(2 * stride + i));
    }
}

/// The greatest acceleration of a yarn's ends towards each other.
POLHODE_INLINE double greatestPull(Index count, Index offset, const double* tensions,
                                   const double* inverseMass) {
    double greatest = 0;
#pragma omp simd simdlen(16) reduction(max : greatest)
    for (Index i = 0; i < count; ++i) {
        const double pull = std::abs(tensions[i]) * (inverseMass[i] + inverseMass[i + offset]);
        greatest = pull > greatest ? pull : greatest;
    }
    return greatest;
}

POLHODE_INLINE void pullYarns(YarnArrays weft, YarnArrays warp, double* v) {
    const Index nodes = weft.nodes;
#pragma omp simd simdlen(8)
    for (Index i = 0; i < nodes; ++i) {
        const auto pull = [&](const YarnArrays& t, const float* along) {
            return t.added[i] * along[i] - t.added[i - t.offset] * along[i - t.offset];
        };
        const float inverseMass = weft.inverseMass[i];
        v[i] += inverseMass * (pull(weft, weft.x) + pull(warp, warp.x));
        v[nodes + i] += inverseMass * (pull(weft, weft.y) + pull(warp, warp.y));
        v[2 * nodes + i] += inverseMass * (pull(weft, weft.z) + pull(warp, warp.z));
    }
}

} // namespace

YarnFamily::YarnFamily(const SoftMesh& mesh, bool isWeft, int rowLength,
                       const NodeValues& inverseMass)
    : offset(isWeft ? 1 : rowLength), present(NodeValues::Zero(inverseMass.size())),
      compliance(present) {
    for (const SoftSpring& spring : mesh.springs) {
        if (spring.isThread && (spring.a / rowLength == spring.b / rowLength) == isWeft &&
            inverseMass[spring.a] + inverseMass[spring.b] > 0) {
            restLength = spring.restLength;
            present[spring.a] = 1;
            compliance[spring.a] = 1 / spring.stiffness;
            empty = false;
            crossingTime =
                std::min(crossingTime, std::sqrt(mesh.masses[spring.a] / spring.stiffness));
        }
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
    if (empty) {
        return 0;
    }
    return 2 * vectorised<greatestPull>(count, offset, tensions.data(), inverseMass.data()) /
           restLength;
}

void YarnSolver::attach(std::span<const YarnFamily> families, SoftBodyState& state) {
    families_ = families;
    state_ = &state;
    if (families.empty()) {
        return;
    }
    const Index nodes = state.positions.rows();
    const Index rowLength = families[1].offset;
    for (std::size_t k = 0; k < families.size(); ++k) {
        columns_[k].reset(YarnColumns, nodes, families[k].offset);
    }
    velocities_.reset(3, nodes, rowLength);
    const Index rows = inWholePacks(nodes / rowLength);
    turned_.reset(3, inWholePacks(rowLength) * rows, rows);
}

void YarnSolver::pushNodes() {
    vectorised<pullYarns>(arraysOf(families_[0], columns_[0]), arraysOf(families_[1], columns_[1]),
                          state_->velocities.data());
}

void YarnSolver::begin(double kick, double step) {
    kick_ = kick;
    step_ = step;
    span_ = std::max(step, kick);
    if (families_.empty() || kick == 0) {
        return;
    }
    for (std::size_t k = 0; k < families_.size(); ++k) {
        const YarnArrays t = arraysOf(families_[k], columns_[k]);
        vectorised<measureYarns>(t, families_[k].restLength, static_cast<float>(kick),
                                 static_cast<float>(step), state_->positions.data(),
                                 state_->tensions[k].data());
        vectorised<coupleYarns>(t, static_cast<float>(1 / (kick_ * span_)));
    }
    const YarnArrays weft = arraysOf(families_[0], columns_[0]);
    const Index rowLength = families_[1].offset;
    const Index rows = weft.nodes / rowLength;
    const Tridiagonals turned = turnedSystem(rows, rowLength, turned_);
    weft.inversePivot[weft.nodes - 1] = 1; // the last node starts no yarn
    vectorised<transposeGrid>(rows, rowLength, weft.inversePivot, turned.inversePivot);
    vectorised<transposeGrid>(rows, rowLength, weft.multiplier, turned.multiplier);
    vectorised<factoriseTridiagonals>(turned);
    vectorised<factoriseTridiagonals>(arraysOf(families_[1], columns_[1]).system());
    pushNodes();
}

double YarnSolver::sweep(std::size_t family) {
    const YarnArrays t = arraysOf(families_[family], columns_[family]);
    vectorised<measureGrowth>(t, static_cast<float>(families_[family].restLength),
                              static_cast<float>(step_), static_cast<float>(1 / span_),
                              velocities_[0], velocities_.stride());
    if (family == 0) {
        const Index rowLength = families_[1].offset;
        const Index rows = t.nodes / rowLength;
        const Tridiagonals turned = turnedSystem(rows, rowLength, turned_);
        vectorised<transposeGrid>(rows, rowLength, t.impulse, turned.values);
        vectorised<solveTridiagonals>(turned);
        vectorised<restoreGrid>(rows, rowLength, turned.values, t.impulse);
    } else {
        vectorised<solveTridiagonals>(t.system());
    }
    return vectorised<tightenYarns>(t, static_cast<float>(1 / kick_), velocities_[0],
                                    velocities_.stride());
}

double YarnSolver::solve() {
    if (families_.empty() || kick_ == 0) {
        return 0;
    }
    const NodeField& v = state_->velocities;
    for (int axis = 0; axis < 3; ++axis) {
        vectorised<copyVelocities>(v.rows(), v.col(axis).data(), velocities_[axis]);
    }
    for (Columns& columns : columns_) {
        std::fill_n(columns[Added], v.rows(), 0.0F);
    }
    double error = 0;
    double ofWarp = infinity;
    for (int count = 0; count < mostYarnSweeps && ofWarp > yarnTolerance; ++count) {
        const double ofWeft = sweep(0);
        ofWarp = sweep(1);
        error = std::max({error, ofWeft, ofWarp});
    }
    for (std::size_t k = 0; k < families_.size(); ++k) {
        vectorised<addTensions>(arraysOf(families_[k], columns_[k]), static_cast<float>(1 / kick_),
                                state_->tensions[k].data());
    }
    pushNodes();
    return error;
}

double YarnSolver::work(const NodeField& earlier) {
    if (families_.empty() || kick_ == 0) {
        return 0;
    }
    const NodeField& v = state_->velocities;
    for (int axis = 0; axis < 3; ++axis) {
        vectorised<copySums>(v.rows(), earlier.col(axis).data(), v.col(axis).data(),
                             velocities_[axis]);
    }
    double power = 0;
    for (std::size_t k = 0; k < families_.size(); ++k) {
        const YarnArrays t = arraysOf(families_[k], columns_[k]);
        vectorised<measurePower>(t, state_->tensions[k].data(), velocities_[0],
                                 velocities_.stride());
        power += vectorised<sumOfFloats>(t.nodes, t.impulse);
    }
    return kick_ * power / 2;
}

} // namespace polhode
