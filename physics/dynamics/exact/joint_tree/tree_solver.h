#pragma once

#include "physics/dynamics/solver/solver_body.h"

#include <array>
#include <span>
#include <vector>

namespace polhode {

// The joint forces of a tree of bodies, in linear time. With J a joint's rows on a leaf c and on
// its parent p, and M their mobilities, the leaf is folded into the parent:
//     S = Jc Mc Jc' + Jp Mp Jp'        Mp <- Mp - Mp Jp' S^-1 Jp Mp
// That is the articulated-body method, on inverse inertias. A fixed body is a leaf with no
// mobility, as often as it is joined to, so a bridge or a linkage that closes through the world is
// a tree too.

/// Up to six equations between two bodies.
struct TreeLink {
    std::array<std::size_t, 2> bodies{};
    int rowCount = 0;
    std::array<Mat6, 2> rows; ///< a column for each equation, on each body
    /// Before a solve, what each equation adds to the bodies' motion along it. After it, its load.
    Vec6 values;
};

/// How a body yields to a force and a torque.
struct Mobility {
    Vec3 inverseMass = Vec3::Zero();
    Mat3 inverseInertia = Mat3::Zero();

    Vec6 operator*(const Vec6& wrench) const {
        Vec6 motion;
        motion << inverseMass.cwiseProduct(wrench.head<3>()), inverseInertia * wrench.tail<3>();
        return motion;
    }
};

/// The folding of one leaf into its parent.
struct TreeElimination {
    TreeLink* link = nullptr;
    std::size_t leafEnd = 0;
    Vec6 leastPivots;
    Mat6 factors; ///< S = L D L': L below the diagonal, and the inverse of D on it
    Mat6 gain;    ///< Mp Jp' L'^-1 D^-1
};

/// Its storage is reused.
class TreeSolver {
public:
    std::vector<TreeLink> links;

    /// Finds an order of elimination. The dynamic bodies come first among `bodies`. Returns false
    /// if the links make a loop among them.
    bool plan(std::span<const Mobility> bodies, std::size_t dynamicCount);
    /// Returns false if some equations are redundant, so that their loads are not determined.
    bool factorise(std::span<const Mobility> bodies);
    /// Finds the loads that satisfy every equation, and the wrench that they give each body.
    /// `motions` are the velocities or accelerations without them, and are used up.
    void solve(std::span<Vec6> motions, std::span<Vec6> wrenches);

private:
    void eliminate(TreeLink& link, std::size_t leafEnd, std::span<const Mobility> bodies);

    std::size_t stepCount_ = 0;
    std::vector<TreeElimination> steps_;
    std::vector<Mat6> mobilities_;
    // For `plan`: how many links to dynamic bodies each body has left, and the sum of their
    // numbers.
    std::vector<std::pair<int, std::size_t>> linksLeft_;
    std::vector<std::size_t> leaves_;
};

} // namespace polhode
