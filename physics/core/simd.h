#pragma once

/// Compiles a function for several widths of vector, of which the processor's best is picked when
/// the program starts. Use it only on functions with internal linkage that hold no Eigen type,
/// which clang fails to link.
#if defined(__x86_64__) && defined(__linux__) && !defined(__SANITIZE_THREAD__)
#define POLHODE_VECTORISED __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define POLHODE_VECTORISED
#endif
