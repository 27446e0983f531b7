#pragma once

#include "physics/core/disjoint_sets.h"
#include "physics/dynamics/model/model.h"

#include <span>
#include <vector>

namespace polhode {

/// One list of items for each group, stored end to end.
struct GroupedLists {
    std::vector<int> items;
    std::vector<int> start;

    /// From pairs of a group and an item.
    void fill(int groupCount, std::span<const std::pair<int, int>> entries);
    std::span<const int> of(int group) const {
        return {items.begin() + start[group], items.begin() + start[group + 1]};
    }
};

/// Finds islands: the connected components of a subset of the bodies, under `link`, joints and
/// coupling force laws. Bodies outside the subset add no cost.
class BodyGroups {
public:
    /// `members` is sorted.
    void reset(std::span<const int> members, std::size_t bodyCount);
    /// Does nothing unless both are members.
    void link(int a, int b);
    /// Links the members of each joint and each law, and numbers the groups by their lowest bodies.
    void finish(const Model& model);

    int count() const { return static_cast<int>(bodies_.start.size()) - 1; }
    /// -1 for a body that is no member.
    int groupOf(int body) const { return isMember(body) ? group_[body] : -1; }
    const GroupedLists& bodies() const { return bodies_; }
    const GroupedLists& joints() const { return joints_; }
    std::span<const int> bodies(int group) const { return bodies_.of(group); }
    std::span<const int> joints(int group) const { return joints_.of(group); }
    /// As indices into `ForceLaws::couplings`.
    std::span<const int> couplings(int group) const { return couplings_.of(group); }

private:
    bool isMember(int body) const { return body != worldBody && place_[body] >= 0; }

    std::vector<int> members_;
    std::vector<int> place_; ///< among the members; -1 for any other body
    DisjointSets sets_;      ///< of those places
    std::vector<int> group_;
    std::vector<std::pair<int, int>> entries_;
    GroupedLists bodies_;
    GroupedLists joints_;
    GroupedLists couplings_;
};

} // namespace polhode
