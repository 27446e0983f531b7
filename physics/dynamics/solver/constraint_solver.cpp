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
constexpr double simpleCost = 0.25; ///< of a ball's contact, or a joint's row
constexpr double assemblyCost = 4;
constexpr double usualNewtonSteps = 6;

/// How long sweeps go on before Newton's method takes over.
struct Handover {
    double patience;   ///< as a multiple of its cost
    double trialShare; ///< the share of that, after which their rate of convergence is believed
};
constexpr Handover eagerHandover{1, 0.1};
constexpr Handover lateHandover{1.7, 0.4};

/// ln x to within 0.03, and far better just under 1. A forecast needs no more.
double roughLog(double x) {
    int exponent = 0;
    const double mantissa = std::frexp(x, &exponent);
    return exponent * std::numbers::ln2 + 2 * (mantissa - 1) / (mantissa + 1);
}

} // namespace

double ConstraintSolver::sweep(double tolerance, Sweep kind) {
    const bool first = kind == Sweep::First;
    double largest = 0;
    spent_ = first ? 0 : spent_;
    sweptEnergy_ = 0;
    for (Row* row : constraints.rows) {
        const double mobility = row->mobility() + row->compliance;
        if (mobility > 0) {
            const double added = row->correction(mobility);
            row->add(added);
            sweptEnergy_ += added * added * mobility;
            disturb(*row->a, *row->b, std::abs(added) * mobility);
            largest = std::max(largest, rowStrictness * std::abs(added) * mobility);
        }
    }
    spent_ += simpleCost * static_cast<double>(constraints.rows.size());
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
            largest = std::max(largest, change);
            sweptEnergy_ += change * change / block->mobility()(5, 5);
            spent_ += block->isBall() ? simpleCost : 1;
        }
    }
    return largest;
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

/// Gives up once the sweeps have cost `patience` times the estimate for Newton's method. After
/// `trialShare` of that, it also gives up once their rate of convergence predicts so.
double ConstraintSolver::sweepUntil(double tolerance, double patience, double trialShare) {
    double change = sweep(tolerance, Sweep::First);
    startingError_ = std::max(startingError_, change);
    double budget = infinity;
    double firstEnergy = 0;
    for (int i = 1; change > tolerance && std::isfinite(change) && i < mostSweeps; ++i) {
        if (i == plainSweeps) {
            budget = patience * newtonCost();
            firstEnergy = sweptEnergy_;
            momentum_.start(constraints);
        } else if (i > plainSweeps) {
            const auto willFallShort = [&] {
                return roughLog(sweptEnergy_ / firstEnergy) * budget / spent_ / 2 >
                       roughLog(tolerance / change);
            };
            if (spent_ > budget || (spent_ > trialShare * budget && willFallShort())) {
                break;
            }
            momentum_.extrapolate(sweptEnergy_);
        }
        change = sweep(tolerance, i < plainSweeps ? Sweep::Plain : Sweep::WithMomentum);
    }
    return change;
}

double ConstraintSolver::solve(double tolerance, Outlook outlook) {
    // Joints nearly always bind, so for them alone one Newton step is nearly always the answer.
    if (constraints.rows.size() > 1 && constraints.blocks.empty()) {
        newton_.improve(constraints, tolerance);
    }
    const double sufficient = std::max(tolerance, stallingSpeed);
    const auto [patience, trialShare] = outlook == Outlook::Lasting ? eagerHandover : lateHandover;
    double change = sweepUntil(tolerance, patience, trialShare);
    for (int attempt = 1;
         change > (attempt == 1 ? tolerance : sufficient) && attempt <= mostNewtonAttempts;
         ++attempt) {
        newton_.improve(constraints, tolerance);
        change = sweepUntil(sufficient, 1 + attempt, 1);
    }
    return change;
}

void ConstraintSolver::relax(double tolerance, int sweeps) {
    if (constraints.rows.size() > 1) {
        joints_.bodies = constraints.bodies;
        joints_.rows = constraints.rows;
        newton_.improve(joints_, tolerance);
    }
    for (int i = 0;
         i < sweeps && sweep(tolerance, i == 0 ? Sweep::First : Sweep::Plain) > tolerance; ++i) {
    }
}

} // namespace polhode
