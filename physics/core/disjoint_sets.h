#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

namespace polhode {

/// Union-find. Each set is known by its lowest item.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count = 0) { reset(count); }

    void reset(std::size_t count) {
        parent_.resize(count);
        std::iota(parent_.begin(), parent_.end(), 0);
    }

    int find(int item) {
        while (parent_[item] != item) {
            item = parent_[item] = parent_[parent_[item]];
        }
        return item;
    }

    void unite(int a, int b) {
        const auto [lower, higher] = std::minmax({find(a), find(b)});
        parent_[higher] = lower;
    }

private:
    std::vector<int> parent_;
};

} // namespace polhode
