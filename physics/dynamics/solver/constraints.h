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

    /// Calls `visit(body)` once for each dynamic body that they act on.
    template <class Visitor>
    void forEachBody(Visitor visit) const {
        forEachPair([](SolverBody& a, SolverBody& b) { a.visited = b.visited = false; });
        forEachPair([&visit](SolverBody& a, SolverBody& b) {
            for (SolverBody* body : {&a, &b}) {
                if (body->dynamic && !std::exchange(body->visited, true)) {
                    visit(*body);
                }
            }
        });
    }

    /// Calls `visit(impulse)` for each number that a solve may change.
    template <class Visitor>
    void forEachImpulse(Visitor visit) const {
        for (Row* row : rows) {
            visit(row->impulse);
        }
        for (ContactBlock* block : blocks) {
            for (NormalRow& row : block->rows()) {
                visit(row.impulse);
            }
            for (int k = 0; k < 3; ++k) {
                if (block->sliding.axes[k] > 0) {
                    visit(block->sliding.impulse[k]);
                }
            }
            for (int k = 0; k < 2 && block->rolling.acts(); ++k) {
                visit(block->rolling.impulse[k]);
            }
        }
    }

    void clear() {
        blocks.clear();
        rows.clear();
    }
};

} // namespace polhode
