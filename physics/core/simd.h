#pragma once

#include <array>
#include <cstddef>

/// Marks a kernel of `vectorised`, and all that it calls. Inlining compiles them for the caller's
/// instruction set.
#define POLHODE_INLINE [[gnu::always_inline]] inline

namespace polhode {

/// Whether the processor has it, and POLHODE_NO_AVX2 is not set. No result depends on this,
/// which tests show by clearing it.
extern bool usesAvx2;

#ifdef __x86_64__
template <auto Kernel, class... Arguments>
[[gnu::target("avx2")]] auto withAvx2(Arguments... arguments) {
    return Kernel(arguments...);
}
#endif

/// Calls a kernel, which is compiled with and without AVX2, in the form that the processor can run.
template <auto Kernel, class... Arguments>
auto vectorised(Arguments... arguments) {
#ifdef __x86_64__
    if (usesAvx2) {
        return withAvx2<Kernel>(arguments...);
    }
#endif
    return Kernel(arguments...);
}

inline constexpr int packSize = 8;

/// A portable SIMD vector of eight floats.
struct alignas(packSize * sizeof(float)) Pack {
    using Lanes = float __attribute__((vector_size(packSize * sizeof(float))));
    Lanes lanes{};
};

POLHODE_INLINE Pack operator+(const Pack& a, const Pack& b) {
    return {a.lanes + b.lanes};
}
POLHODE_INLINE Pack operator-(const Pack& a, const Pack& b) {
    return {a.lanes - b.lanes};
}
POLHODE_INLINE Pack operator*(const Pack& a, const Pack& b) {
    return {a.lanes * b.lanes};
}
POLHODE_INLINE void operator+=(Pack& a, const Pack& b) {
    a.lanes += b.lanes;
}

POLHODE_INLINE Pack loadPack(const float* from) {
    using Unaligned [[gnu::aligned(alignof(float)), gnu::may_alias]] = Pack::Lanes;
    return {*reinterpret_cast<const Unaligned*>(from)};
}

POLHODE_INLINE void storePack(float* to, const Pack& pack) {
    using Unaligned [[gnu::aligned(alignof(float)), gnu::may_alias]] = Pack::Lanes;
    *reinterpret_cast<Unaligned*>(to) = pack.lanes;
}

/// For each lane, all bits or none.
struct alignas(Pack) Mask {
    using Lanes = int __attribute__((vector_size(sizeof(Pack))));
    Lanes lanes{};
};

POLHODE_INLINE Pack filled(float value) {
    return {Pack::Lanes{} + value};
}
POLHODE_INLINE Pack operator-(const Pack& a) {
    return {-a.lanes};
}
POLHODE_INLINE Pack operator*(float a, const Pack& b) {
    return {a * b.lanes};
}
POLHODE_INLINE Pack operator/(const Pack& a, const Pack& b) {
    return {a.lanes / b.lanes};
}
POLHODE_INLINE void operator-=(Pack& a, const Pack& b) {
    a.lanes -= b.lanes;
}
POLHODE_INLINE Mask operator>(const Pack& a, const Pack& b) {
    return {a.lanes > b.lanes};
}
POLHODE_INLINE Mask operator>(const Pack& a, float b) {
    return a > filled(b);
}
POLHODE_INLINE Mask operator&(const Mask& a, const Mask& b) {
    return {a.lanes & b.lanes};
}
POLHODE_INLINE Mask operator|(const Mask& a, const Mask& b) {
    return {a.lanes | b.lanes};
}
POLHODE_INLINE Mask operator~(const Mask& a) {
    return {~a.lanes};
}

/// Selects `a` in the lanes of the mask, and zero in the others.
POLHODE_INLINE Pack where(const Mask& mask, const Pack& a) {
    return {reinterpret_cast<Pack::Lanes>(mask.lanes & reinterpret_cast<Mask::Lanes>(a.lanes))};
}

POLHODE_INLINE Pack where(const Mask& mask, const Pack& a, const Pack& otherwise) {
    return {reinterpret_cast<Pack::Lanes>(
        (mask.lanes & reinterpret_cast<Mask::Lanes>(a.lanes)) |
        (~mask.lanes & reinterpret_cast<Mask::Lanes>(otherwise.lanes)))};
}

POLHODE_INLINE Pack larger(const Pack& a, const Pack& b) {
    return where(a > b, a, b);
}
POLHODE_INLINE Pack smaller(const Pack& a, const Pack& b) {
    return where(b > a, a, b);
}

POLHODE_INLINE bool any(const Mask& mask) {
    using Words = long long __attribute__((vector_size(sizeof(Mask))));
    const auto words = reinterpret_cast<Words>(mask.lanes);
    return (words[0] | words[1] | words[2] | words[3]) != 0;
}

POLHODE_INLINE Pack rootOf(const Pack& a) {
    std::array<float, packSize> values{};
    storePack(values.data(), a);
    for (float& value : values) {
        value = __builtin_sqrtf(value);
    }
    return loadPack(values.data());
}

/// Lane j of pack i changes places with lane i of pack j.
POLHODE_INLINE std::array<Pack, packSize> transposed(const std::array<Pack, packSize>& in) {
    std::array<Pack, packSize> pairs;
    std::array<Pack, packSize> fours;
    std::array<Pack, packSize> out;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < packSize; i += 2) {
        pairs[i].lanes =
            __builtin_shufflevector(in[i].lanes, in[i + 1].lanes, 0, 8, 1, 9, 4, 12, 5, 13);
        pairs[i + 1].lanes =
            __builtin_shufflevector(in[i].lanes, in[i + 1].lanes, 2, 10, 3, 11, 6, 14, 7, 15);
    }
#pragma GCC unroll 4
    for (std::size_t i = 0; i < packSize; i += 2) {
        const std::size_t from = i / 4 * 4 + i % 4 / 2;
        fours[i].lanes = __builtin_shufflevector(pairs[from].lanes, pairs[from + 2].lanes, 0, 1, 8,
                                                 9, 4, 5, 12, 13);
        fours[i + 1].lanes = __builtin_shufflevector(pairs[from].lanes, pairs[from + 2].lanes, 2, 3,
                                                     10, 11, 6, 7, 14, 15);
    }
#pragma GCC unroll 4
    for (std::size_t i = 0; i < packSize / 2; ++i) {
        out[i].lanes =
            __builtin_shufflevector(fours[i].lanes, fours[i + 4].lanes, 0, 1, 2, 3, 8, 9, 10, 11);
        out[i + 4].lanes =
            __builtin_shufflevector(fours[i].lanes, fours[i + 4].lanes, 4, 5, 6, 7, 12, 13, 14, 15);
    }
    return out;
}

