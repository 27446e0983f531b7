#include "physics/geometry/bounds_tree.h"

#include "physics/core/parallel.h"

#include <algorithm>
#include <bit>

namespace polhode {
namespace {

constexpr std::size_t fewestItemsForThreads = 1024;

/// The most by which single precision moves this number.
double roundingOf(double value) {
    return std::abs(value) * std::numeric_limits<float>::epsilon();
}

} // namespace

void BoundsTree::build(std::span<const Bounds> boxes) {
    // Only the last node of each level can have empty places.
    nodes_.resize(
        boxes.empty() ? 0 : boxes.size() / (width - 1) + std::bit_width(boxes.size()) / 2 + 1);
    items_.resize(boxes.size());
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        Eigen::Vector3f::Map(items_[i].centre.data()) = boxes[i].center().cast<float>();
        items_[i].index = static_cast<int>(i);
    }
    if (!boxes.empty()) {
        split(boxes, items_, 0, true);
    }
}

void BoundsTree::refit(std::span<const Bounds> boxes) {
    if (!boxes.empty()) {
        split(boxes, items_, 0, false);
    }
}

void BoundsTree::divide(std::span<Item> items, std::size_t run) {
    if (items.size() <= run) {
        return;
    }
    Eigen::Array4f low = Eigen::Array4f::Constant(std::numeric_limits<float>::max());
    Eigen::Array4f high = -low;
    for (const Item& item : items) {
        const Eigen::Array4f centre(item.centre[0], item.centre[1], item.centre[2], 0);
        low = low.min(centre);
        high = high.max(centre);
    }
    Eigen::Index axis = 0;
    (high - low).head<3>().maxCoeff(&axis);
    const std::size_t half = (items.size() + run - 1) / run / 2 * run;
    std::ranges::nth_element(items, items.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [axis](const Item& item) { return item.centre[axis]; });
    divide(items.first(half), run);
    divide(items.subspan(half), run);
}

void BoundsTree::split(std::span<const Bounds> boxes, std::span<Item> items, std::size_t node,
                       bool regroup) {
    std::size_t run = 1;
    while (run * width < items.size()) {
        run *= width;
    }
    if (regroup && run > 1) {
        divide(items, run);
    }
    const std::size_t children = (items.size() + run - 1) / run;
    const auto nodeOf = [&](std::size_t k) { return node + 1 + k * ((run - 1) / (width - 1)); };
    const auto splitChild = [&](std::size_t k) {
        split(boxes, items.subspan(k * run, std::min(run, items.size() - k * run)), nodeOf(k),
              regroup);
    };
    if (items.size() >= fewestItemsForThreads) {
        forEachInParallel(children, splitChild);
    } else {
        for (std::size_t k = 0; run > 1 && k < children; ++k) {
            splitChild(k);
        }
    }
    constexpr float far = std::numeric_limits<float>::infinity();
    Node& own = nodes_[node];
    own.low.fill(Floats{} + far);
    own.high.fill(Floats{} - far);
    own.last = Numbers{} - 1;
    const auto least = [](Floats v) { return std::min({v[0], v[1], v[2], v[3]}); };
    for (std::size_t k = 0; k < children; ++k) {
        if (run == 1) {
            const Bounds& box = boxes[items[k].index];
            for (int axis = 0; axis < 3; ++axis) {
                own.low[axis][k] =
                    static_cast<float>(box.min()[axis] - roundingOf(box.min()[axis]));
                own.high[axis][k] =
                    static_cast<float>(box.max()[axis] + roundingOf(box.max()[axis]));
            }
            own.child[k] = ~items[k].index;
            own.last[k] = items[k].index;
            continue;
        }
        const Node& child = nodes_[nodeOf(k)];
        for (int axis = 0; axis < 3; ++axis) {
            own.low[axis][k] = least(child.low[axis]);
            own.high[axis][k] = -least(-child.high[axis]);
        }
        own.child[k] = static_cast<int>(nodeOf(k));
        own.last[k] = std::max({child.last[0], child.last[1], child.last[2], child.last[3]});
    }
}

} // namespace polhode
