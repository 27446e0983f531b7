#include "physics/dynamics/islands/body_groups.h"

#include <algorithm>
#include <numeric>

namespace polhode {

void BodyGroups::reset(std::span<const int> members, std::size_t bodyCount) {
    for (const int body : members_) {
        place_[body] = -1;
    }
    place_.resize(bodyCount, -1);
    group_.resize(bodyCount);
    members_.assign(members.begin(), members.end());
    for (int i = 0; i < std::ssize(members_); ++i) {
        place_[members_[i]] = i;
    }
    sets_.reset(members_.size());
}

void BodyGroups::link(int a, int b) {
    if (isMember(a) && isMember(b)) {
        sets_.unite(place_[a], place_[b]);
    }
}

void GroupedLists::fill(int groupCount, std::span<const std::pair<int, int>> entries) {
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
        if (!joint.isBroken) {
            link(joint.bodyA, joint.bodyB);
        }
    }
    for (const ForceLaw* law : model.laws.couplings()) {
        int first = worldBody;
        for (const int body : law->bodies()) {
            first = isMember(first) ? first : body;
            link(first, body);
        }
    }
    // A root is its group's lowest body, so it is numbered before the others.
    int groupCount = 0;
    entries_.clear();
    for (const int body : members_) {
        const int root = members_[sets_.find(place_[body])];
        group_[body] = root == body ? groupCount++ : group_[root];
        entries_.emplace_back(group_[body], body);
    }
    bodies_.fill(groupCount, entries_);
    entries_.clear();
    for (int i = 0; i < std::ssize(model.joints); ++i) {
        const int group = std::max(groupOf(model.joints[i].bodyA), groupOf(model.joints[i].bodyB));
        if (group >= 0 && !model.joints[i].isBroken) {
            entries_.emplace_back(group, i);
        }
    }
    joints_.fill(groupCount, entries_);

    entries_.clear();
    for (int i = 0; const ForceLaw* law : model.laws.couplings()) {
        const auto member =
            std::ranges::find_if(law->bodies(), [this](int body) { return isMember(body); });
        if (member != law->bodies().end()) {
            entries_.emplace_back(group_[*member], i);
        }
        ++i;
    }
    couplings_.fill(groupCount, entries_);
}

} // namespace polhode
