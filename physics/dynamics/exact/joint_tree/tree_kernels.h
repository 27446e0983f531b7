#pragma once

#include "physics/core/simd.h"
#include "physics/dynamics/exact/joint_tree/tree_solver.h"

#include <array>
#include <cstring>
#include <span>

namespace polhode {

// The arithmetic of `TreeSolver`, for `vectorised`. Each link's S is kept as L D L'.

/// A `Vec6` in registers.
struct SixPack {
    using Tail = double __attribute__((vector_size(2 * sizeof(double))));
    WidePack head;
    Tail tail{};

    POLHODE_INLINE static SixPack load(const double* from) {
        SixPack six{loadPack(from)};
        std::memcpy(&six.tail, from + widePackSize, sizeof(Tail));
        return six;
    }
    POLHODE_INLINE void store(double* to) const {
        storePack(to, head);
        std::memcpy(to + widePackSize, &tail, sizeof(Tail));
    }
    POLHODE_INLINE void add(double factor, const SixPack& other) {
        head.lanes += factor * other.head.lanes;
        tail += factor * other.tail;
    }
    POLHODE_INLINE SixPack times(double factor) const { return {factor * head, factor * tail}; }
    /// Two numbers whose sum is the dot product.
    POLHODE_INLINE Tail halfDot(const SixPack& other) const {
        const WidePack::Lanes product = head.lanes * other.head.lanes;
        return __builtin_shufflevector(product, product, 0, 1) +
               __builtin_shufflevector(product, product, 2, 3) + tail * other.tail;
    }
    POLHODE_INLINE static double sum(Tail halves) { return halves[0] + halves[1]; }
};

POLHODE_INLINE SixPack columnOf(const Mat6& matrix, int k) {
    return SixPack::load(&matrix(0, k));
}

POLHODE_INLINE SixPack responseTo(const Mat6& mobility, const double* wrench) {
    std::array halves{columnOf(mobility, 0).times(wrench[0]),
                      columnOf(mobility, 1).times(wrench[1])};
#pragma GCC unroll 4
    for (int j = 2; j < 6; ++j) {
        halves[j % 2].add(wrench[j], columnOf(mobility, j));
    }
    return {halves[0].head + halves[1].head, halves[0].tail + halves[1].tail};
}

/// Folds a leaf into its parent. Returns whether every pivot is sound.
struct FoldLeaf {
    template <int Rows>
    POLHODE_INLINE static bool run(TreeElimination& step, Mat6* mobilities) {
        const TreeLink& link = *step.link;
        const Mat6& onLeaf = link.rows[step.leafEnd];
        const Mat6& onParent = link.rows[1 - step.leafEnd];
        const Mat6& leaf = mobilities[link.bodies[step.leafEnd]];
        Mat6& parent = mobilities[link.bodies[1 - step.leafEnd]];
        std::array<SixPack, Rows> responses;
        std::array<std::array<double, Rows>, Rows> pivot; // its lower triangle, by columns
#pragma GCC unroll 6
        for (int k = 0; k < Rows; ++k) {
            responses[k] = responseTo(parent, &onParent(0, k));
            const SixPack ofLeaf = responseTo(leaf, &onLeaf(0, k));
#pragma GCC unroll 6
            for (int i = k; i < Rows; ++i) {
                pivot[k][i] = SixPack::sum(columnOf(onParent, i).halfDot(responses[k]) +
                                           columnOf(onLeaf, i).halfDot(ofLeaf));
            }
        }
        bool isRegular = true;
        Mat6 spilled;
#pragma GCC unroll 6
        for (int k = 0; k < Rows; ++k) {
            isRegular = isRegular && pivot[k][k] > step.leastPivots[k];
            const double inverse = step.factors(k, k) = 1 / pivot[k][k];
#pragma GCC unroll 6
            for (int j = k + 1; j < Rows; ++j) {
                const double factor = step.factors(j, k) = pivot[k][j] * inverse;
                responses[j].add(-factor, responses[k]);
#pragma GCC unroll 6
                for (int i = j; i < Rows; ++i) {
                    pivot[j][i] -= factor * pivot[k][i];
                }
            }
            responses[k].store(&spilled(0, k));
            responses[k] = responses[k].times(inverse);
            responses[k].store(&step.gain(0, k));
        }
#pragma GCC unroll 6
        for (int j = 0; j < 6; ++j) {
            SixPack column = columnOf(parent, j);
#pragma GCC unroll 6
            for (int k = 0; k < Rows; ++k) {
                column.add(-spilled(j, k), responses[k]);
            }
            column.store(&parent(0, j));
        }
        return isRegular;
    }
};

/// Passes a leaf's motion on to its parent.
struct SolveInward {
    template <int Rows>
    POLHODE_INLINE static bool run(TreeElimination& step, Vec6* motions) {
        TreeLink& link = *step.link;
        const SixPack ofA = SixPack::load(motions[link.bodies[0]].data());
        const SixPack ofB = SixPack::load(motions[link.bodies[1]].data());
        double* parent = motions[link.bodies[1 - step.leafEnd]].data();
        SixPack motion = SixPack::load(parent);
        std::array<double, Rows> errors;
#pragma GCC unroll 6
        for (int k = 0; k < Rows; ++k) {
            errors[k] = link.values[k] + SixPack::sum(columnOf(link.rows[0], k).halfDot(ofA) +
                                                      columnOf(link.rows[1], k).halfDot(ofB));
#pragma GCC unroll 6
            for (int j = 0; j < k; ++j) {
                errors[k] -= step.factors(k, j) * errors[j];
            }
            motion.add(-errors[k], columnOf(step.gain, k));
            link.values[k] = -errors[k] * step.factors(k, k);
        }
        motion.store(parent);
        return true;
    }
};

/// Finds a link's loads, from the wrench that the later links put on its parent.
struct SolveOutward {
    template <int Rows>
    POLHODE_INLINE static bool run(TreeElimination& step, Vec6* wrenches) {
        TreeLink& link = *step.link;
        const SixPack onParent = SixPack::load(wrenches[link.bodies[1 - step.leafEnd]].data());
        SixPack onA = SixPack::load(wrenches[link.bodies[0]].data());
        SixPack onB = SixPack::load(wrenches[link.bodies[1]].data());
        std::array<double, Rows> loads;
#pragma GCC unroll 6
        for (int k = Rows - 1; k >= 0; --k) {
            loads[k] = link.values[k] - SixPack::sum(columnOf(step.gain, k).halfDot(onParent));
#pragma GCC unroll 6
            for (int j = Rows - 1; j > k; --j) {
                loads[k] -= step.factors(j, k) * loads[j];
            }
            link.values[k] = loads[k];
            onA.add(loads[k], columnOf(link.rows[0], k));
            onB.add(loads[k], columnOf(link.rows[1], k));
        }
        onA.store(wrenches[link.bodies[0]].data());
        onB.store(wrenches[link.bodies[1]].data());
        return true;
    }
};

/// Runs a pass on a link, with its count of equations as a constant.
template <class Pass, int Rows = 1, class PerBody>
POLHODE_INLINE bool runOnLink(TreeElimination& step, PerBody* bodies) {
    if constexpr (Rows < Vec6::SizeAtCompileTime) {
        if (step.link->rowCount != Rows) {
            return runOnLink<Pass, Rows + 1>(step, bodies);
        }
    }
    return Pass::template run<Rows>(step, bodies);
}

POLHODE_INLINE bool foldLeaves(std::span<TreeElimination> steps, Mat6* mobilities) {
    bool isRegular = true;
    for (TreeElimination& step : steps) {
        isRegular = runOnLink<FoldLeaf>(step, mobilities) && isRegular;
    }
    return isRegular;
}

POLHODE_INLINE void solveLinks(std::span<TreeElimination> steps, Vec6* motions, Vec6* wrenches) {
    for (TreeElimination& step : steps) {
        runOnLink<SolveInward>(step, motions);
    }
    for (std::size_t i = steps.size(); i-- > 0;) {
        runOnLink<SolveOutward>(steps[i], wrenches);
    }
}

} // namespace polhode
