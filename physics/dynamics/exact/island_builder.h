#pragma once

#include "physics/dynamics/exact/contacts/clusters.h"
#include "physics/dynamics/exact/contacts/seams.h"
#include "physics/dynamics/exact/island.h"
#include "physics/dynamics/islands/body_groups.h"

#include <deque>

namespace polhode {

/// Finds a tick's contacts, and groups the exact bodies that they link. Its storage is reused.
class IslandBuilder {
public:
    /// `motionMargins` is indexed by body, and bounds how far each surface may move in this tick.
    void build(const Model& model, const State& state, std::span<const double> motionMargins,
               double duration);

    // Each is sorted by key.
    std::span<const PiecePair> pairs() const { return pairs_; }
    std::span<Contact* const> contacts() const { return contacts_; }
    const BodyGroups& islands() const { return groups_; }

    /// Fills `island` with copies of one group's state. It may be called again, to start over, and
    /// for different groups on different threads.
    void load(int number, const Model& model, const State& state, Island& island) const;

private:
    void findPairs(const Model& model, const State& state, std::span<const PairKey> keys,
                   std::span<const double> motionMargins, std::span<const ContactMemory>& memories);
    void findManifold(PiecePair& pair, double radius, double margin, Manifold& manifold) const;
    void makeContacts(const Model& model, std::size_t firstPair, double margin);
    /// Adds one if the island has none yet.
    Mover& moverOf(int body, const State& state, Island& island) const;
    Mover& addMover(int body, const State& state, Island& island) const;
    void loadLaws(const State& state, Island& island) const;

    double duration_ = 0;
    BroadPhase search_;
    SeamFinder seams_;
    ClusterFinder clusters_;
    std::vector<PiecePair> pairs_;
    std::vector<Manifold> manifolds_;     ///< of one body's pairs
    std::vector<Contact*> contactOfPair_; ///< likewise
    std::deque<Contact> pool_;
    std::vector<Contact*> contacts_;
    /// By body: the first and the count of the contacts in which it is body A.
    std::vector<std::pair<std::size_t, std::size_t>> contactsOf_;
    BodyGroups groups_;
};

} // namespace polhode
