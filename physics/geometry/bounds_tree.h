#pragma once

#include "physics/core/math.h"

#include <array>
#include <span>
#include <vector>

namespace polhode {

/// A bounding-volume hierarchy over numbered boxes, split at medians of the longest side. A node
/// holds four boxes in single precision, rounded outward, which are tested at once.
class BoundsTree {
public:
    /// Reuses the tree's storage.
    void build(std::span<const Bounds> boxes);

    /// Calls `visit(index)` for each box for which `reaches(box)` holds. `reaches` must also hold
    /// for any box that encloses such a box. The box that it is given may be larger by rounding.
    template <class Test, class Visitor>
    void search(Test reaches, Visitor visit) const {
        walk(
            [&](const Node& node) {
                Numbers reached{};
                for (int k = 0; k < width; ++k) {
                    reached[k] = node.last[k] >= 0 && reaches(node.boxOf(k)) ? -1 : 0;
                }
                return reached;
            },
            visit);
    }

    /// For the boxes with an index above `after`. One that misses by rounding may be among them.
    template <class Visitor>
    void forEachOverlap(const Bounds& box, Visitor visit, int after = -1) const {
        // Rounding keeps order, so it never parts two boxes that meet.
        const Eigen::Vector3f low = box.min().cast<float>();
        const Eigen::Vector3f high = box.max().cast<float>();
        walk(
            [&](const Node& node) -> Numbers {
                return (node.last > after) & (node.low[0] <= high[0]) & (node.high[0] >= low[0]) &
                       (node.low[1] <= high[1]) & (node.high[1] >= low[1]) &
                       (node.low[2] <= high[2]) & (node.high[2] >= low[2]);
            },
            visit);
    }

private:
    static constexpr int width = 4;
    using Floats = float __attribute__((vector_size(width * sizeof(float))));
    using Numbers = int __attribute__((vector_size(width * sizeof(int))));

    struct Node {
        std::array<Floats, 3> low;
        std::array<Floats, 3> high;
        Numbers child; ///< a node, or the complement of a box's index
        Numbers last;  ///< the greatest index within; -1 for an empty place

        Bounds boxOf(int k) const {
            return {Vec3(low[0][k], low[1][k], low[2][k]),
                    Vec3(high[0][k], high[1][k], high[2][k])};
        }
    };

    struct Item {
        std::array<float, 3> centre;
        int index;
    };

    /// `test` gives -1 for each child to enter, and otherwise 0.
    template <class Test, class Visitor>
    void walk(Test test, Visitor& visit) const {
        constexpr std::size_t mostWaiting = 64; // three for each level
        std::array<int, mostWaiting> waiting;
        waiting[0] = 0;
        for (int count = nodes_.empty() ? 0 : 1; count > 0;) {
            const int next = waiting[--count];
            if (next < 0) {
                visit(~next);
                continue;
            }
            const Node& node = nodes_[next];
            const Numbers entered = test(node);
#pragma GCC unroll 4
            for (int k = width - 1; k >= 0; --k) {
                waiting[count] = node.child[k];
                count -= entered[k];
            }
        }
    }

    /// Orders the items into runs of this length, each of which lies close together.
    static void divide(std::span<Item> items, std::size_t run);
    /// Writes the subtree of these items, from `node` on.
    void split(std::span<const Bounds> boxes, std::span<Item> items, std::size_t node);

    std::vector<Node> nodes_;
    std::vector<Item> items_;
};

} // namespace polhode
