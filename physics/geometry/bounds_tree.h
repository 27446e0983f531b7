#pragma once

#include "physics/core/math.h"

#include <array>
#include <span>
#include <vector>

namespace polhode {

/// A bounding-volume hierarchy over numbered boxes, split at the median of the longest side.
class BoundsTree {
public:
    /// Reuses the tree's storage.
    void build(std::span<const Bounds> boxes);

    /// Calls `visit(index)` for each box for which `reaches(box)` holds. `reaches` must also hold
    /// for any box that encloses such a box.
    template <class Test, class Visitor>
    void search(Test reaches, Visitor visit) const {
        for (std::size_t i = 0; i < nodes_.size();) {
            const Node& node = nodes_[i];
            const bool reached = reaches(node.bounds);
            if (reached && node.item >= 0) {
                visit(node.item);
            }
            i += reached ? 1 : static_cast<std::size_t>(node.size);
        }
    }

    template <class Visitor>
    void forEachOverlap(const Bounds& box, Visitor visit) const {
        search([&](const Bounds& other) { return box.intersects(other); }, visit);
    }

private:
    /// Nodes lie in depth-first order, so skipping `size` of them skips a subtree.
    struct Node {
        Bounds bounds;
        int item;
        int size;
    };

    struct Item {
        std::array<float, 3> centre;
        int index;
    };

    /// Orders the items about their median, and returns the size of the first half.
    static std::size_t divide(std::span<Item> items);
    /// Writes the subtree of these items, from `node` on.
    void split(std::span<const Bounds> boxes, std::span<Item> items, std::size_t node);

    std::vector<Node> nodes_;
    std::vector<Item> items_;
};

} // namespace polhode
