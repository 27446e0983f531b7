#include "physics/dynamics/deformable/threads.h"

#include "physics/core/simd.h"

#include <algorithm>
#include <ranges>

namespace polhode {
namespace {

using Eigen::Index;

constexpr int interleavedRows = 8;

/// A stretch that no tension explains, as after an edit, is taken up at this strain rate (1/s),
/// plus a factor e in this time (s). At once, it would fling the cloth.
constexpr double takeUpRate = 1;
constexpr double takeUpTime = 0.02;

/// Keeps a direction finite where two nodes coincide (m^2).
constexpr double leastThreadSquared = 1e-40;

/// Fields are given by their first component, and the others follow every `rows`.
POLHODE_VECTORISED void measureThreads(Index count, Index offset, Index rows, const double* at,
                                       double* along, double* lengths) {
#pragma omp simd
    for (Index i = 0; i < count; ++i) {
        const double x = at[i + offset] - at[i];
        const double y = at[rows + i + offset] - at[rows + i];
        const double z = at[2 * rows + i + offset] - at[2 * rows + i];
        lengths[i] = std::sqrt(x * x + y * y + z * z + leastThreadSquared);
        const double inverse = 1 / lengths[i];
        along[i] = x * inverse;
        along[rows + i] = y * inverse;
        along[2 * rows + i] = z * inverse;
    }
}

/// The mean rate at which each grows through the step, in a form that holds for a step of 0.
POLHODE_VECTORISED void measureGrowth(Index count, Index offset, Index rows, double step,
                                      const double* v, const double* along, const double* lengths,
                                      double* growth) {
#pragma omp simd
    for (Index i = 0; i < count; ++i) {
        const double x = v[i + offset] - v[i];
        const double y = v[rows + i + offset] - v[rows + i];
        const double z = v[2 * rows + i + offset] - v[2 * rows + i];
        const double rate = x * along[i] + y * along[rows + i] + z * along[2 * rows + i];
        const double gain = 2 * lengths[i] * rate + step * (x * x + y * y + z * z);
        const double end = std::sqrt(std::abs(lengths[i] * lengths[i] + step * gain));
        growth[i] = gain / (end + lengths[i]);
    }
}

POLHODE_VECTORISED void pullThreads(Index count, Index offset, const double* impulses,
                                    const double* along, const double* inverseMass, double* v) {
#pragma omp simd
    for (Index i = 0; i < count; ++i) {
        v[i] += inverseMass[i] * impulses[i] * along[i];
    }
#pragma omp simd
    for (Index i = 0; i < count; ++i) {
        v[i + offset] -= inverseMass[i + offset] * impulses[i] * along[i];
    }
}

} // namespace

ThreadFamily::ThreadFamily(const SoftMesh& mesh, int nodeOffset, int rowLength,
                           const NodeValues& inverseMass)
    : offset(nodeOffset), present(NodeValues::Zero(inverseMass.size())), compliance(present) {
    for (const SoftSpring& spring : mesh.springs) {
        if (spring.isThread && spring.b - spring.a == offset &&
            inverseMass[spring.a] + inverseMass[spring.b] > 0) {
            restLength = spring.restLength;
            present[spring.a] = 1;
            compliance[spring.a] = 1 / spring.stiffness;
            order.push_back(spring.a);
        }
    }
    if (offset == 1) {
        std::ranges::stable_sort(order, {}, [&](int i) {
            return std::pair(i / (rowLength * interleavedRows), i % rowLength);
        });
    }
}

double ThreadFamily::energy(const NodeValues& tensions) const {
    return tensions.cwiseAbs2().dot(compliance) / 2;
}

double ThreadFamily::swingSquared(const NodeValues& tensions, const NodeValues& inverseMass) const {
    const Index count = tensions.size() - offset;
    if (order.empty()) {
        return 0;
    }
    const auto mobility = inverseMass.head(count).array() + inverseMass.tail(count).array();
    return 2 * (tensions.head(count).array().abs() * mobility).maxCoeff() / restLength;
}

void ThreadSolver::begin(const ThreadFamily& family, const NodeValues& inverseMass,
                         DeformableState& state, NodeValues& tensions, double kick, double step) {
    family_ = &family;
    inverseMass_ = &inverseMass;
    state_ = &state;
    tensions_ = &tensions;
    kick_ = kick;
    step_ = step;
    span_ = std::max(step, kick);
    const Index rows = inverseMass.size();
    const Index count = rows - family.offset;
    directions_.resize(rows, 3);
    lengths_.resize(count);
    measureThreads(count, family.offset, rows, state.positions.data(), directions_.data(),
                   lengths_.data());
    stretches_ = tensions.head(count).cwiseProduct(family.compliance.head(count));
    const auto unexplained = lengths_.array() - family.restLength - stretches_.array();
    const auto most = step * takeUpRate * family.restLength + step / takeUpTime * unexplained.abs();
    stretches_.array() += unexplained.min(most).max(-most);
    factorise();
    impulses_ = kick * tensions;
    apply(impulses_);
}

// A = L D L^T. `multipliers_[i]` is L's entry between thread i and the one before it.
void ThreadSolver::factorise() {
    const NodeValues& w = *inverseMass_;
    const int offset = family_->offset;
    const double softness = 1 / (kick_ * span_);
    inversePivots_.setZero(w.size());
    multipliers_.setZero(w.size());
    for (const int i : family_->order) {
        double pivot = w[i] + w[i + offset] + softness * family_->compliance[i];
        if (i >= offset) {
            const double coupling = -w[i] * directions_.row(i).dot(directions_.row(i - offset));
            multipliers_[i] = coupling * inversePivots_[i - offset];
            pivot -= coupling * multipliers_[i];
        }
        inversePivots_[i] = 1 / pivot;
    }
}

void ThreadSolver::sweep() {
    const Index rows = inverseMass_->size();
    const int offset = family_->offset;
    const Index count = rows - offset;
    NodeValues& x = impulses_;
    measureGrowth(count, offset, rows, step_, state_->velocities.data(), directions_.data(),
                  lengths_.data(), x.data());
    const auto explained = tensions_->head(count).cwiseProduct(family_->compliance.head(count));
    x.head(count) = (x.head(count) + (1 / span_) * (stretches_ - explained))
                        .cwiseProduct(family_->present.head(count));
    for (const int i : family_->order) {
        x[i] -= i >= offset ? multipliers_[i] * x[i - offset] : 0;
    }
    for (const int i : std::views::reverse(family_->order)) {
        x[i] = x[i] * inversePivots_[i] - multipliers_[i + offset] * x[i + offset];
    }
    *tensions_ += (1 / kick_) * x;
    apply(x);
}

void ThreadSolver::apply(const NodeValues& impulses) {
    for (int axis = 0; axis < 3; ++axis) {
        pullThreads(impulses.size() - family_->offset, family_->offset, impulses.data(),
                    directions_.col(axis).data(), inverseMass_->data(),
                    state_->velocities.col(axis).data());
    }
}

} // namespace polhode
