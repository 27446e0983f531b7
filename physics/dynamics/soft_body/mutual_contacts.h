#pragma once

#include "physics/dynamics/soft_body/near_search.h"
#include "physics/dynamics/soft_body/node_contact.h"
#include "physics/dynamics/soft_body/proximity.h"

namespace polhode {

/// The contacts of an island's soft surfaces with each other and with themselves: node against
/// face, and edge across edge. They are found anew for each step, from the `NearPairs`. Its storage
/// is reused.
class MutualContacts {
public:
    void begin(const Model& model, const State& state, std::span<NodeMover* const> movers);
    /// Finds those that may close in a step of this length, in which a rigid body may give any node
    /// the speed `blow`. Returns the longest step in which their sides move past each other by no
    /// more than their thickness.
    double find(double step, double blow);
    std::span<NodeContact> contacts() { return contacts_; }
    /// After the sweeps: relaxes those that would still end this step dangerously deep.
    void keepApart(double step);
    /// After the contacts have finished their kick.
    void finishStep(double step);
    /// Saves what the next tick starts from.
    void finish();

private:
    struct Touch {
        std::size_t pair;
        Proximity nearest;
        double distance;
    };

    void renewPairs();
    /// The body that has the node with this number in the island.
    NodeMover& moverOf(int number) const;
    void findTouches(double step, double blow);
    std::array<Vec3, 4> positionsOf(const NearPair& pair) const;
    bool isOutdone(const Touch& touch, std::span<const Touch> others) const;
    double addContact(const Touch& touch);

    const Model* model_ = nullptr;
    const State* state_ = nullptr;
    std::span<NodeMover* const> movers_;
    bool meet_ = false;
    MutualMemory memory_;
    NearSearch search_;

    std::vector<Pack> paths_; ///< by the island's numbers for nodes
    std::vector<int> kept_;
    std::vector<Touch> touches_;
    std::vector<NodeContact> contacts_; ///< whose keys are the places of their pairs
    std::vector<double> deepest_;       ///< the gap that each may not end a step under
};

} // namespace polhode
