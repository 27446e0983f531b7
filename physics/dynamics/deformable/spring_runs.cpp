#include "physics/dynamics/deformable/spring_runs.h"

#include "physics/core/random.h"
#include "physics/core/simd.h"

#include <algorithm>

namespace polhode {
namespace {

using Eigen::Index;

/// Short enough that the nodes of neighbouring runs stay in the first cache.
constexpr Index longestRun = 128;
constexpr Index longestFilledGap = 8;

/// Keeps a direction finite where two nodes coincide (m^2).
constexpr double leastSquaredLength = 1e-40;

/// Power iteration rises to the fastest mode from below, and is then within about 1%.
constexpr int powerIterations = 100;
constexpr double modeMargin = 1.05;

/// The three components of a field, from some row on.
template <class Number>
struct Components {
    Number* x;
    Number* y;
    Number* z;
};

template <class Field>
auto componentsFrom(Field& field, Index row) {
    auto* x = field.data() + row;
    return Components<std::remove_pointer_t<decltype(x)>>{x, x + field.rows(),
                                                          x + 2 * field.rows()};
}

using Reading = Components<const double>;
using Writing = Components<double>;

// The two ends are added in loops of their own, since one spring's b may be the next one's a.
[[gnu::always_inline]] inline void addAtEnds(Index count, const double* pull, const Reading& along,
                                             const Writing& onA, const Writing& onB) {
#pragma omp simd
    for (Index i = 0; i < count; ++i) {
        onA.x[i] += pull[i] * along.x[i];
        onA.y[i] += pull[i] * along.y[i];
        onA.z[i] += pull[i] * along.z[i];
    }
#pragma omp simd
    for (Index i = 0; i < count; ++i) {
        onB.x[i] -= pull[i] * along.x[i];
        onB.y[i] -= pull[i] * along.y[i];
        onB.z[i] -= pull[i] * along.z[i];
    }
}

POLHODE_VECTORISED void pullRun(Index count, const double* stiffness, const double* rest, Reading a,
                                Reading b, Writing along, Writing onA, Writing onB) {
    std::array<double, longestRun> pull;
#pragma omp simd
    for (Index i = 0; i < count; ++i) {
        const double x = b.x[i] - a.x[i];
        const double y = b.y[i] - a.y[i];
        const double z = b.z[i] - a.z[i];
        const double length = std::sqrt(x * x + y * y + z * z + leastSquaredLength);
        const double inverse = 1 / length;
        along.x[i] = x * inverse;
        along.y[i] = y * inverse;
        along.z[i] = z * inverse;
        pull[i] = stiffness[i] * (length - rest[i]);
    }
    addAtEnds(count, pull.data(), {along.x, along.y, along.z}, onA, onB);
}

POLHODE_VECTORISED void resistRun(Index count, const double* stiffness, Reading a, Reading b,
                                  Reading along, Writing onA, Writing onB) {
    std::array<double, longestRun> pull;
#pragma omp simd
    for (Index i = 0; i < count; ++i) {
        pull[i] = stiffness[i] * ((b.x[i] - a.x[i]) * along.x[i] + (b.y[i] - a.y[i]) * along.y[i] +
                                  (b.z[i] - a.z[i]) * along.z[i]);
    }
    addAtEnds(count, pull.data(), along, onA, onB);
}

} // namespace

SpringRuns::SpringRuns(const SoftMesh& mesh) {
    std::vector<double> stiffness;
    std::vector<double> rest;
    for (const SoftSpring& spring : mesh.springs) {
        if (spring.isThread) {
            continue;
        }
        const auto continues = [&](const Run& run) {
            return run.b - run.a == spring.b - spring.a && spring.a - run.a < longestRun &&
                   spring.a >= run.a + run.count &&
                   spring.a <= run.a + run.count + longestFilledGap;
        };
        if (runs_.empty() || !continues(runs_.back())) {
            runs_.push_back({std::ssize(stiffness), 0, spring.a, spring.b});
        }
        Run& run = runs_.back();
        run.count = spring.a - run.a + 1;
        stiffness.resize(run.first + run.count);
        rest.resize(stiffness.size());
        stiffness.back() = spring.stiffness;
        rest.back() = spring.restLength;
    }
    std::ranges::stable_sort(runs_, {}, &Run::a);
    stiffness_ = Eigen::Map<const NodeValues>(stiffness.data(), std::ssize(stiffness));
    restLength_ = Eigen::Map<const NodeValues>(rest.data(), std::ssize(rest));
}

void SpringRuns::pull(const NodeField& positions, NodeField& directions, NodeField& forces) const {
    for (const Run& run : runs_) {
        pullRun(run.count, &stiffness_[run.first], &restLength_[run.first],
                componentsFrom(positions, run.a), componentsFrom(positions, run.b),
                componentsFrom(directions, run.first), componentsFrom(forces, run.a),
                componentsFrom(forces, run.b));
    }
}

void SpringRuns::resist(const NodeField& velocities, const NodeField& directions,
                        NodeField& forces) const {
    for (const Run& run : runs_) {
        resistRun(run.count, &stiffness_[run.first], componentsFrom(velocities, run.a),
                  componentsFrom(velocities, run.b), componentsFrom(directions, run.first),
                  componentsFrom(forces, run.a), componentsFrom(forces, run.b));
    }
}

double SpringRuns::energy(const NodeField& positions) const {
    double twice = 0;
    for (const Run& run : runs_) {
        for (Index i = 0; i < run.count; ++i) {
            const double length = (positions.row(run.b + i) - positions.row(run.a + i)).norm();
            twice += stiffness_[run.first + i] * square(length - restLength_[run.first + i]);
        }
    }
    return twice / 2;
}

// No spring is stiffer in any direction than along itself, so springs that all lie along one line
// give the fastest mode of any shape.
double SpringRuns::fastestModeSquared(const NodeValues& inverseMass) const {
    const NodeValues scale = inverseMass.cwiseSqrt();
    Random random{0};
    NodeValues mode(scale.size());
    std::ranges::generate(mode, [&] { return random.uniform() - 0.5; });
    mode.normalize();
    NodeValues pulls(longestRun);
    double gain = 0;
    for (int i = 0; i < powerIterations; ++i) {
        const NodeValues shift = scale.cwiseProduct(mode);
        mode.setZero();
        for (const Run& run : runs_) {
            auto pull = pulls.head(run.count);
            pull = stiffness_.segment(run.first, run.count)
                       .cwiseProduct(shift.segment(run.a, run.count) -
                                     shift.segment(run.b, run.count));
            mode.segment(run.a, run.count) += pull;
            mode.segment(run.b, run.count) -= pull;
        }
        mode = scale.cwiseProduct(mode);
        gain = mode.norm();
        if (gain == 0 || !std::isfinite(gain)) {
            break;
        }
        mode /= gain;
    }
    return modeMargin * gain;
}

} // namespace polhode
