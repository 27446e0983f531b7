#include "physics/dynamics/solver/constraint_solver.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace polhode {
namespace {

constexpr int mostSweeps = 2000;
/// Most solves are done within this many sweeps, and need no momentum.
constexpr int plainSweeps = 2;
constexpr int mostNewtonAttempts = 2;
/// A contact is left alone while its bodies have changed speed by under this share of the
/// tolerance.
constexpr double unfeltShare = 0.5;

// Above these counts, blocks are prefetched: in later sweeps, and in the first.
constexpr std::size_t mostBlocksInCache = 600;
constexpr std::size_t mostBlocksStillCached = 64;
constexpr std::size_t prefetchLead = 3;

// Costs, in relaxations of one contact.
constexpr double assemblyCost = 4;
constexpr double usualNewtonSteps = 6;

/// ln x to within 0.03, and far better just under 1. A forecast needs no more.
double roughLog(double x) {
    int exponent = 0;
    const double mantissa = std::frexp(x, &exponent);
    return exponent * std::numbers::ln2 + 2 * (mantissa - 1) / (mantissa + 1);
}

} // namespace

SweepResult ConstraintSolver::sweep(double tolerance, Sweep kind) {
    const bool first = kind == Sweep::First;
    SweepResult result;
    for (Row* row : constraints.rows) {
        const double mobility = row->mobility() + row->compliance;
        if (mobility > 0) {
            const double added = row->correction(mobility);
            row->add(added);
            result.energy += added * added * mobility;
            disturb(*row->a, *row->b, std::abs(added) * mobility);
            result.change = std::max(result.change, rowStrictness * std::abs(added) * mobility);
        }
    }
    result.cost += simpleCost * static_cast<double>(constraints.rows.size());
    const std::span blocks(constraints.blocks);
    const bool uncached = blocks.size() > (first ? mostBlocksStillCached : mostBlocksInCache);
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        ContactBlock* block = blocks[i];
        if (uncached && i + prefetchLead < blocks.size()) {
            blocks[i + prefetchLead]->prefetch(static_cast<int>(block->rows().size()));
        }
        const auto disturbance = [block] { return block->a->disturbance + block->b->disturbance; };
        if (first || disturbance() - block->disturbanceSeen > unfeltShare * tolerance) {
            if (kind == Sweep::WithMomentum) {
                momentum_.follow(i, *block);
            }
            const double change = block->relax();
            disturb(*block->a, *block->b, change);
            block->disturbanceSeen = change <= tolerance ? disturbance() : -infinity;
            result.change = std::max(result.change, change);
            result.energy += change * change / block->mobility()(5, 5);
            result.cost += sweepCostOf(*block);
        }
    }
    return result;
}

// A tree of bodies factorises in linear time, and each loop in it adds to the fill.
double ConstraintSolver::newtonCost() const {
    double links = 0;
    const SolverBody* last = nullptr;
    constraints.forEachPair([&](const SolverBody& a, const SolverBody& b) {
        links += a.dynamic && b.dynamic && std::exchange(last, &b) != &b ? 1 : 0;
    });
    const double loops = std::max(links - static_cast<double>(constraints.bodies.size()), 0.0);
    const double size = static_cast<double>(constraints.blocks.size()) +
                        simpleCost * static_cast<double>(constraints.rows.size());
    return usualNewtonSteps * (assemblyCost * size + 0.5 * loops * (std::sqrt(loops) + loops / 50));
}

/// Calls `sweeper(share)` for sweeps with momentum. Gives up once they have cost `patience` times
/// the estimate for Newton's method. After `trialShare` of that, it also gives up once their rate
/// of convergence predicts so.
template <class Sweeper>
SweepResult ConstraintSolver::accelerate(double tolerance, Handover handover, SweepResult last,
                                         Sweeper sweeper) const {
    const double budget = handover.patience * newtonCost();
    const double firstEnergy = last.energy;
    double spent = last.cost;
    const auto willFallShort = [&] {
        return roughLog(last.energy / firstEnergy) * budget / spent / 2 >
               roughLog(tolerance / last.change);
    };
    double share = 0;
    for (int i = 0; last.change > tolerance && std::isfinite(last.energy) && i < mostSweeps; ++i) {
        if (i > 0 &&
            (spent > budget || (spent > handover.trialShare * budget && willFallShort()))) {
            break;
        }
        const SweepResult next = sweeper(share);
        share = i > 0 ? SweepMomentum::shareAfter(last.energy, next.energy) : 0;
        spent += next.cost;
        last = next;
    }
    return last;
}

