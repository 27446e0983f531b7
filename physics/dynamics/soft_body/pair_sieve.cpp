// Two convex things that are apart along one direction, at both ends of straight paths, are so in
// between. Any direction proves that, and the best is between their nearest points.
#include "physics/dynamics/soft_body/pair_sieve.h"

#include <algorithm>

namespace polhode {
namespace {

/// Keeps a quotient finite where nodes coincide or edges are parallel.
constexpr float leastDivisor = 1e-30F;

POLHODE_INLINE Pack sharesWithin(const Pack& reach, const Pack& whole) {
    return smaller(larger(reach, Pack{}), larger(whole, Pack{})) /
           larger(whole, filled(leastDivisor));
}

/// From the nearest point of the triangle between `first` and `second` to the point `to`.
POLHODE_INLINE PackVec offsetsFromFaces(const PackVec& to, const PackVec& first,
                                        const PackVec& second) {
    const auto fromSide = [](const PackVec& point,
                             const PackVec& side) __attribute__((always_inline)) {
        return point - sharesWithin(dot(point, side), dot(side, side)) * side;
    };
    const auto pick = [](const Mask& mask, const PackVec& a,
                         const PackVec& b) __attribute__((always_inline)) {
        return PackVec{where(mask, a.x, b.x), where(mask, a.y, b.y), where(mask, a.z, b.z)};
    };
    PackVec offset = fromSide(to, first);
    for (const PackVec& other : {fromSide(to, second), fromSide(to - first, second - first)}) {
        offset = pick(dot(offset, offset) > dot(other, other), other, offset);
    }
    const PackVec normal = cross(first, second);
    const Pack area = dot(normal, normal);
    const Pack s = dot(cross(to, second), normal);
    const Pack t = dot(cross(first, to), normal);
    const Pack height = dot(to, normal) / larger(area, filled(leastDivisor));
    return pick((s > 0) & (t > 0) & (area > s + t), height * normal, offset);
}

/// From the edge that starts at `to` and runs along `second` to that from 0 along `first`.
POLHODE_INLINE PackVec offsetsFromEdges(const PackVec& first, const PackVec& to,
                                        const PackVec& second) {
    const Pack a = dot(first, first);
    const Pack b = dot(first, second);
    const Pack c = dot(second, second);
    const Pack d = dot(first, to);
    const Pack e = dot(second, to);
    const Pack t = sharesWithin(b * sharesWithin(c * d - b * e, a * c - b * b) - e, c);
    return sharesWithin(b * t + d, a) * first - t * second - to;
}

/// `FirstCount` is how many of the four nodes are on the first side. Returns how many it has kept.
template <std::size_t FirstCount>
POLHODE_INLINE int sieveKind(const Pack* paths, const NearPair* pairs, int from, int until,
                             int* kept) {
    int count = 0;
    for (int start = from; start < until; start += packSize) {
        std::array<const NearPair*, packSize> lanes;
        Pack reach;
#pragma GCC unroll 8
        for (int lane = 0; lane < packSize; ++lane) {
            lanes[lane] = pairs + std::min(start + lane, until - 1);
            reach.lanes[lane] = lanes[lane]->thickness;
        }
        std::array<PackVec, 4> x;
        std::array<PackVec, 4> way;
        std::array<Pack, 2> margins;
#pragma GCC unroll 4
        for (std::size_t k = 0; k < 4; ++k) {
            std::array<Pack, packSize> rows;
#pragma GCC unroll 8
            for (int lane = 0; lane < packSize; ++lane) {
                rows[lane] = paths[lanes[lane]->nodes[k]];
            }
            const std::array columns = transposed(rows);
            x[k] = {columns[0], columns[1], columns[2]};
            way[k] = {columns[4], columns[5], columns[6]};
            Pack& margin = margins[k < FirstCount ? 0 : 1];
            margin = larger(margin, columns[3]);
        }
        const PackVec offset = FirstCount == 1
                                   ? offsetsFromFaces(x[0] - x[1], x[2] - x[1], x[3] - x[1])
                                   : offsetsFromEdges(x[1] - x[0], x[2] - x[0], x[3] - x[2]);
        std::array<Pack, 4> now;
        std::array<Pack, 4> later;
#pragma GCC unroll 4
        for (std::size_t k = 0; k < 4; ++k) {
            now[k] = dot(offset, x[k] - x[0]);
            later[k] = now[k] + dot(offset, way[k]);
        }
        const auto separation = [](const std::array<Pack, 4>& h) __attribute__((always_inline)) {
            return smaller(h[0], h[FirstCount - 1]) - larger(h[FirstCount], larger(h[2], h[3]));
        };
        const Pack least = smaller(separation(now), separation(later));
        reach += margins[0] + margins[1];
        const Mask near = ~((least > 0) & (least * least > reach * reach * dot(offset, offset)));
        for (int lane = 0; any(near) && lane < std::min(packSize, until - start); ++lane) {
            kept[count] = start + lane;
            count -= near.lanes[lane];
        }
    }
    return count;
}

} // namespace

void sievePairs(std::span<const Pack> paths, std::span<const NearPair> pairs,
                std::vector<int>& kept) {
    const auto size = static_cast<int>(pairs.size());
    const auto split = static_cast<int>(
        std::ranges::lower_bound(pairs, true, {}, &NearPair::ofEdges) - pairs.begin());
    kept.resize(pairs.size());
    int count = vectorised<sieveKind<1>>(paths.data(), pairs.data(), 0, split, kept.data());
    count += vectorised<sieveKind<2>>(paths.data(), pairs.data(), split, size, kept.data() + count);
    kept.resize(count);
}

} // namespace polhode
