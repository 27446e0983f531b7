#include "physics/dynamics/solver/block_matrix.h"

#include "physics/core/simd.h"

#include <algorithm>
#include <cstring>
#include <functional>

namespace polhode {
namespace {

/// The limit on fill-in: blocks in the factors for each block of the matrix. It keeps memory linear
/// in the contacts, and only a dense pile of thousands of bodies exceeds it.
constexpr std::size_t mostFill = 24;

POLHODE_INLINE void multiplyBlocks(double* sum, const double* a, const double* b, double factor) {
    using Four = double __attribute__((vector_size(4 * sizeof(double))));
    using Two = double __attribute__((vector_size(2 * sizeof(double))));
    Four upper[6]; // NOLINT(modernize-avoid-c-arrays): a template would drop the vector attribute
    Two lower[6];  // NOLINT(modernize-avoid-c-arrays)
#pragma GCC unroll 6
    for (std::size_t k = 0; k < 6; ++k) {
        std::memcpy(&upper[k], a + 6 * k, sizeof(Four));
        std::memcpy(&lower[k], a + 6 * k + 4, sizeof(Two));
    }
#pragma GCC unroll 6
    for (std::size_t j = 0; j < 6; ++j) {
        const double* by = b + 6 * j;
        Four top;
        Two bottom;
        std::memcpy(&top, sum + 6 * j, sizeof top);
        std::memcpy(&bottom, sum + 6 * j + 4, sizeof bottom);
        top += factor *
               ((upper[0] * by[0] + upper[1] * by[1]) + (upper[2] * by[2] + upper[3] * by[3]) +
                (upper[4] * by[4] + upper[5] * by[5]));
        bottom += factor *
                  ((lower[0] * by[0] + lower[1] * by[1]) + (lower[2] * by[2] + lower[3] * by[3]) +
                   (lower[4] * by[4] + lower[5] * by[5]));
        std::memcpy(sum + 6 * j, &top, sizeof top);
        std::memcpy(sum + 6 * j + 4, &bottom, sizeof bottom);
    }
}

} // namespace

void addProduct(Mat6& sum, const Mat6& a, const Mat6& b, double factor) {
    vectorised<multiplyBlocks>(sum.data(), a.data(), b.data(), factor);
}

bool BlockMatrix::analyse(int nodes, std::span<const Edge> edges) {
    neighbours_.resize(std::max<std::size_t>(neighbours_.size(), nodes));
    std::for_each_n(neighbours_.begin(), nodes, [](std::vector<int>& list) { list.clear(); });
    for (const auto& [a, b] : edges) {
        neighbours_[a].push_back(b);
        neighbours_[b].push_back(a);
    }
    degree_.resize(nodes);
    queue_.clear();
    for (int node = 0; node < nodes; ++node) {
        degree_[node] = static_cast<int>(neighbours_[node].size());
        queue_.emplace_back(degree_[node], node);
    }
    std::ranges::make_heap(queue_, std::greater());
    placeOf_.assign(nodes, -1);
    seenBy_.assign(nodes, -1);
    nodeAt_.clear();
    rows_.clear();
    start_.assign(1, 0);
    while (!queue_.empty()) {
        std::ranges::pop_heap(queue_, std::greater());
        const auto [degree, node] = queue_.back();
        queue_.pop_back();
        if (placeOf_[node] < 0 && degree == degree_[node]) {
            eliminate(node);
        }
        if (blocksBelowDiagonal() > mostFill * (edges.size() + nodes)) {
            return false;
        }
    }
    std::ranges::for_each(rows_, [this](int& node) { node = placeOf_[node]; });
    for (int column = 0; column < nodes; ++column) {
        std::ranges::sort(
            std::span(rows_).subspan(start_[column], start_[column + 1] - start_[column]));
    }
    diagonal_.resize(nodes);
    lower_.resize(rows_.size());
    upper_.resize(rows_.size());
    return true;
}

// A node's neighbours become neighbours of each other.
void BlockMatrix::eliminate(int node) {
    placeOf_[node] = static_cast<int>(nodeAt_.size());
    nodeAt_.push_back(node);
    const auto isLeft = [this](int other) { return placeOf_[other] < 0; };
    std::ranges::copy_if(neighbours_[node], std::back_inserter(rows_), isLeft);
    const std::span clique = std::span(rows_).subspan(start_.back());
    start_.push_back(rows_.size());
    // The longest list, such as a tray's, comes last and is never read.
    std::ranges::sort(clique, {}, [this](int other) { return std::pair(degree_[other], other); });
    for (std::size_t i = 0; i + 1 < clique.size(); ++i) {
        const int own = clique[i];
        std::erase_if(neighbours_[own], std::not_fn(isLeft));
        std::ranges::for_each(neighbours_[own], [&](int other) { seenBy_[other] = own; });
        for (const int other : clique.subspan(i + 1)) {
            if (seenBy_[other] != own) {
                neighbours_[own].push_back(other);
                neighbours_[other].push_back(own);
                ++degree_[own];
                ++degree_[other];
            }
        }
    }
    for (const int other : clique) {
        queue_.emplace_back(--degree_[other], other);
        std::ranges::push_heap(queue_, std::greater());
    }
}

void BlockMatrix::setIdentity(bool symmetric) {
    symmetric_ = symmetric;
    std::ranges::fill(diagonal_, Mat6::Identity());
    std::ranges::fill(lower_, Mat6::Zero());
    if (!symmetric) {
        std::ranges::fill(upper_, Mat6::Zero());
    }
}

std::size_t BlockMatrix::entryAt(int row, int column) const {
    const int* const rows = rows_.data();
    return std::lower_bound(rows + start_[column], rows + start_[column + 1], row) - rows;
}

Mat6* BlockMatrix::block(int row, int column) {
    const int i = placeOf_[row];
    const int j = placeOf_[column];
    if (i < j) {
        return symmetric_ ? nullptr : &upper_[entryAt(j, i)];
    }
    return i == j ? &diagonal_[i] : &lower_[entryAt(i, j)];
}

// By substitution: an explicit inverse would lose the masses beside the far larger stiffnesses.
void BlockMatrix::factoriseColumn(int column) {
    Mat6& pivot = diagonal_[column];
#pragma GCC unroll 6
    for (int k = 0; k < 6; ++k) {
        pivot(k, k) = 1 / pivot(k, k);
        for (int i = k + 1; i < 6; ++i) {
            pivot(i, k) *= pivot(k, k);
            for (int j = k + 1; j < 6; ++j) {
                pivot(i, j) -= pivot(i, k) * pivot(k, j);
            }
        }
    }
    for (std::size_t entry = start_[column]; entry < start_[column + 1]; ++entry) {
        Mat6& lower = lower_[entry];
        Mat6 upper = symmetric_ ? lower : Mat6(upper_[entry].transpose());
#pragma GCC unroll 6
        for (int k = 0; k < 6; ++k) {
            for (int m = 0; m < k; ++m) {
                lower.col(k) -= pivot(m, k) * lower.col(m);
                upper.col(k) -= pivot(k, m) * upper.col(m);
            }
            lower.col(k) *= pivot(k, k);
        }
        upper_[entry] = upper.transpose();
    }
}

void BlockMatrix::updateLaterColumns(int column) {
    for (std::size_t j = start_[column]; j < start_[column + 1]; ++j) {
        addProduct(diagonal_[rows_[j]], lower_[j], upper_[j], -1);
        std::size_t target = start_[rows_[j]];
        for (std::size_t i = j + 1; i < start_[column + 1]; ++i) {
            while (rows_[target] != rows_[i]) {
                ++target;
            }
            addProduct(lower_[target], lower_[i], upper_[j], -1);
            if (!symmetric_) {
                addProduct(upper_[target], lower_[j], upper_[i], -1);
            }
        }
    }
}

void BlockMatrix::factorise() {
    for (int column = 0; column < std::ssize(diagonal_); ++column) {
        factoriseColumn(column);
        updateLaterColumns(column);
    }
}

void BlockMatrix::solve(std::span<Vec6> values) const {
    const int size = static_cast<int>(diagonal_.size());
    for (int column = 0; column < size; ++column) {
        Vec6& x = values[nodeAt_[column]];
#pragma GCC unroll 6
        for (int i = 1; i < 6; ++i) {
            for (int j = 0; j < i; ++j) {
                x[i] -= diagonal_[column](i, j) * x[j];
            }
        }
        for (std::size_t entry = start_[column]; entry < start_[column + 1]; ++entry) {
            values[nodeAt_[rows_[entry]]].noalias() -= lower_[entry] * x;
        }
    }
    for (int column = size - 1; column >= 0; --column) {
        Vec6& x = values[nodeAt_[column]];
        for (std::size_t entry = start_[column]; entry < start_[column + 1]; ++entry) {
            x.noalias() -= upper_[entry] * values[nodeAt_[rows_[entry]]];
        }
        const Mat6& pivot = diagonal_[column];
#pragma GCC unroll 6
        for (int i = 5; i >= 0; --i) {
            for (int j = i + 1; j < 6; ++j) {
                x[i] -= pivot(i, j) * x[j];
            }
            x[i] *= pivot(i, i);
        }
    }
}

} // namespace polhode
