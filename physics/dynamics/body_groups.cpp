#include "physics/dynamics/body_groups.h"

#include <algorithm>
#include <numeric>

namespace polhode {

void BodyGroups::reset(std::span<const int> members, std::size_t bodyCount) {
    for (const int body : members_) {
        parent_[body] = -1;
    }
    parent_.resize(bodyCount, -1);
    group_.resize(bodyCount);
    members_.assign(members.begin(), members.end());
    for (const int body : members_) {
        parent_[body] = body;
    }
}

int BodyGroups::rootOf(int body) {
    while (parent_[body] != body) {
        body = parent_[body] = parent_[parent_[body]];
    }
    return body;
}

void BodyGroups::link(int a, int b) {
    if (isMember(a) && isMember(b)) {
        const auto [lower, higher] = std::minmax({rootOf(a), rootOf(b)});
        parent_[higher] = lower;
    }
}

void BodyGroups::Lists::fill(int groupCount, std::span<const std::pair<int, int>> entries) {
    start.assign(groupCount + 1, 0);
    for (const auto& [group, item] : entries) {
        ++start[group];
    }
    std::partial_sum(start.begin(), start.end(), start.begin());
    items.resize(entries.size());
    for (std::size_t i = entries.size(); i-- > 0;) {
        items[--start[entries[i].first]] = entries[i].second;
    }
}

void BodyGroups::finish(const Model& model) {
    for (const JointModel& joint : model.joints) {
        link(joint.bodyA, joint.bodyB);
    }
    // A root is its group's lowest body, so it is numbered before the others.
    int groupCount = 0;
    entries_.clear();
    for (const int body : members_) {
        const int root = rootOf(body);
        group_[body] = root == body ? groupCount++ : group_[root];
        entries_.emplace_back(group_[body], body);
    }
    bodies_.fill(groupCount, entries_);
    entries_.clear();
    for (int i = 0; i < std::ssize(model.joints); ++i) {
        const int group = std::max(groupOf(model.joints[i].bodyA), groupOf(model.joints[i].bodyB));
        if (group >= 0) {
            entries_.emplace_back(group, i);
        }
    }
    joints_.fill(groupCount, entries_);
}

} // namespace polhode