/// A vector in each lane.
struct PackVec {
    Pack x;
    Pack y;
    Pack z;
};

POLHODE_INLINE PackVec operator+(const PackVec& a, const PackVec& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
POLHODE_INLINE PackVec operator-(const PackVec& a, const PackVec& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
POLHODE_INLINE PackVec operator*(const Pack& a, const PackVec& b) {
    return {a * b.x, a * b.y, a * b.z};
}
POLHODE_INLINE PackVec operator*(float a, const PackVec& b) {
    return {a * b.x, a * b.y, a * b.z};
}
POLHODE_INLINE Pack dot(const PackVec& a, const PackVec& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
POLHODE_INLINE PackVec cross(const PackVec& a, const PackVec& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// From three columns that are `stride` apart.
POLHODE_INLINE PackVec loadPackVec(const float* from, std::ptrdiff_t stride) {
    return {loadPack(from), loadPack(from + stride), loadPack(from + 2 * stride)};
}

POLHODE_INLINE void storePackVec(float* to, std::ptrdiff_t stride, const PackVec& vector) {
    storePack(to, vector.x);
    storePack(to + stride, vector.y);
    storePack(to + 2 * stride, vector.z);
}

inline constexpr int widePackSize = 4;

/// A portable SIMD vector of four doubles.
struct alignas(Pack) WidePack {
    using Lanes = double __attribute__((vector_size(widePackSize * sizeof(double))));
    Lanes lanes{};
};

POLHODE_INLINE WidePack loadPack(const double* from) {
    using Unaligned [[gnu::aligned(alignof(double)), gnu::may_alias]] = WidePack::Lanes;
    return {*reinterpret_cast<const Unaligned*>(from)};
}

POLHODE_INLINE void storePack(double* to, const WidePack& pack) {
    using Unaligned [[gnu::aligned(alignof(double)), gnu::may_alias]] = WidePack::Lanes;
    *reinterpret_cast<Unaligned*>(to) = pack.lanes;
}

POLHODE_INLINE WidePack operator+(const WidePack& a, const WidePack& b) {
    return {a.lanes + b.lanes};
}
POLHODE_INLINE WidePack operator+(const WidePack& a, double b) {
    return {a.lanes + b};
}
POLHODE_INLINE WidePack operator-(const WidePack& a, const WidePack& b) {
    return {a.lanes - b.lanes};
}
POLHODE_INLINE WidePack operator-(double a, const WidePack& b) {
    return {a - b.lanes};
}
POLHODE_INLINE WidePack operator*(const WidePack& a, const WidePack& b) {
    return {a.lanes * b.lanes};
}
POLHODE_INLINE WidePack operator*(double a, const WidePack& b) {
    return {a * b.lanes};
}
POLHODE_INLINE WidePack operator/(double a, const WidePack& b) {
    return {a / b.lanes};
}

POLHODE_INLINE WidePack sizeOf(const WidePack& a) {
    return {a.lanes < 0 ? -a.lanes : a.lanes};
}

POLHODE_INLINE WidePack rootOf(const WidePack& a) {
    std::array<double, widePackSize> values{};
    storePack(values.data(), a);
    for (double& value : values) {
        value = __builtin_sqrt(value);
    }
    return loadPack(values.data());
}

POLHODE_INLINE double sumOf(const WidePack& a) {
    return (a.lanes[0] + a.lanes[1]) + (a.lanes[2] + a.lanes[3]);
}

/// In an order that does not depend on the instruction set.
POLHODE_INLINE double sumOfFloats(std::ptrdiff_t count, const float* values) {
    std::array<WidePack, 2> sums;
    std::ptrdiff_t i = 0;
    for (; i + packSize <= count; i += packSize) {
        const Pack::Lanes lanes = loadPack(values + i).lanes;
        sums[0].lanes += __builtin_convertvector(__builtin_shufflevector(lanes, lanes, 0, 1, 2, 3),
                                                 WidePack::Lanes);
        sums[1].lanes += __builtin_convertvector(__builtin_shufflevector(lanes, lanes, 4, 5, 6, 7),
                                                 WidePack::Lanes);
    }
    double sum = sumOf(sums[0] + sums[1]);
    for (; i < count; ++i) {
        sum += values[i];
    }
    return sum;
}

} // namespace polhode
