#include "physics/geometry/bounds_tree.h"

#include "physics/core/parallel.h"

#include <algorithm>

namespace polhode {
namespace {

constexpr std::size_t fewestItemsForTwoThreads = 1024;

} // namespace

void BoundsTree::build(std::span<const Bounds> boxes) {
    nodes_.resize(boxes.empty() ? 0 : 2 * boxes.size() - 1);
    items_.resize(boxes.size());
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        Eigen::Vector3f::Map(items_[i].centre.data()) = boxes[i].center().cast<float>();
        items_[i].index = static_cast<int>(i);
    }
    if (!boxes.empty()) {
        split(boxes, items_, 0);
    }
}

std::size_t BoundsTree::divide(std::span<Item> items) {
    const std::size_t half = items.size() / 2;
    if (items.size() > 2) {
        Eigen::AlignedBox3f centres;
        for (const Item& item : items) {
            centres.extend(Eigen::Vector3f::Map(item.centre.data()));
        }
        Eigen::Index axis = 0;
        centres.sizes().maxCoeff(&axis);
        std::ranges::nth_element(items, items.begin() + static_cast<std::ptrdiff_t>(half), {},
                                 [axis](const Item& item) { return item.centre[axis]; });
    }
    return half;
}

void BoundsTree::split(std::span<const Bounds> boxes, std::span<Item> items, std::size_t node) {
    if (items.size() == 1) {
        nodes_[node] = {boxes[items[0].index], items[0].index, 1};
        return;
    }
    const std::size_t half = divide(items);
    const std::array children{node + 1, node + 2 * half};
    const auto splitSide = [&](std::size_t side) {
        split(boxes, side == 0 ? items.first(half) : items.subspan(half), children[side]);
    };
    if (items.size() >= fewestItemsForTwoThreads) {
        forEachInParallel(2, splitSide);
    } else {
        splitSide(0);
        splitSide(1);
    }
    nodes_[node] = {nodes_[children[0]].bounds.merged(nodes_[children[1]].bounds), -1,
                    2 * static_cast<int>(items.size()) - 1};
}

} // namespace polhode
