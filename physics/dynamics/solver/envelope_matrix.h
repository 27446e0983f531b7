#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace polhode {

/// A symmetric positive semi-definite matrix that stores each row from its first non-zero entry to
/// the diagonal. L D L^T fills nothing outside that, so a chain or a tower costs linear time.
class EnvelopeMatrix {
public:
    /// All zero, with row i starting at column `first[i]`.
    void reset(std::span<const int> first);

    double& at(int row, int column) { return entries_[start_[row] + column]; }

    /// The multiply-adds that one factorisation takes.
    std::int64_t cost() const { return cost_; }

    /// Factorises the matrix without the rows that `skipped` marks, or that repeat earlier ones.
    void factorise(std::span<const char> skipped);

    /// In place. Rows that were left out get zero.
    void solve(std::span<double> values) const;

private:
    std::vector<int> first_;
    std::vector<std::ptrdiff_t> start_; ///< where each row's column 0 would be stored
    std::vector<double> entries_;
    std::vector<double> factors_;
    std::vector<double> inversePivots_;
    std::int64_t cost_ = 0;
};

} // namespace polhode
