// The inner loops of `NearSearch`, for `vectorised`. Paths are those of `pathOf`.
#pragma once

#include "physics/core/simd.h"
#include "physics/dynamics/model/soft_body/patches.h"
#include "physics/dynamics/model/soft_body/soft_body_state.h"

#include <algorithm>
#include <bit>
#include <span>

namespace polhode {

/// Of one kind. Each has a bit in a mask.
inline constexpr std::size_t mostElementsInPatch = 128;

/// A node, an edge or a face. The last of its nodes is repeated to make three.
struct PatchElement {
    Pack box; ///< the low corner and minus the high one, each padded by a negative number
    NodeTriple nodes;
};

/// Eight elements, side by side.
struct ElementPack {
    std::array<Pack, packSize> box;
    std::array<Mask, 3> nodes; ///< as integers
};

/// A box is kept as its low corner and minus its high one, so a union is the smaller of two.
POLHODE_INLINE void boxPaths(std::size_t count, float radius, const Pack* paths, Pack* boxes) {
    for (std::size_t i = 0; i < count; ++i) {
        const Pack::Lanes& path = paths[i].lanes;
        const Pack from{__builtin_shufflevector(path, -path, 0, 1, 2, 7, 8, 9, 10, 7)};
        const Pack way{__builtin_shufflevector(path, -path, 4, 5, 6, 7, 12, 13, 14, 7)};
        boxes[i] = smaller(from, from + way) - filled(radius + path[3]);
    }
}

POLHODE_INLINE void uniteBoxes(const Pack* boxes, const int* nodes, std::size_t count,
                               Pack* whole) {
    Pack box = boxes[nodes[0]];
    for (std::size_t i = 1; i < count; ++i) {
        box = smaller(box, boxes[nodes[i]]);
    }
    *whole = box;
}

/// Finds the mean of a patch's normals. Returns the least cosine between that and any of them.
POLHODE_INLINE float findCone(const Pack* paths, const Patch* patch, Eigen::Vector3f* axis) {
    constexpr std::size_t mostPacks = mostElementsInPatch / packSize;
    const std::size_t count = patch->triangles.size();
    if (count == 0 || count > mostPacks * packSize) {
        return -1;
    }
    std::array<PackVec, mostPacks> normals;
    PackVec sum;
    const std::size_t packs = (count + packSize - 1) / packSize;
    for (std::size_t pack = 0; pack < packs; ++pack) {
        std::array<PackVec, 3> corners;
#pragma GCC unroll 3
        for (std::size_t k = 0; k < 3; ++k) {
            std::array<Pack, packSize> rows;
#pragma GCC unroll 8
            for (std::size_t lane = 0; lane < packSize; ++lane) {
                const std::size_t face = std::min(pack * packSize + lane, count - 1);
                rows[lane] = paths[patch->nodes[patch->triangles[face][k]]];
            }
            const std::array columns = transposed(rows);
            corners[k] = {columns[0], columns[1], columns[2]};
        }
        const PackVec area = cross(corners[1] - corners[0], corners[2] - corners[0]);
        const Pack size = rootOf(dot(area, area)) + filled(std::numeric_limits<float>::min());
        normals[pack] = filled(1) / size * area;
        sum = sum + normals[pack];
    }
    axis->setZero();
    for (int lane = 0; lane < packSize; ++lane) {
        *axis += Eigen::Vector3f(sum.x.lanes[lane], sum.y.lanes[lane], sum.z.lanes[lane]);
    }
    axis->normalize();
    Pack cosines = filled(1);
    for (std::size_t pack = 0; pack < packs; ++pack) {
        cosines = smaller(
            cosines, dot(normals[pack], {filled(axis->x()), filled(axis->y()), filled(axis->z())}));
    }
    float least = 1;
    for (int lane = 0; lane < packSize; ++lane) {
        least = std::min(least, cosines.lanes[lane]);
    }
    return least;
}

/// A bit for each lane.
POLHODE_INLINE unsigned bitsOf(const Mask& mask) {
    using Words = unsigned long long __attribute__((vector_size(sizeof(Mask))));
    const auto words =
        reinterpret_cast<Words>(mask.lanes & Mask::Lanes{1, 2, 4, 8, 16, 32, 64, 128});
    const unsigned long long both = words[0] | words[1] | words[2] | words[3];
    return static_cast<unsigned>(both | both >> 32U);
}

POLHODE_INLINE void packElements(const Pack* boxes, PatchElement* elements, ElementPack* packs,
                                 std::size_t count) {
    for (std::size_t pack = 0; pack < count; ++pack) {
        std::array<Pack, packSize> rows;
#pragma GCC unroll 8
        for (std::size_t lane = 0; lane < packSize; ++lane) {
            auto& [box, nodes] = elements[pack * packSize + lane];
            box = nodes[0] < 0
                      ? filled(std::numeric_limits<float>::max())
                      : smaller(boxes[nodes[0]], smaller(boxes[nodes[1]], boxes[nodes[2]]));
            rows[lane] = box;
            for (std::size_t k = 0; k < 3; ++k) {
                packs[pack].nodes[k].lanes[lane] = nodes[k];
            }
        }
        packs[pack].box = transposed(rows);
    }
}

/// A bit for each of the pack's boxes that meets `box`, except in the lanes of `excluded`.
POLHODE_INLINE unsigned boxesMeeting(const ElementPack& pack, const Pack& box, Mask excluded) {
#pragma GCC unroll 3
    for (std::size_t k = 0; k < 3; ++k) {
        excluded = excluded | (pack.box[k] > -box.lanes[4 + k]) | (pack.box[4 + k] > -box.lanes[k]);
    }
    return bitsOf(~excluded);
}

/// The elements of one kind in a patch.
struct ElementList {
    const Pack* whole; ///< the patch's box
    const PatchElement* elements;
    std::span<const ElementPack> packs;
};

/// Writes the pairs whose boxes meet and that share no node, and returns how many. `kind` has their
/// other members.
POLHODE_INLINE std::size_t pairBoxes(const ElementList* own, const ElementList* others,
                                     const NearPair* kind, NearPair* found) {
    const bool same = own->elements == others->elements;
    std::size_t count = 0;
    for (std::size_t pack = 0; pack < own->packs.size(); ++pack) {
        for (unsigned near = boxesMeeting(own->packs[pack], *others->whole, {}); near != 0;
             near &= near - 1) {
            const std::size_t i = pack * packSize + std::countr_zero(near);
            const int a = own->elements[i].nodes[0];
            const int b = own->elements[i].nodes[1];
            std::array<std::uint64_t, mostElementsInPatch / 64> met{};
            for (std::size_t k = 0; k < others->packs.size(); ++k) {
                const auto& [c, d, e] = others->packs[k].nodes;
                const Mask joined{(c.lanes == a) | (d.lanes == a) | (e.lanes == a) |
                                  (c.lanes == b) | (d.lanes == b)};
                met[k / 8] |=
                    std::uint64_t{boxesMeeting(others->packs[k], own->elements[i].box, joined)}
                    << (packSize * (k % 8));
            }
            for (std::size_t word = 0; word < met.size(); ++word) {
                for (std::uint64_t left = met[word]; left != 0; left &= left - 1) {
                    const std::size_t j = 64 * word + std::countr_zero(left);
                    const auto [c, d, e] = others->elements[j].nodes;
                    found[count] = *kind;
                    found[count].nodes =
                        kind->ofEdges ? std::array{a, b, c, d} : std::array{a, c, d, e};
                    count += !same || j > i ? 1 : 0;
                }
            }
        }
    }
    return count;
}

} // namespace polhode
