#include "physics/core/simd.h"

#include <cstdlib>

namespace polhode {

#ifdef __x86_64__
bool usesAvx2 = [] {
    __builtin_cpu_init(); // this may run before the compiler's own start-up code
    return __builtin_cpu_supports("avx2") && std::getenv("POLHODE_NO_AVX2") == nullptr;
}();
#else
bool usesAvx2 = false;
#endif

} // namespace polhode
