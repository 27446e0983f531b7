#include "physics/dynamics/solver/envelope_matrix.h"

#include <algorithm>

namespace polhode {
namespace {

/// Added to the diagonal, as a share of it, so that redundant rows share their load evenly.
constexpr double diagonalBoost = 1e-9;

/// A pivot below this share of its diagonal entry is rounding.
constexpr double smallestPivot = 1e-11;

} // namespace

void EnvelopeMatrix::reset(std::span<const int> first) {
    first_.assign(first.begin(), first.end());
    start_.clear();
    cost_ = 0;
    std::ptrdiff_t size = 0;
    for (int i = 0; i < std::ssize(first); ++i) {
        const std::ptrdiff_t width = i - first[i] + 1;
        start_.push_back(size - first[i]);
        size += width;
        cost_ += width * width / 2;
    }
    entries_.assign(static_cast<std::size_t>(size), 0);
}

void EnvelopeMatrix::factorise(std::span<const char> skipped) {
    factors_ = entries_;
    inversePivots_.assign(first_.size(), 0);
    double* const data = factors_.data();
    for (int i = 0; i < std::ssize(first_); ++i) {
        const std::ptrdiff_t row = start_[i];
        if (skipped[i] != 0) {
            std::fill(data + (row + first_[i]), data + (row + i), 0.0);
            continue;
        }
        for (int j = first_[i]; j < i; ++j) {
            double sum = 0;
            for (int k = std::max(first_[i], first_[j]); k < j; ++k) {
                sum += data[row + k] * data[start_[j] + k];
            }
            data[row + j] -= sum;
        }
        const double diagonal = data[row + i];
        double pivot = diagonal * (1 + diagonalBoost);
        for (int j = first_[i]; j < i; ++j) {
            const double factor = data[row + j] * inversePivots_[j];
            pivot -= factor * data[row + j];
            data[row + j] = factor;
        }
        inversePivots_[i] = pivot > smallestPivot * diagonal ? 1 / pivot : 0;
    }
}

void EnvelopeMatrix::solve(std::span<double> values) const {
    const int size = static_cast<int>(first_.size());
    for (int i = 0; i < size; ++i) {
        for (int j = first_[i]; j < i; ++j) {
            values[i] -= factors_[start_[i] + j] * values[j];
        }
    }
    for (int i = 0; i < size; ++i) {
        values[i] *= inversePivots_[i];
    }
    for (int i = size - 1; i > 0; --i) {
        for (int j = first_[i]; j < i; ++j) {
            values[j] -= factors_[start_[i] + j] * values[i];
        }
    }
}

} // namespace polhode
