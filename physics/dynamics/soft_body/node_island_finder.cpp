#include "physics/dynamics/soft_body/node_island_finder.h"

#include <algorithm>
#include <array>

namespace polhode {

namespace {

/// Numbers the members of islands: the soft bodies first, and then the proxies.
struct MemberNumbers {
    std::span<const NodeMover> movers;

    int of(const NodeMover* mover) const { return static_cast<int>(mover - movers.data()); }
    /// -1 unless it is dynamic.
    int of(const RigidProxy* proxy) const {
        return proxy != nullptr && proxy->body.dynamic
                   ? static_cast<int>(movers.size()) + proxy->number
                   : -1;
    }
    int of(const JointEnd& end) const { return end.soft != nullptr ? of(end.soft) : of(end.rigid); }

    std::array<int, 2> sidesOf(const NodeContact& contact) const {
        return {contact.resting != nullptr ? of(contact.resting) : of(contact.shares[0].body),
                of(contact.rigid)};
    }
    std::array<int, 2> sidesOf(const NodeJoint& joint) const {
        return {of(joint.ends[0]), of(joint.ends[1])};
    }
};

} // namespace

std::span<const NodeIsland> NodeIslandFinder::find(std::span<NodeMover> movers,
                                                   NodeContactSearch& search) {
    const MemberNumbers numbers{movers};
    sets_.reset(movers.size() + search.proxies().size());
    const auto link = [&](const auto& constraint) {
        if (const auto [a, b] = numbers.sidesOf(constraint); a >= 0 && b >= 0) {
            sets_.unite(a, b);
        }
    };
    std::ranges::for_each(search.contacts(), link);
    std::ranges::for_each(search.joints(), link);
    const std::span boxes = search.bodyBoxes();
    bodyTree_.build(boxes);
    for (int body = 0; body < std::ssize(boxes); ++body) {
        bodyTree_.forEachOverlap(boxes[body], [&](int other) { sets_.unite(body, other); }, body);
    }

    islands_.resize(movers.size());
    for (NodeIsland& island : islands_) {
        island.movers.clear();
        island.proxies.clear();
        island.contacts.clear();
        island.joints.clear();
    }
    for (NodeMover& mover : movers) {
        islands_[sets_.find(numbers.of(&mover))].movers.push_back(&mover);
    }
    for (RigidProxy& proxy : search.proxies()) {
        if (proxy.body.dynamic && sets_.find(numbers.of(&proxy)) < std::ssize(islands_)) {
            islands_[sets_.find(numbers.of(&proxy))].proxies.push_back(&proxy);
        }
    }
    for (NodeContact& contact : search.contacts()) {
        islands_[sets_.find(numbers.sidesOf(contact)[0])].contacts.push_back(&contact);
    }
    for (NodeJoint& joint : search.joints()) {
        islands_[sets_.find(std::ranges::max(numbers.sidesOf(joint)))].joints.push_back(&joint);
    }
    return islands_;
}

} // namespace polhode
