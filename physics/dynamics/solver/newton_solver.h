#pragma once

#include "physics/dynamics/solver/block_matrix.h"
#include "physics/dynamics/solver/constraints.h"
#include "physics/dynamics/solver/contact_law.h"

#include <optional>

namespace polhode {

/// The augmented Lagrangian method, with Newton's method and a line search on the bodies'
/// velocities. Its matrix is as sparse as the contacts, and redundant ones share their load evenly.
/// Sweeps alone would take thousands of passes over a tower, a chain, or a heavy body on a light
/// one. Its storage is reused.
class NewtonSolver {
public:
    /// Starts from the constraints' present impulses, and leaves those with the smallest residual
    /// that it found.
    void improve(const Constraints& constraints, double tolerance);

private:
    /// A body's velocity changes by S u, where S S^T is the inverse of its mass matrix.
    struct Node {
        SolverBody* body;
        Vec3 linear;
        Mat3 angular;
    };

    /// The nodes of a constraint's bodies, or -1 for one that is not dynamic.
    using Ends = std::array<int, 2>;

    struct JointTerm {
        Ends ends;
        std::array<Vec6, 2> jacobian; ///< of the rate, by each node's u
        double stiffness = 0;
        bool binds = false;

        bool operator==(const JointTerm&) const = default;
    };

    /// The trial impulse of a joint row: the counterpart of `ContactLaw`.
    struct JointTrial {
        double mobility = 0;
        double start = 0;
        double impulse = 0;
        double rate = 0;    ///< its change so far
        double heading = 0; ///< and along the search direction
    };

    struct ContactTerm {
        Ends ends;
        std::array<Mat6, 2> jacobian; ///< of the twist, by each node's u
        Vec6 twist;                   ///< its change so far
        Vec6 heading;                 ///< and along the search direction
        Vec6 excess;
    };

    int nodeOf(SolverBody& body);
    void layOut();
    bool analyse();
    double residual();
    double momentum() const;
    void stiffen(double gain, double leastLoad);
    std::optional<int> minimise(double tolerance);
    double evaluate(double share);
    double findGradient();
    void factorise();
    void findDirection();
    double searchLine(double slope);
    void apply();

    void save();
    void restore() const;

    const Constraints* constraints_ = nullptr;
    std::vector<int> nodeOfSlot_;
    std::vector<Node> nodes_;
    std::vector<JointTerm> joints_;
    std::vector<JointTrial> trials_;
    std::vector<ContactTerm> contacts_;
    std::vector<ContactLaw> laws_;
    std::vector<Vec6> change_; ///< u, by node
    std::vector<Vec6> gradient_;
    std::vector<Vec6> direction_;
    std::vector<double> bestImpulses_;
    std::vector<Velocity> bestVelocities_;

    // The factorisation depends only on these, and is reused while they stay the same.
    BlockMatrix matrix_;
    std::vector<BlockMatrix::Edge> edges_;
    std::vector<BlockMatrix::Edge> analysedEdges_;
    std::size_t analysedNodes_ = 0;
    std::vector<JointTerm> factorisedJoints_; ///< empty if there were contacts too
};

} // namespace polhode
