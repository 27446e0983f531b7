#include "physics/geometry/bounds_tree.h"

#include <algorithm>
#include <numeric>

namespace polhode {

void BoundsTree::build(std::span<const Bounds> boxes) {
    nodes_.clear();
    order_.resize(boxes.size());
    std::iota(order_.begin(), order_.end(), 0);
    if (!boxes.empty()) {
        split(boxes, order_);
    }
}

void BoundsTree::split(std::span<const Bounds> boxes, std::span<int> items) {
    if (items.size() == 1) {
        nodes_.push_back({boxes[items[0]], items[0], 1});
        return;
    }
    Bounds all;
    Bounds centres;
    for (const int item : items) {
        all.extend(boxes[item]);
        centres.extend(boxes[item].center());
    }
    nodes_.push_back({all, -1, 2 * static_cast<int>(items.size()) - 1});
    Eigen::Index axis = 0;
    centres.sizes().maxCoeff(&axis);
    const std::size_t half = items.size() / 2;
    std::ranges::nth_element(
        items, items.begin() + static_cast<std::ptrdiff_t>(half), {},
        [&](int item) { return boxes[item].min()[axis] + boxes[item].max()[axis]; });
    split(boxes, items.first(half));
    split(boxes, items.subspan(half));
}

} // namespace polhode
