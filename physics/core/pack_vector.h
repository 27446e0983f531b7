#pragma once

// More arithmetic for a vector or a matrix in each lane of a `Pack`.

#include "physics/core/simd.h"

#include <limits>

namespace polhode {

inline constexpr float leastSingle = std::numeric_limits<float>::min();

POLHODE_INLINE Pack inverseOrZero(const Pack& value, const Pack& least = {}) {
    return where(value > least, filled(1) / value);
}

POLHODE_INLINE Pack sizeOf(const Pack& a) {
    return where(Mask{Mask::Lanes{} + std::numeric_limits<int>::max()}, a);
}

/// Entry by entry.
POLHODE_INLINE PackVec operator*(const PackVec& a, const PackVec& b) {
    return {a.x * b.x, a.y * b.y, a.z * b.z};
}

POLHODE_INLINE PackVec where(const Mask& mask, const PackVec& a) {
    return {where(mask, a.x), where(mask, a.y), where(mask, a.z)};
}

POLHODE_INLINE PackVec where(const Mask& mask, const PackVec& a, const PackVec& otherwise) {
    return {where(mask, a.x, otherwise.x), where(mask, a.y, otherwise.y),
            where(mask, a.z, otherwise.z)};
}

/// A symmetric 3 x 3 matrix in each lane.
struct PackSymmetric {
    PackVec diagonal;
    PackVec across; ///< its entries yz, xz and xy

    POLHODE_INLINE PackVec operator*(const PackVec& v) const {
        return {diagonal.x * v.x + across.z * v.y + across.y * v.z,
                across.z * v.x + diagonal.y * v.y + across.x * v.z,
                across.y * v.x + across.x * v.y + diagonal.z * v.z};
    }

    POLHODE_INLINE PackSymmetric adjugate() const {
        const auto& [xx, yy, zz] = diagonal;
        const auto& [yz, xz, xy] = across;
        return {{yy * zz - yz * yz, xx * zz - xz * xz, xx * yy - xy * xy},
                {xz * xy - xx * yz, yz * xy - yy * xz, yz * xz - zz * xy}};
    }

    POLHODE_INLINE Pack determinant(const PackSymmetric& itsAdjugate) const {
        return diagonal.x * itsAdjugate.diagonal.x + across.z * itsAdjugate.across.z +
               across.y * itsAdjugate.across.y;
    }
};

} // namespace polhode
