// Kernels for many symmetric tridiagonal systems at once, for `vectorised`. Their arrays are
// `Columns`, and so have margins of zeros.
#pragma once

#include "physics/core/simd.h"

#include <algorithm>

namespace polhode {

/// Systems that lie side by side: unknown i is coupled to i - offset and i + offset.
struct Tridiagonals {
    std::ptrdiff_t count;
    std::ptrdiff_t offset;
    float* inversePivot; ///< the diagonal of A, and then the inverse of D in A = L D L^T
    float* multiplier;   ///< A's entry between an unknown and the one before it, and then L's
    float* values;       ///< the right-hand side, and then the solution
};

/// Calls `work(i)` in rising order, or falling, and a pack at a time where that many are
/// independent.
template <bool Rising, class Work>
POLHODE_INLINE void forEachUnknown(const Tridiagonals& t, const Work& work) {
    const std::ptrdiff_t count = t.count;
    if (t.offset < packSize) {
        for (std::ptrdiff_t i = 0; i < count; ++i) {
            work(Rising ? i : count - 1 - i);
        }
    } else if constexpr (Rising) {
#pragma omp simd safelen(8)
        for (std::ptrdiff_t i = 0; i < count; ++i) {
            work(i);
        }
    } else {
        for (std::ptrdiff_t from = (count - 1) / packSize * packSize; from >= 0; from -= packSize) {
#pragma omp simd
            for (std::ptrdiff_t lane = 0; lane < packSize; ++lane) {
                work(from + lane);
            }
        }
    }
}

POLHODE_INLINE void factoriseTridiagonals(Tridiagonals t) {
    forEachUnknown<true>(t, [=](std::ptrdiff_t i) __attribute__((always_inline)) {
        const float coupling = t.multiplier[i];
        t.multiplier[i] = coupling * t.inversePivot[i - t.offset];
        t.inversePivot[i] = 1 / (t.inversePivot[i] - coupling * t.multiplier[i]);
    });
}

POLHODE_INLINE void solveTridiagonals(Tridiagonals t) {
    forEachUnknown<true>(t, [=](std::ptrdiff_t i) __attribute__((always_inline)) {
        t.values[i] -= t.multiplier[i] * t.values[i - t.offset];
    });
    forEachUnknown<false>(t, [=](std::ptrdiff_t i) __attribute__((always_inline)) {
        t.values[i] =
            t.values[i] * t.inversePivot[i] - t.multiplier[i + t.offset] * t.values[i + t.offset];
    });
}

constexpr std::ptrdiff_t inWholePacks(std::ptrdiff_t count) {
    return (count + packSize - 1) / packSize * packSize;
}

/// Writes the columns of a grid as rows of whole packs, in which the grid's last row is repeated.
/// There must be room for rows of zeros after them, up to a multiple of a pack.
POLHODE_INLINE void transposeGrid(std::ptrdiff_t rows, std::ptrdiff_t columns, const float* grid,
                                  float* turned) {
    const std::ptrdiff_t stride = inWholePacks(rows);
    for (std::ptrdiff_t row = 0; row < rows; row += packSize) {
        for (std::ptrdiff_t column = 0; column < columns; column += packSize) {
            std::array<Pack, packSize> tile;
#pragma GCC unroll 8
            for (int k = 0; k < packSize; ++k) {
                tile[k] = loadPack(grid + std::min(row + k, rows - 1) * columns + column);
            }
            tile = transposed(tile);
#pragma GCC unroll 8
            for (int k = 0; k < packSize; ++k) {
                if (column + k < columns) {
                    storePack(turned + (column + k) * stride + row, tile[k]);
                }
            }
        }
    }
}

/// The inverse. A pack that runs over the end of a row is written before the next row is.
POLHODE_INLINE void restoreGrid(std::ptrdiff_t rows, std::ptrdiff_t columns, const float* turned,
                                float* grid) {
    const std::ptrdiff_t stride = inWholePacks(rows);
    for (std::ptrdiff_t row = 0; row < rows; row += packSize) {
        for (std::ptrdiff_t column = inWholePacks(columns) - packSize; column >= 0;
             column -= packSize) {
            std::array<Pack, packSize> tile;
#pragma GCC unroll 8
            for (int k = 0; k < packSize; ++k) {
                tile[k] = loadPack(turned + (column + k) * stride + row);
            }
            tile = transposed(tile);
#pragma GCC unroll 8
            for (int k = 0; k < packSize; ++k) {
                if (row + k < rows) {
                    storePack(grid + (row + k) * columns + column, tile[k]);
                }
            }
        }
    }
}

} // namespace polhode
