#pragma once

#include "physics/core/math.h"

#include <algorithm>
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
    /// Updates the boxes and keeps the tree's topology. There must be as many as in `build`.
    /// Searches find the same boxes as after a rebuild, in another order, and slow down as the
    /// boxes move apart.
    void refit(std::span<const Bounds> boxes);

    /// Calls `visit(index)` for each box for which `reaches(box)` holds. `reaches` must also hold
    /// for any box that encloses such a box. The box that it is given may be larger by rounding.
    template <class Test, class Visitor>
    void search(Test reaches, Visitor visit) const {
        constexpr std::size_t mostWaiting = (width - 1) * mostLevels + 1;
        std::array<int, mostWaiting> waiting;
        waiting[0] = 0;
        for (int count = nodes_.empty() ? 0 : 1; count > 0;) {
            const int next = waiting[--count];
            if (next < 0) {
                visit(~next);
                continue;
            }
            const Node& node = nodes_[next];
            for (int k = width - 1; k >= 0; --k) {
                if (node.last[k] >= 0 && reaches(node.boxOf(k))) {
                    waiting[count++] = node.child[k];
                }
            }
        }
    }

    /// Calls `visit(index)` for each box that overlaps `box` and has an index above `after`.
    /// Rounding may add boxes that just miss.
    template <class Visitor>
    void forEachOverlap(const Bounds& box, Visitor visit, int after = -1) const {
        // Rounding is monotonic, so boxes that overlap still do in single precision.
        const Eigen::Vector3f low = box.min().cast<float>();
        const Eigen::Vector3f high = box.max().cast<float>();
        // Several nodes are tested in each round, so that no test waits for the one before. The
        // waiting ones stay in order of depth, so each level has at most one round's children.
        constexpr int nodesInRound = 8;
        std::array<int, std::size_t{nodesInRound} * width * mostLevels> waiting;
        std::array<int, std::size_t{nodesInRound} * width> reached;
        waiting[0] = 0;
        for (int count = nodes_.empty() ? 0 : 1; count > 0;) {
            int found = 0;
            const int taken = std::min(count, nodesInRound);
            count -= taken;
            for (const int next : std::span(waiting).subspan(count, taken)) {
                const Node& node = nodes_[next];
                const Numbers meets = (node.last > after) & (node.low[0] <= high[0]) &
                                      (node.high[0] >= low[0]) & (node.low[1] <= high[1]) &
                                      (node.high[1] >= low[1]) & (node.low[2] <= high[2]) &
                                      (node.high[2] >= low[2]);
#pragma GCC unroll 4
                for (int k = 0; k < width; ++k) {
                    reached[found] = node.child[k];
                    found -= meets[k];
                }
            }
            for (const int child : std::span(reached).first(found)) {
                if (child < 0) {
                    visit(~child);
                } else {
                    waiting[count++] = child;
                }
            }
        }
    }

private:
    static constexpr int width = 4;
    static constexpr std::size_t mostLevels = 16;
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

    /// Orders the items into runs of this length, each of which lies close together.
    static void divide(std::span<Item> items, std::size_t run);
    /// Writes the subtree of these items, from `node` on.
    void split(std::span<const Bounds> boxes, std::span<Item> items, std::size_t node,
               bool regroup);

    std::vector<Node> nodes_;
    std::vector<Item> items_;
};

} // namespace polhode
