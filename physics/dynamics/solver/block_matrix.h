#pragma once

#include "physics/dynamics/solver/solver_body.h"

#include <span>
#include <utility>
#include <vector>

namespace polhode {

/// sum += factor a b
void addProduct(Mat6& sum, const Mat6& a, const Mat6& b, double factor);

/// A sparse matrix with a 6 x 6 block for each body and each pair of bodies that act on each other,
/// and its L U factors. Bodies are eliminated in order of least degree, so a chain, a tree or a
/// tray of boxes costs linear time and memory. Its storage is reused.
class BlockMatrix {
public:
    using Edge = std::pair<int, int>;

    /// The symbolic factorisation. `edges` has each pair once. Returns false if the fill-in would
    /// be too large.
    bool analyse(int nodes, std::span<const Edge> edges);

    std::size_t blocksBelowDiagonal() const { return rows_.size(); }

    void setIdentity(bool symmetric);
    /// The nodes must be the same or share an edge. Null above the diagonal of a symmetric matrix.
    Mat6* block(int row, int column);
    /// There is no pivoting, which suits a matrix whose symmetric part is positive.
    void factorise();
    /// In place, by node.
    void solve(std::span<Vec6> values) const;

private:
    void eliminate(int node);
    void factoriseColumn(int column);
    void updateLaterColumns(int column);
    std::size_t entryAt(int row, int column) const;

    // Rows and columns are numbered in the order of elimination.
    std::vector<int> nodeAt_;
    std::vector<int> placeOf_;
    std::vector<std::size_t> start_; ///< of each column's entries below the diagonal
    std::vector<int> rows_;
    std::vector<Mat6> diagonal_; ///< L and U together, with U's diagonal inverted
    std::vector<Mat6> lower_;
    std::vector<Mat6> upper_; ///< the block that mirrors each of `lower_`
    bool symmetric_ = true;

    // The graph, as elimination fills it in.
    std::vector<std::vector<int>> neighbours_;
    std::vector<int> degree_;
    std::vector<int> seenBy_;
    std::vector<std::pair<int, int>> queue_; ///< a heap of degrees and nodes, some out of date
};

} // namespace polhode
