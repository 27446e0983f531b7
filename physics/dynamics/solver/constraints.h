#pragma once

#include "physics/dynamics/solver/contact_block.h"

#include <span>
#include <utility>
#include <vector>

namespace polhode {

/// A joint's velocity error does work, which adds up over a run, so joint rows are solved this many
/// times more tightly than contacts.
inline constexpr double rowStrictness = 10;

/// Redundant rows can disagree by this (m/s), from the rounding of their geometry. Settling which
/// of them gives way would take long and change nothing, so a solve that stalls under it is done.
inline constexpr double stallingSpeed = 3e-6;

/// Of a ball's contact or a joint's row, in relaxations of one contact.
inline constexpr double simpleCost = 0.25;

inline double sweepCostOf(const ContactBlock& block) {
    return block.isBall() ? simpleCost : 1;
}

/// What one Gauss-Seidel sweep did.
struct SweepResult {
    double change = 0; ///< the largest of any speed (m/s)
    double energy = 0; ///< of all the changes, in any one unit
    double cost = 0;   ///< in relaxations of one contact
};

/// The constraints of one solve.
struct Constraints {
    std::span<SolverBody> bodies; ///< they act on no dynamic body but these
    std::vector<ContactBlock*> blocks;
    std::vector<Row*> rows;

    /// Calls `visit(a, b)` with the bodies of each constraint.
    template <class Visitor>
    void forEachPair(Visitor visit) const {
        for (const Row* row : rows) {
            visit(*row->a, *row->b);
        }
        for (const ContactBlock* block : blocks) {
            visit(*block->a, *block->b);
        }
    }

    /// Calls `visit(impulse)` for each number that a solve may change.
    template <class Visitor>
    void forEachImpulse(Visitor visit) const {
        for (Row* row : rows) {
            visit(row->impulse);
        }
        for (ContactBlock* block : blocks) {
            block->forEachImpulse(visit);
        }
    }

    /// The sum of the contacts' normal impulses.
    double load() const {
        double sum = 0;
        for (const ContactBlock* block : blocks) {
            sum += block->load();
        }
        return sum;
    }

    void clear() {
        blocks.clear();
        rows.clear();
    }
};

} // namespace polhode
