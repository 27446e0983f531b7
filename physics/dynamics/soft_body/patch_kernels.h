// The inner loops of `NearSearch`, for `vectorised`. Paths are those of `pathOf`.
#pragma once

#include "physics/core/simd.h"
#include "physics/dynamics/model/soft_body/patches.h"
#include "physics/dynamics/model/soft_body/soft_body_state.h"

#include <algorithm>
#include <bit>
#include <span>

namespace polhode {

/// The most nodes, edges or faces that one patch may have.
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

/// The bits that any lane has.
POLHODE_INLINE unsigned unionOf(const Mask& bits) {
    Mask::Lanes all = bits.lanes;
    all |= __builtin_shufflevector(all, all, 4, 5, 6, 7, 0, 1, 2, 3);
    all |= __builtin_shufflevector(all, all, 2, 3, 0, 1, 6, 7, 4, 5);
    all |= __builtin_shufflevector(all, all, 1, 0, 3, 2, 5, 4, 7, 6);
    return static_cast<unsigned>(all[0]);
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

/// The packs whose bits fill a word.
inline constexpr std::size_t packsInWord = 4;

/// A bit for each element of a word's packs whose box meets `box`, and that has neither of two
/// nodes. `box` is given as minus its own.
POLHODE_INLINE unsigned boxesMeeting(std::span<const ElementPack> packs, const Pack& negated, int a,
                                     int b) {
    Mask bits{Mask::Lanes{1, 2, 4, 8, 16, 32, 64, 128}};
    Mask met;
    for (const ElementPack& pack : packs.first(std::min(packs.size(), packsInWord))) {
        const auto& [c, d, e] = pack.nodes;
        Mask apart{(c.lanes == a) | (d.lanes == a) | (e.lanes == a) | (c.lanes == b) |
                   (d.lanes == b)};
#pragma GCC unroll 3
        for (std::size_t k = 0; k < 3; ++k) {
            apart =
                apart | (pack.box[k] > negated.lanes[4 + k]) | (pack.box[4 + k] > negated.lanes[k]);
        }
        met = met | (bits & ~apart);
        bits.lanes <<= packSize;
    }
    return unionOf(met);
}

/// The elements of one kind in a patch.
struct ElementList {
    const Pack* whole; ///< the patch's box
    const PatchElement* elements;
    std::span<const ElementPack> packs;
};

/// Writes the pairs of one element with those of `others` from `from` on, and returns how many.
POLHODE_INLINE std::size_t pairElement(const PatchElement& own, const ElementList& others,
                                       std::size_t from, const NearPair& kind, NearPair* found) {
    const int a = own.nodes[0];
    const int b = own.nodes[1];
    const Pack negated = -own.box;
    std::size_t count = 0;
    for (std::size_t pack = 0; pack < others.packs.size(); pack += packsInWord) {
        for (unsigned left = boxesMeeting(others.packs.subspan(pack), negated, a, b); left != 0;
             left &= left - 1) {
            const std::size_t j = pack * packSize + std::countr_zero(left);
            const auto [c, d, e] = others.elements[j].nodes;
            found[count] = kind;
            found[count].nodes = kind.ofEdges ? std::array{a, b, c, d} : std::array{a, c, d, e};
            count += j >= from ? 1 : 0;
        }
    }
    return count;
}

/// Writes the pairs whose boxes meet and that share no node, and returns how many. `kind` has their
/// other members.
POLHODE_INLINE std::size_t pairBoxes(const ElementList* own, const ElementList* others,
                                     const NearPair* kind, NearPair* found) {
    constexpr int noNode = -2;
    const bool same = own->elements == others->elements;
    const Pack whole = -*others->whole;
    std::size_t count = 0;
    for (std::size_t pack = 0; pack < own->packs.size(); pack += packsInWord) {
        for (unsigned near = boxesMeeting(own->packs.subspan(pack), whole, noNode, noNode);
             near != 0; near &= near - 1) {
            const std::size_t i = pack * packSize + std::countr_zero(near);
            count += pairElement(own->elements[i], *others, same ? i + 1 : 0, *kind, found + count);
        }
    }
    return count;
}

} // namespace polhode
