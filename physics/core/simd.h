#pragma once

/// Compiles a function with and without AVX2, and the processor's best is picked when the program
/// starts. Use it only on functions with internal linkage that hold no Eigen type, which clang
/// fails to link.
#if defined(__x86_64__) && defined(__linux__) && !defined(__SANITIZE_THREAD__)
#define POLHODE_VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define POLHODE_VECTORISED
#endif

/// For what a vectorised function calls, so that it is compiled for the same instructions.
#define POLHODE_INLINE [[gnu::always_inline]] inline

namespace polhode {

inline constexpr int packSize = 8;

/// Numbers in single precision that are worked on side by side, on any processor.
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

} // namespace polhode