/// Returns nothing if single precision falls short, and the other sweeps must go on.
std::optional<double> ConstraintSolver::sweepPacked(double tolerance, Handover handover) {
    packed_.pack();
    const SweepResult first = packed_.sweep(0);
    const double reachable = std::max(tolerance, packed_.resolution(first.change));
    const SweepResult last = accelerate(reachable, handover, first,
                                        [this](double share) { return packed_.sweep(share); });
    if (!std::isfinite(last.energy)) {
        return std::nullopt;
    }
    packed_.unpack();
    startingError_ = std::max(startingError_, first.change);
    return reachable == tolerance || last.change > reachable ? std::optional(last.change)
                                                             : std::nullopt;
}

double ConstraintSolver::sweepUntil(double tolerance, Handover handover, Outlook outlook) {
    // Where the contacts keep changing, the warm start is far out, so many sweeps are to come.
    if (outlook == Outlook::Passing && packed_.plan(constraints, tolerance)) {
        if (const auto change = sweepPacked(tolerance, handover)) {
            return *change;
        }
    }
    SweepResult last = sweep(tolerance, Sweep::First);
    startingError_ = std::max(startingError_, last.change);
    for (int i = 1; i < plainSweeps && last.change > tolerance; ++i) {
        last = sweep(tolerance, Sweep::Plain);
    }
    if (!(last.change > tolerance)) {
        return last.change;
    }
    momentum_.start(constraints);
    const auto withMomentum = [&](double share) {
        momentum_.extrapolate(share);
        return sweep(tolerance, Sweep::WithMomentum);
    };
    return accelerate(tolerance, handover, last, withMomentum).change;
}

/// Returns whether there was one contact, and that is solved.
bool ConstraintSolver::solveAlone(double tolerance) {
    if (!constraints.rows.empty() || constraints.blocks.size() != 1 ||
        constraints.blocks[0]->isBall()) {
        return false;
    }
    const auto [first, last] = constraints.blocks[0]->solveAlone(tolerance);
    startingError_ = std::max(startingError_, first);
    return last <= tolerance;
}

double ConstraintSolver::solve(double tolerance, Outlook outlook) {
    if (outlook == Outlook::Passing && solveAlone(tolerance)) {
        return 0;
    }
    // Joints nearly always bind, so for them alone one Newton step is nearly always the answer.
    if (constraints.rows.size() > 1 && constraints.blocks.empty()) {
        newton_.improve(constraints, tolerance);
    }
    constexpr Handover eager{1, 0.1};
    constexpr Handover late{1.7, 0.4};
    const double sufficient = std::max(tolerance, stallingSpeed);
    double change = sweepUntil(tolerance, outlook == Outlook::Lasting ? eager : late, outlook);
    for (int attempt = 1;
         change > (attempt == 1 ? tolerance : sufficient) && attempt <= mostNewtonAttempts;
         ++attempt) {
        newton_.improve(constraints, tolerance);
        change = sweepUntil(sufficient, {1.0 + attempt, 1}, Outlook::Lasting);
    }
    return change;
}

void ConstraintSolver::relax(double tolerance, int sweeps) {
    if (constraints.rows.size() > 1) {
        joints_.bodies = constraints.bodies;
        joints_.rows = constraints.rows;
        newton_.improve(joints_, tolerance);
    }
    SweepResult last = sweep(tolerance, Sweep::First);
    int left = sweeps - 1;
    if (last.change > tolerance && packed_.plan(constraints, tolerance)) {
        packed_.pack();
        for (; left > 0 && last.change > tolerance; --left) {
            last = packed_.sweep(0);
        }
        if (std::isfinite(last.energy)) {
            packed_.unpack();
        }
    }
    for (; left > 0 && last.change > tolerance; --left) {
        last = sweep(tolerance, Sweep::Plain);
    }
}

} // namespace polhode
