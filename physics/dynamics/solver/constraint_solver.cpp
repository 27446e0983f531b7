#include "physics/dynamics/solver/constraint_solver.h"

#include <algorithm>

namespace polhode {
namespace {

constexpr int maxSweeps = 60;
constexpr int maxDirectSteps = 12;
constexpr double wantedGain = 10;
constexpr std::int64_t blockSweepCost = 500;
constexpr std::int64_t rowSweepCost = 100;

} // namespace

double ConstraintSolver::sweep() {
    double largest = 0;
    for (Row* row : constraints.rows) {
        const double mobility = row->mobility() + row->compliance;
        if (mobility > 0) {
            const double wanted = row->impulse - row->error() / mobility;
            const double added = std::clamp(wanted, row->lower, row->upper) - row->impulse;
            row->add(added);
            largest = std::max(largest, std::abs(added) * mobility);
        }
    }
    for (ContactBlock* block : constraints.blocks) {
        largest = std::max(largest, block->relax());
    }
    work += blockSweepCost * std::ssize(constraints.blocks) +
            rowSweepCost * std::ssize(constraints.rows);
    return largest;
}

void ConstraintSolver::solve(double tolerance) {
    int directSteps = 0;
    // Joints are nearly always active, so their direct step is nearly always the whole answer.
    if (constraints.rows.size() > 1 && constraints.blocks.empty()) {
        work += direct_.take(constraints);
    }
    double previous = infinity;
    for (int i = 0; i < maxSweeps; ++i) {
        const double change = sweep();
        if (change <= tolerance) {
            return;
        }
        // The last sweeps are plain, so that the answer is within its bounds.
        if (change * wantedGain > previous && directSteps < maxDirectSteps && i + 2 < maxSweeps) {
            work += direct_.take(constraints);
            ++directSteps;
            previous = infinity;
        } else {
            previous = change;
        }
    }
}

void ConstraintSolver::relax(double tolerance, int sweeps) {
    if (constraints.rows.size() > 1) {
        work += direct_.take({{}, constraints.rows});
    }
    for (int i = 0; i < sweeps && sweep() > tolerance; ++i) {
    }
}

} // namespace polhode
