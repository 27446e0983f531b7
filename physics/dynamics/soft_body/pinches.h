#pragma once

#include "physics/core/disjoint_sets.h"
#include "physics/dynamics/soft_body/node_joint.h"
#include "physics/dynamics/soft_body/pinch_solver.h"

namespace polhode {

/// Nodes are "pinched" where they pass a load from one rigid body to another, as a tablecloth does
/// under a book. Each sweep of Gauss-Seidel would pass on only a node's share of the mass, so these
/// contacts are solved at once, with all the joints and supports. Its storage is reused.
class Pinches {
public:
    /// For an island with this many nodes, after its contacts have been swept.
    void solve(std::span<NodeContact* const> contacts, std::span<NodeJoint* const> joints,
               std::span<RigidProxy* const> proxies, int nodeCount);

private:
    /// What presses on a set of nodes that press on each other.
    struct Pressers {
        const RigidProxy* dynamic = nullptr;
        bool other = false; ///< another rigid body does too
    };

    double weighBurdens(std::span<NodeContact* const> contacts);
    /// The set that holds the contact's nodes, other than pins.
    int setOf(const NodeContact& contact);
    void notePresser(const NodeContact& contact);
    void findPinchedNodes(std::span<NodeContact* const> contacts,
                          std::span<NodeJoint* const> joints);
    bool isPinched(const NodeContact& contact);
    void addNode(const NodeShare& share, const Mat3& directions);
    void addRigid(const RigidProxy* rigid, const Mat3& linear, const Mat3& angular);
    void addContact(const NodeContact& contact, double stiffness);
    void addEquation(const NodeJoint& joint, const NodeJoint::Equation& equation, double stiffness);

    DisjointSets sets_;
    std::vector<Pressers> pressers_; ///< at each set's lowest node
    std::vector<bool> jointed_;
    std::vector<double> burdens_; ///< by proxy: the mass of the nodes that bear on it
    std::vector<NodeContact*> chosen_;

    PinchSolver solver_;
    int bodyCount_ = 0;
    std::vector<int> bodyOfNode_; ///< in the solver, or -1
    std::vector<int> bodyOfProxy_;
    std::vector<Mat3> turning_; ///< by proxy: S, where S S^T is its inverse inertia
};

} // namespace polhode
