#pragma once

#include "physics/dynamics/solver/contact_block.h"
#include "physics/dynamics/solver/envelope_matrix.h"

#include <cstdint>
#include <vector>

namespace polhode {

/// The constraints of one solve. Their bodies all lie in one array.
struct Constraints {
    std::vector<ContactBlock*> blocks;
    std::vector<Row*> rows;

    void clear() {
        blocks.clear();
        rows.clear();
    }
};

/// An active-set step: it solves the rows that now bind as equations, moves towards that answer
/// until an impulse meets its bound, lets that row go, and repeats. Sweeps alone would take
/// thousands of passes over a tower, a chain, or a heavy body on a light one.
class DirectStep {
public:
    /// Returns the multiply-adds spent.
    std::int64_t take(const Constraints& constraints);

private:
    enum class Kind { Joint, Normal, Sliding, Rolling };

    struct Unknown {
        Row row; ///< with no impulse of its own yet
        Kind kind;
        Row* joint;
        ContactBlock* block;
        NormalRow* normal;
        Vec6 direction = Vec6::Zero();
        bool stuck;
    };

    struct Bound {
        double share = 1;
        int unknown = -1;
    };

    void gather(const Constraints& constraints);
    void gatherNormals(ContactBlock& block);
    template <int First, int N>
    void gatherFriction(ContactBlock& block, const DryFriction<N>& friction, Kind kind);
    void assemble();
    Bound firstBound() const;
    double frictionShare(int index) const;
    void advance(double share);
    void release(int index);

    std::vector<Unknown> unknowns_;
    std::vector<int> order_; ///< of the unknowns in the matrix
    std::vector<int> place_; ///< the inverse of `order_`
    std::vector<int> first_;
    std::vector<std::vector<int>> rowsOfBody_;
    std::vector<char> released_;
    std::vector<double> errors_;
    std::vector<double> changes_;
    EnvelopeMatrix matrix_;
};

} // namespace polhode
